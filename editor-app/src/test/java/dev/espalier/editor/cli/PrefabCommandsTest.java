package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrefabCommandsTest {
    private static final String SCENE = "{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [%s]}";

    @Test
    void convertKeepsLinksUnlessItFlattensAndValidateFollowsThem(@TempDir Path folder) throws IOException {
        Path bat = Files.writeString(folder.resolve("bat.json"), SCENE.formatted("{\"id\": \"b\", \"name\": \"Bat\"}"));
        Path level = Files.writeString(
                folder.resolve("level.json"), SCENE.formatted("{\"id\": \"one\", \"prefab\": \"bat.json\"}"));
        Path out = Files.createDirectory(folder.resolve("out")).resolve("level.scene.json");

        assertThat(espalier("validate", level).code()).isZero();
        espalier("convert", level, out);
        assertThat(Files.readString(out))
                .contains("\"prefab\": \"../bat.json\"")
                .doesNotContain("Bat");
        espalier("convert", level, out, "--flatten");
        assertThat(Files.readString(out)).contains("Bat").doesNotContain("refab");

        Files.delete(bat);
        assertThat(espalier("validate", level).err()).contains("level.json:1:81: one: the prefab bat.json is missing");
    }

    @Test
    void aMissingPrefabIsFlattenedOnlyByForce(@TempDir Path scratch) throws IOException {
        Path scene = Files.writeString(
                scratch.resolve("a.scene.json"),
                "{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [{\"id\": \"a\", \"prefab\": \"gone.scene.json\"}]}");
        Path flat = scratch.resolve("flat.scene.json");

        espalier("convert", scene, flat, "--flatten").fails(1, "gone.scene.json", "--force");
        assertThat(flat).doesNotExist();
        espalier("convert", scene, flat, "--flatten", "--force").succeeds();
        assertThat(Files.readString(flat)).doesNotContain("prefab");
    }
}
