package dev.espalier.editor.document.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing;
import dev.espalier.reflect.internal.mapping.library.art.TexelBox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectArtFileTest {
    /** As version 1 is written. It must open in every later release. */
    private static final String VERSION_1 = """
            {
              "format": "espalier.art",
              "version": 1,
              "textures": [
                {"name":"items.png","width":512,"height":256}
              ],
              "regions": [
                {"name":"items.png#8,0,32,16","caption":"spring","box":{"x":8,"y":0,"width":32,"height":16},"turned":false}
              ],
              "animations": [
                {"caption":"bounce","frames":["items.png#8,0,32,16"],"frameDuration":0.25}
              ]
            }
            """;

    @Test
    void theListIsReadAndWrittenBackAsItWasAndALaterVersionIsRefused(@TempDir Path folder) throws IOException {
        Project project = ProjectFiles.read(Files.writeString(folder.resolve("espalier.json"), "{}"));
        Path file = Files.writeString(folder.resolve("game.art.json"), VERSION_1);

        ArtListing art = ProjectArtFile.read(project);
        Files.delete(file);
        ProjectArtFile.write(project, art);

        assertThat(art.regions().get(0).box()).isEqualTo(new TexelBox(8, 0, 32, 16));
        assertThat(JsonFiles.read(file)).isEqualTo(JsonValueReader.parse(VERSION_1));
        Files.writeString(file, VERSION_1.replace(": 1,", ": 2,"));
        assertThatThrownBy(() -> ProjectArtFile.read(project)).hasMessageContaining("game.art.json");
    }
}
