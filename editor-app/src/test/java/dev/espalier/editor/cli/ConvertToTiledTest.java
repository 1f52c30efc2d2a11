package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code espalier convert} with a Tiled map as its output. */
class ConvertToTiledTest {
    private static final String LEVEL = """
            {"iid": "%1$s", "identifier": "%1$s", "worldX": %2$d, "pxWid": 32, "pxHei": 16, "__bgColor": "#000080", "layerInstances": [
              {"iid": "%1$s-things", "__identifier": "Things", "__type": "Entities", "entityInstances": [
                {"iid": "%1$s-door", "__identifier": "%1$sDoor", "px": [12, 4], "width": 8, "height": 8}]}]}""";

    @TempDir
    Path folder;

    @Test
    void oneLevelOfAnLdtkProjectBecomesAMapUnlessNothingMayBeLost() throws IOException {
        Path project = Files.writeString(
                folder.resolve("world.ldtk"),
                "{\"jsonVersion\": \"1.5.3\", \"defs\": {}, \"levels\": [%s, %s]}"
                        .formatted(LEVEL.formatted("West", 0), LEVEL.formatted("East", 64)));
        Path map = folder.resolve("east.tmx");

        assertThat(espalier("convert", project, map, "--level", "North").err()).contains("the levels are: West, East");
        assertThat(espalier("convert", project, map, "--strict").err())
                .contains("was not written", "LDtk's own settings");
        assertThat(map).doesNotExist();

        espalier("convert", project, map, "--level", "East").succeeds();
        assertThat(Files.readString(map))
                .contains(
                        "width=\"2\" height=\"1\"", "backgroundcolor=\"#000080\"", "type=\"EastDoor\" x=\"12\" y=\"4\"")
                .doesNotContain("West");
    }
}
