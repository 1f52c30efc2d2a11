package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.testing.Released;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleasedConflictsTest {
    @ParameterizedTest
    @CsvSource({"--ours, 4, false", "--theirs, 6, true"})
    void eitherSideCanStillBePicked(String side, int damage, boolean keepsGate, @TempDir Path folder)
            throws IOException {
        Path file = Files.copy(Released.project("conflicts.scene.json"), folder.resolve("a.scene.json"));

        espalier("resolve", file, side).succeeds();

        String text = Files.readString(file);
        assertThat(text).contains("\"damage\": " + damage).doesNotContain("conflicts");
        assertThat(text.contains("Portcullis")).isEqualTo(keepsGate);
    }
}
