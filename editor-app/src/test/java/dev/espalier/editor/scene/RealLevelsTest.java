package dev.espalier.editor.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.ecs.autotile.AutoTiler;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Imports a folder of public maps, which {@code -Despalier.levels} names, and compares with its expected.json. */
class RealLevelsTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> eachMapHasWhatItsEditorCounts() throws IOException {
        String levels = System.getProperty("espalier.levels", "");
        assumeTrue(!levels.isEmpty(), "skipped: -Despalier.levels names no folder of Tiled and LDtk maps");
        Value.Struct maps = JsonValueReader.parse(Files.readString(Path.of(levels, "expected.json")))
                .asStruct()
                .get("maps")
                .asStruct();
        assertThat(maps.fields()).isNotEmpty();
        return maps.fields().entrySet().stream()
                .map(map -> DynamicTest.dynamicTest(
                        map.getKey(),
                        () -> check(
                                Path.of(levels, map.getKey()), map.getValue().asStruct())));
    }

    private void check(Path file, Value.Struct expected) throws IOException {
        Converted map = Converted.of(file, folder);
        assertThat(map.problems()).isEmpty();
        assertThat(LevelImporter.read(file).archive())
                .isEqualTo(LevelImporter.read(file).archive());
        assertThat(map.tiles()).isEqualTo(expected.get("tiles").asLong());
        assertThat(map.warnings())
                .filteredOn(it -> it.endsWith("is missing"))
                .hasSameSizeAs(expected.get("missing").asList());
        // Each layer also links to its tilesets, and an automatic one to its rules and its source.
        assertThat(map.text().split("\"\\$entity\"", -1).length - 1 - tilesetLinks(map))
                .isEqualTo(expected.get("references").asStruct().get("resolved").asInt());
        int layers = expected.get("layers").asStruct().fields().values().stream()
                .mapToInt(Value::asInt)
                .sum();
        if (expected.get("format").asText().equals("tiled")) {
            tiled(map, expected, layers);
        } else {
            ldtk(map, expected, layers);
        }
    }

    private static int tilesetLinks(Converted map) {
        AtomicInteger links = new AtomicInteger();
        map.world().each(TileLayer.class, layer -> links.addAndGet(layer.tilesets.size()));
        map.world()
                .each(
                        AutoTiles.class,
                        it -> links.addAndGet((int) Stream.of(it.source, it.rules, it.mask)
                                .filter(Objects::nonNull)
                                .count()));
        return links.get();
    }

    private static void tiled(Converted map, Value.Struct expected, int layers) {
        assertThat(map.entities().keySet())
                .filteredOn(id -> id.matches("layer(-\\d+|~\\d+)?"))
                .hasSize(layers);
        List<String> objects = map.entities().keySet().stream()
                .filter(id -> id.startsWith("object-"))
                .toList();
        assertThat(objects).hasSize(expected.get("objects").asInt());
        List<String> sprites = objects.stream()
                .filter(id -> !map.at(id, Sprite.class.getSimpleName()).equals("null"))
                .toList();
        assertThat(sprites).hasSize(expected.get("tileObjects").asInt());
        assertThat(sprites)
                .filteredOn(id -> (map.at(id, "Sprite.flipX") + map.at(id, "Sprite.flipY")).contains("true"))
                .hasSize(expected.get("flippedObjects").asInt());
        assertThat(objects)
                .filteredOn(id -> Double.parseDouble(map.at(id, "Transform2D.rotation")) != 0)
                .hasSize(expected.get("rotatedObjects").asInt());
        AtomicInteger flipped = new AtomicInteger();
        map.world()
                .each(
                        TileLayer.class,
                        layer -> layer.each((cell, tiles) -> tiles.stream()
                                .filter(it -> it.flipX() || it.flipY() || it.flipDiagonal() || it.rotation() != 0)
                                .forEach(it -> flipped.incrementAndGet())));
        assertThat(flipped).hasValue(expected.get("flippedTiles").asInt());
        if (!expected.get("orientation").asText().equals("isometric")) {
            expected.get("samples")
                    .asList()
                    .forEach(it -> liesAt(map, "object-" + it.asStruct().get("id"), it.asStruct()));
        }
    }

    private static void ldtk(Converted map, Value.Struct expected, int layers) {
        AtomicInteger cells = new AtomicInteger();
        map.world().each(IntGrid.class, grid -> cells.addAndGet(grid.size()));
        assertThat(cells).hasValue(expected.get("intGridCells").asInt());
        AutoTiler tiler = AutoTiler.of(map.world());
        assertThat(tiler.problems()).isEmpty();
        assertThat(tiler.retileAll())
                .as("cells in which the rules differ from LDtk's")
                .isZero();
        int levelDepth = expected.get("worlds").asInt() > 1 ? 2 : 1;
        assertThat(atDepth(map, levelDepth)).hasSize(expected.get("levels").asInt());
        assertThat(atDepth(map, levelDepth + 1)).hasSize(layers);
        assertThat(atDepth(map, levelDepth + 2))
                .hasSize(expected.get("entities").asInt());
        for (Value sample : expected.get("samples").asList()) {
            String id = sample.asStruct().get("id").asText();
            liesAt(map, id, sample.asStruct());
            assertThat(map.at(id, sample.asStruct().get("identifier").asText())).startsWith("{");
        }
    }

    private static List<String> atDepth(Converted map, int depth) {
        return map.entities().keySet().stream()
                .filter(id -> !id.matches("tileset.*|.*-background") && depthOf(map, id) == depth)
                .toList();
    }

    private static int depthOf(Converted map, String id) {
        Value parent = map.entities().get(id).get("parent");
        return parent.isNull() ? 0 : 1 + depthOf(map, parent.asText());
    }

    private static void liesAt(Converted map, String id, Value.Struct sample) {
        for (String axis : List.of("x", "y")) {
            assertThat(Double.parseDouble(map.at(id, "Transform2D." + axis)))
                    .isCloseTo(Double.parseDouble(sample.get(axis).toString().replace("\"", "")), within(0.001));
        }
    }
}
