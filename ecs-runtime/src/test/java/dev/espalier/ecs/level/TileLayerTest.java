package dev.espalier.ecs.level;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TileLayerTest {
    private final World world = new World();
    private final TileLayer layer = new TileLayer();
    private final Entity entity = world.create(layer);

    private static byte[] save(World world, ArchiveFormat format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Archives.snapshot(world, SaveOptions.defaults()).writeTo(out, format);
        return out.toByteArray();
    }

    private static String scene(World world) {
        return new String(save(world, ArchiveFormat.SCENE), UTF_8);
    }

    private static byte[] handWritten(String cells) {
        return ("{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [\n{\"id\": \"a\", \"components\":"
                        + " {\"TileLayer\": {\"cells\": {\n" + cells + "}}}}]}")
                .getBytes(UTF_8);
    }

    private static Edit paint(Entity on, String runs) {
        return Edit.paint(
                on.toString(), "TileLayer", JsonValueReader.parse(runs).asStruct());
    }

    private static Tile any(Random random) {
        Tile tile = Tile.of(random.nextInt(2), random.nextInt(50))
                .withFlips(random.nextBoolean(), random.nextBoolean(), random.nextBoolean());
        return random.nextInt(4) > 0
                ? tile
                : tile.withRotation(60 * random.nextInt(6))
                        .withOffset(random.nextInt(-9, 9), 2)
                        .withOpacity(random.nextFloat());
    }

    @Test
    void theStoredFormStaysAsReleased() {
        layer.tilesets.add(TileLayer.TilesetLink.of("art/cave.tileset.json"));
        layer.set(2, 0, Tile.of(0, 7));
        layer.set(
                3,
                0,
                Tile.of(1, 0).withFlips(true, true, true),
                Tile.of(0, 4).withRotation(-60).withOffset(-3, 2).withOpacity(0.5f));
        layer.set(-31, -1, Tile.of(0, 0));
        assertThat(scene(world).replaceAll("(?m)^ +", "")).contains("""
                "TileLayer": {
                "grid": {"kind": "ORTHOGONAL", "cellWidth": 16.0, "cellHeight": 16.0, "stagger": "ODD_ROWS", "hexSide": 0.0},
                "tilesets": [
                {"file": "art/cave.tileset.json", "entity": null}
                ],
                "renderOrder": "RIGHT_DOWN",
                "tint": "#ffffff",
                "opacity": 1.0,
                "order": 0,
                "visible": true,
                "cells": {
                "-32,-1": ". 0",
                "0,0": ". . 7 1:0hvd+4r300@-3,2~0.5",
                "encoding": "runs"
                }
                """);
        IntGrid numbers = new IntGrid();
        numbers.set(0, 0, 5);
        world.create(numbers);
        assertThat(ArchiveFiles.info(save(world, ArchiveFormat.SCENE), "a").tiles())
                .isEqualTo(4);
        assertThat(ArchiveFiles.info(save(world, ArchiveFormat.PACK), "a").tiles())
                .isEqualTo(4);
    }

    @Test
    void anyOneTileChangesOneLineAndEveryCellSurvivesBothFormats() {
        Random random = new Random(3);
        Map<TileGrid.Cell, List<Tile>> model = new HashMap<>();
        List<String> before = scene(world).lines().toList();
        for (int i = 0; i < 150; i++) {
            TileGrid.Cell at = new TileGrid.Cell(random.nextInt(-3, 3) * 13, random.nextInt(-3, 3) * 11);
            List<Tile> tiles =
                    random.ints(random.nextInt(3)).mapToObj(n -> any(random)).toList();
            layer.set(at.x(), at.y(), tiles.toArray(Tile[]::new));
            model.compute(at, (key, old) -> tiles.isEmpty() ? null : tiles);
            List<String> after = scene(world).lines().toList();
            assertThat(without(after, before)).hasSizeLessThan(2);
            assertThat(without(before, after)).hasSizeLessThan(2);
            assertThat(LayerCells.cellsOf(layer).bounds())
                    .isEqualTo(model.keySet().stream()
                            .map(c -> CellBox.at(c.x(), c.y()))
                            .reduce(CellBox.EMPTY, CellBox::union));
            before = after;
        }
        for (ArchiveFormat format : ArchiveFormat.values()) {
            World loaded = ArchiveFiles.open(save(world, format), null, "a").world();
            Map<TileGrid.Cell, List<Tile>> found = new HashMap<>();
            loaded.get(entity, TileLayer.class).each(found::put);
            assertThat(found).isNotEmpty().isEqualTo(model);
            assertThat(scene(loaded)).isEqualTo(scene(world));
        }
    }

    private static List<String> without(List<String> lines, List<String> others) {
        List<String> rest = new ArrayList<>(lines);
        others.forEach(rest::remove);
        return rest;
    }

    @Test
    void aPaintIsUndoneByOneThatNamesOnlyTheCellsItChanged() {
        layer.set(0, 0, Tile.of(0, 1));
        layer.set(1, 0, Tile.of(0, 2));
        layer.set(500, 500, Tile.of(0, 3));
        String before = scene(world);
        List<Edit> undo =
                world.apply(List.of(paint(entity, "{\"-1,0\": \"9h 1 .\"}"))).undo();
        assertThat(layer.get(-1, 0)).containsExactly(Tile.of(0, 9).withFlips(true, false, false));
        assertThat(undo).containsExactly(paint(entity, "{\"-1,0\": \".\", \"1,0\": \"2\"}"));
        world.apply(undo);
        assertThat(scene(world)).isEqualTo(before);

        assertThatThrownBy(() ->
                        world.apply(List.of(paint(entity, "{\"0,0\": \"4\"}"), paint(entity, "{\"3,1\": \"4 4x\"}"))))
                .hasMessageContaining("at 4,1, found \"4x\"");
        assertThat(scene(world)).isEqualTo(before);
    }

    @Test
    void editsToTheSettingsOfALargeLayerLeaveItsCellsAlone() {
        world.apply(List.of(paint(entity, "{\"0,0\": \"" + "1 ".repeat(5000) + "\"}")));
        String before = scene(world);
        Value brief = LayerCells.settings(
                        WorldInternals.inside(world).poolsOf(entity.bits()).get(0), entity.bits())
                .with("order", Value.of(3))
                .with("cells", JsonValueReader.parse("{\"$opaque\": \"5000 cells\"}"));
        List<Edit> undo = world.apply(List.of(
                        Edit.set(entity.toString(), "TileLayer", FieldPath.parse("grid.cellWidth"), Value.of(8)),
                        Edit.put(entity.toString(), "TileLayer", brief)))
                .undo();
        assertThat(world.get(entity, TileLayer.class)).matches(it -> it.order == 3 && it.size() == 5000);
        world.apply(undo);
        assertThat(scene(world)).isEqualTo(before);
    }

    @Test
    void aTilesetNamedInFullByANewSceneIsSavedRelative(@TempDir Path folder) throws IOException {
        layer.tilesets.add(TileLayer.TilesetLink.of(
                folder.resolve("my art/a.tileset.json").toUri().toString()));
        Archives.pack(world, folder.resolve("new.scene.json"));
        assertThat(Files.readString(folder.resolve("new.scene.json"))).contains("\"file\": \"my art/a.tileset.json\"");
    }

    @Test
    void aWorldWithoutTheClassesIsPaintedToo() {
        World bare = new World();
        Archives.unpack(bare, ArchiveSource.of(new ByteArrayInputStream(handWritten("\"5,0\": \"1  2\"")), "a"));
        bare.apply(List.of(paint(entity, "{\"6,0\": \"3\"}")));
        assertThat(bare.get(entity, TileLayer.class).get(6, 0)).containsExactly(Tile.of(0, 3));
        assertThat(bare.get(entity, TileLayer.class).size()).isEqualTo(2);
    }

    @Test
    void aCopyHasCellsOfItsOwnAndNullCellsAreEmpty() {
        layer.set(0, 0, Tile.of(0, 1));
        Entity twin = world.duplicate(entity);
        world.get(twin, TileLayer.class).set(0, 0);
        Cells shared = LayerCells.cellsOf(layer).copy();
        layer.set(1, 0, Tile.of(0, 1));
        assertThat(List.of(layer.size(), shared.size())).containsExactly(2, 1);
        assertThat(shared.get(1, 0)).isNull();
        world.apply(List.of(Edit.set(entity.toString(), "TileLayer", FieldPath.parse("cells"), Value.ofNull())));
        assertThat(layer.get(0, 0)).isEmpty();
    }

    @Test
    void faultyCellsAreNamedWithTheirLineAndKeptByALenientLoad() {
        Map.of(
                        "\"0,0\": \"1 two\"", "at 1,0, found \"two\"",
                        "\"left\": \"1\"", "column and row",
                        "\"0,0\": \"1 1\", \"1,0\": \"2\"", "in an earlier run too",
                        "\"9999999999,0\": \"1\"", "over a billion",
                        "\"encoding\": \"zip\"", "only encoding")
                .forEach((cells, cause) -> {
                    assertThat(ArchiveFiles.validate(handWritten(cells), "a", null)
                                    .toString())
                            .contains("a:3:", cause);
                    assertThat(scene(ArchiveFiles.open(handWritten(cells), null, "a")
                                    .world()))
                            .contains(cells.split(", ", -1)[0]);
                });
    }

    @Test
    void everyPointLiesInTheShapeOfItsCellOnEveryGrid() {
        Random random = new Random(5);
        for (TileGrid.Kind kind : TileGrid.Kind.values()) {
            for (TileGrid.Stagger stagger : TileGrid.Stagger.values()) {
                TileGrid grid = new TileGrid(kind, 40, 28);
                grid.stagger = stagger;
                grid.hexSide = 12;
                boolean hex = kind == TileGrid.Kind.HEXAGONAL;
                boolean rows = stagger.name().endsWith("ROWS");
                for (int i = 0; i < 500; i++) {
                    double x = random.nextDouble(-300, 300);
                    double y = random.nextDouble(-300, 300);
                    TileGrid.Cell cell = grid.cellAt(x, y);
                    double u = Math.abs(x - grid.centerX(cell.x(), cell.y())) / 20;
                    double v = Math.abs(y - grid.centerY(cell.x(), cell.y())) / 14;
                    double slope = !hex ? u + v : rows ? v + u * (1 - 12 / 28.0) : u + v * (1 - 12 / 40.0);
                    assertThat(Math.max(Math.max(u, v), kind == TileGrid.Kind.ORTHOGONAL ? 0 : slope))
                            .isLessThan(1.000001);
                }
            }
        }
    }
}
