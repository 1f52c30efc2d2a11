package dev.espalier.editor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitSettingsTest {
    @TempDir
    Path folder;

    private String validate(String entities, int exitCode) throws IOException, InterruptedException {
        Path scene = Files.writeString(folder.resolve("a.scene.json"), """
                {"format": "espalier.scene", "version": 1, "entities": [{"id": "a"}, {"id": "b"}]}""");
        ProcessBuilder command = Run.jvm(folder, List.of("-XX:TieredStopAtLevel=1"), "validate", scene.toString())
                .redirectErrorStream(true);
        command.environment().put("ESPALIER_LIMIT_ENTITIES", entities);
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(exitCode);
        return output;
    }

    @Test
    void theEnvironmentSetsALimit() throws IOException, InterruptedException {
        assertThat(validate("1", 1)).contains("a.scene.json:1:70", "entities limit of 1 ", "ESPALIER_LIMIT_ENTITIES");
    }

    @Test
    void aBadSettingStopsTheCommand() throws IOException, InterruptedException {
        assertThat(validate("lots", 2)).startsWith("espalier: ESPALIER_LIMIT_ENTITIES is \"lots\", but must be");
    }
}
