package dev.espalier.editor.scene.tiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.error.EcsException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TiledWorldFileTest {
    private static final String AS_TILED_WRITES = """
        {
            "maps": [
                {
                    "fileName": "maps/a.tmx",
                    "height": 64,
                    "width": 96,
                    "x": -96,
                    "y": 0
                },
                {
                    "fileName": "b.tmx",
                    "height": 64,
                    "note": "kept",
                    "width": 96,
                    "x": 0,
                    "y": 0
                }
            ],
            "onlyShowAdjacentMaps": true,
            "type": "world"
        }
        """;

    @TempDir
    Path folder;

    private TiledWorldFile read(String text) throws IOException {
        return TiledWorldFile.read(Files.writeString(folder.resolve("all.world"), text));
    }

    private TiledWorldFile.Entry at(String name, double x) {
        return new TiledWorldFile.Entry(folder.resolve(name), x, 0, 96, 64, false);
    }

    @Test
    void aMoveChangesOnlyItsOwnLine() throws IOException {
        TiledWorldFile world = read(AS_TILED_WRITES);

        assertThat(world.entries()).containsExactly(at("maps/a.tmx", -96), at("b.tmx", 0));
        assertThat(world.showsOnlyAdjacent()).isTrue();
        assertThat(world.with(List.of(at("b.tmx", 32))).bytes())
                .asString(StandardCharsets.UTF_8)
                .isEqualTo(AS_TILED_WRITES.replace("\"x\": 0", "\"x\": 32"));
    }

    @Test
    void whatIsWrittenIsReadBack() throws IOException {
        TiledWorldFile changed = read(AS_TILED_WRITES)
                .without(folder.resolve("maps/a.tmx"))
                .with(List.of(at("deep/c.scene.json", 96)))
                .withGrid(96, 32);

        TiledWorldFile again = read(new String(changed.bytes(), StandardCharsets.UTF_8));

        assertThat(again.entries()).containsExactly(at("b.tmx", 0), at("deep/c.scene.json", 96));
        assertThat(List.of(again.gridWidth(), again.gridHeight())).containsExactly(96.0, 32.0);
        assertThat(again.withGrid(0, 0).gridWidth()).isZero();
    }

    @Test
    void patternsPlaceMapsByTheirNames() throws IOException {
        Path map = Files.writeString(folder.resolve("p2-m-1.tmx"), "");
        TiledWorldFile world = read("""
            {"patterns": [{"regexp": "p(\\\\d+)-m(-?\\\\d+)\\\\.tmx", "multiplierX": 100, "multiplierY": -50, "offsetX": 7}]}""");

        assertThat(world.entries()).containsExactly(new TiledWorldFile.Entry(map, 207, 50, 100, 50, true));
        assertThatThrownBy(() -> world.with(List.of(at("p2-m-1.tmx", 0)))).hasMessageContaining("rename it");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{\"entities\": []} | not a world",
                "{\"maps\": [{\"x\": 1}]} | fileName",
                "{\"maps\": [{\"fileName\": \"a\", \"x\": \"left\"}]} | left",
                "{\"patterns\": [{\"regexp\": \"(\"}]} | regexp",
                "{\"patterns\": [{\"regexp\": \"(a)\"}]} | two groups"
            })
    void aFaultIsNamed(String text, String fault) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(EcsException.class)
                .hasMessageContaining("all.world")
                .hasMessageContaining(fault);
    }
}
