package dev.espalier.ecs.autotile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.TerrainAdoption;
import dev.espalier.ecs.internal.level.rules.TerrainTransitions;
import dev.espalier.ecs.internal.level.rules.WorldTiling;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetDetails;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TerrainTilingTest {
    private static final String SET = "Land";

    private final World world = new World();
    private final AutoTiler tiler = AutoTiler.of(world);
    private final TilesetDetails details = new TilesetDetails();
    private final TileLayer tiles = new TileLayer();
    private final IntGrid values = new IntGrid();
    private final Random random = new Random(7);
    private final Entity layer = world.create(tiles, values);

    private void declare(TerrainSet.Kind kind) {
        List<TerrainType> terrains = List.of(
                new TerrainType(1, "Water", "#0000ff"),
                new TerrainType(2, "Sand", "#ffff00"),
                new TerrainType(3, "Grass", "#00ff00"));
        details.terrainSets.add(new TerrainSet(SET, kind, terrains));
        tiles.tilesets.add(TileLayer.TilesetLink.of(world.create(new Tileset("sheet.png", 16, 16, 8), details)));
    }

    /** Adds a tile for each way to show two terrains. */
    private void addPair(int one, int other, int middle) {
        TerrainSet.Kind kind = details.terrainSets.get(0).kind();
        for (int bits = 0; bits < 256; bits++) {
            List<Integer> marks = new ArrayList<>();
            int rest = bits;
            for (int place = 0; place < 9; place++) {
                boolean shared = place != 4 && kind.uses(place % 3 - 1, place / 3 - 1);
                marks.add(shared ? (rest & 1) == 0 ? one : other : place == 4 ? middle : 0);
                rest >>= shared ? 1 : 0;
            }
            if (details.terrainTiles.stream().noneMatch(it -> it.marks().equals(marks))) {
                add(marks);
            }
        }
    }

    private int add(List<Integer> marks) {
        details.terrainTiles.add(new TerrainTile(SET, details.terrainTiles.size(), marks));
        return details.terrainTiles.size() - 1;
    }

    private void adopt() {
        TerrainAdoption adoption = TerrainAdoption.of(
                LayerCells.cellsOf(tiles),
                new Cells(),
                tiles.grid,
                Scenery.of(world).tilesets(layer),
                0,
                SET);
        LayerCells.setCells(adoption.settings(), adoption.hand());
        LayerCells.setCells(values, adoption.values());
        world.put(layer, adoption.settings());
    }

    private TerrainTile marksAt(int x, int y) {
        return details.terrainTiles.get(tiles.get(x, y).get(0).id());
    }

    /** Finds the tiles that share each corner and side from where they are drawn, and compares their marks. */
    private void assertSeamless() {
        Map<String, Integer> seen = new HashMap<>();
        boolean diamonds = tiles.grid.kind != TileGrid.Kind.ORTHOGONAL;
        tiles.each((cell, stack) -> {
            for (int place = 0; place < 9; place++) {
                int dx = place % 3 - 1;
                int dy = place / 3 - 1;
                double x = tiles.grid.centerX(cell.x(), cell.y()) + (diamonds ? 4 * (dx - dy) : 8 * dx);
                double y = tiles.grid.centerY(cell.x(), cell.y()) + (diamonds ? 4 * (dx + dy) : 8 * dy);
                int mark = marksAt(cell.x(), cell.y()).at(dx, dy);
                assertThat(seen.computeIfAbsent(x + "," + y, first -> mark))
                        .as("at %s", cell)
                        .isEqualTo(mark);
            }
        });
        assertThat(tiler.problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "CORNER, ORTHOGONAL, ODD_ROWS",
        "EDGE, ORTHOGONAL, ODD_ROWS",
        "MIXED, ORTHOGONAL, ODD_ROWS",
        "CORNER, ISOMETRIC, ODD_ROWS",
        "CORNER, STAGGERED, ODD_ROWS",
        "MIXED, STAGGERED, EVEN_ROWS",
        "CORNER, STAGGERED, EVEN_COLUMNS",
        "EDGE, STAGGERED, ODD_COLUMNS"
    })
    void paintedTerrainsMeetWithoutASeamAndMatchOneRun(
            TerrainSet.Kind kind, TileGrid.Kind grid, TileGrid.Stagger stagger) {
        declare(kind);
        addPair(0, 2, kind == TerrainSet.Kind.CORNER ? 0 : 2);
        tiles.grid.kind = grid;
        tiles.grid.stagger = stagger;
        adopt();
        for (int i = 0; i < 200; i++) {
            tiler.set(layer, random.nextInt(12) - 6, random.nextInt(12) - 6, random.nextInt(4) == 0 ? 0 : 2);
        }
        assertThat(tiles.size()).isGreaterThan(50);
        assertSeamless();
        assertThat(tiler.retileAll()).isZero();
    }

    @Test
    void weightsChooseAmongTheTilesThatFitAndAWeightOfZeroNeverDoes() {
        declare(TerrainSet.Kind.EDGE);
        List<Integer> lone = List.of(0, 0, 0, 0, 1, 0, 0, 0, 0);
        add(lone);
        details.tiles.add(TileInfo.of(add(lone)).withWeight(3));
        details.tiles.add(TileInfo.of(add(lone)).withWeight(0));
        adopt();
        for (int at = 0; at < 4000; at++) {
            values.set(2 * (at % 64), 2 * (at / 64), 1);
        }
        tiler.retileAll();
        int[] counts = new int[3];
        tiles.each((cell, stack) -> counts[stack.get(0).id()]++);
        assertThat(counts[0]).isBetween(900, 1100);
        assertThat(counts[2]).isZero();
    }

    @Test
    void aSetThatMayTurnItsTilesNeedsOnlyOneOfEachShape() {
        declare(TerrainSet.Kind.CORNER);
        details.terrainSets.set(0, details.terrainSets.get(0).withTurns(false, false, true, true));
        add(List.of(0, 0, 1, 0, 0, 0, 0, 0, 0));
        adopt();
        tiler.set(layer, 1, 1, 1);
        assertThat(List.of(tiles.get(0, 1), tiles.get(0, 0), tiles.get(1, 0), tiles.get(1, 1)))
                .hasToString("[[0], [0hd], [0hv], [0vd]]");
        assertThat(tiler.problems()).isEmpty();
    }

    @Test
    void aDualGridPutsFourTilesAroundAPaintedCell() {
        declare(TerrainSet.Kind.CORNER);
        details.terrainSets.set(0, details.terrainSets.get(0).withKind(TerrainSet.Kind.CORNER, true));
        addPair(0, 1, 0);
        adopt();
        tiler.set(layer, 0, 0, 1);
        assertThat(List.of(tiles.get(0, 0), tiles.get(1, 0), tiles.get(0, 1), tiles.get(1, 1)))
                .hasToString("[[8@-8,-8], [4@-8,-8], [2@-8,-8], [1@-8,-8]]");
    }

    @Test
    void aCaseWithNoTileGetsTheNearestAndIsListed() {
        declare(TerrainSet.Kind.EDGE);
        add(List.of(0, 1, 0, 1, 1, 1, 0, 1, 0));
        int top = add(List.of(0, 0, 0, 1, 1, 1, 0, 1, 0));
        adopt();
        tiler.set(layer, 3, 4, 1);
        assertThat(tiles.get(3, 4)).containsExactly(Tile.of(0, top));
        assertThat(tiler.problems())
                .singleElement()
                .asString()
                .endsWith("\"Land\" has no tile with only Water in the middle; the nearest is used at 3,4");
        assertThat(tiler.set(layer, 4, 4, 9)).as("a value that is no terrain").isZero();
    }

    @ParameterizedTest
    @EnumSource(TerrainSet.Kind.class)
    void aMapThatWasMadeElsewhereKeepsItsTilesAndIsPaintedOnWithoutASeam(TerrainSet.Kind kind) {
        declare(kind);
        addPair(1, 2, 0);
        // Each tile has a twin, so that the set's own choice is often another.
        List.copyOf(details.terrainTiles).forEach(tile -> add(tile.marks()));
        int[][] places = new int[25][25];
        for (int at = 0; at < 25 * 25; at++) {
            places[at % 25][at / 25] = 1 + random.nextInt(2);
        }
        for (int at = 0; at < 12 * 12; at++) {
            int x = at % 12;
            int y = at / 12;
            List<Integer> marks = new ArrayList<>();
            for (int place = 0; place < 9; place++) {
                boolean shared = place != 4 && kind.uses(place % 3 - 1, place / 3 - 1);
                marks.add(shared ? places[2 * x + place % 3][2 * y + place / 3] : 0);
            }
            List<TerrainTile> fitting = details.terrainTiles.stream()
                    .filter(it -> it.marks().equals(marks))
                    .toList();
            tiles.set(x, y, Tile.of(0, fitting.get(random.nextInt(2)).id()));
        }
        Cells original = LayerCells.cellsOf(tiles).copy();
        adopt();
        assertThat(tiler.retileAll()).isZero();

        Cells painted = LayerCells.cellsOf(values).copy();
        for (int at = 0; at < 25; at++) {
            tiler.set(layer, at % 5, at / 5, 2);
        }
        assertSeamless();
        assertThat(marksAt(1, 1).marks()).doesNotContain(1);
        assertThat(tiles.size()).isEqualTo(144);
        assertThat(LayerCells.cellsOf(tiles).get(6, 6)).isEqualTo(original.get(6, 6));
        LayerCells.setCells(values, painted);
        tiler.retileAll();
        assertThat(LayerCells.cellsOf(tiles).hash()).isEqualTo(original.hash());
    }

    @Test
    void tilesOfNoTerrainAndTilesThatDisagreeAreKeptToo() {
        declare(TerrainSet.Kind.CORNER);
        addPair(1, 2, 0);
        for (int i = 0; i < 100; i++) {
            tiles.set(random.nextInt(14), random.nextInt(14), Tile.of(0, random.nextInt(20)));
        }
        adopt();
        assertThat(tiler.retileAll()).isZero();
        assertThat(world.get(layer, AutoTiles.class).columns).isZero();
    }

    @Test
    void theTerrainGoesOnUnderTilesThatHaveNone() {
        declare(TerrainSet.Kind.CORNER);
        addPair(1, 2, 0);
        addPair(2, 3, 0);
        for (int at = 0; at < 36; at++) {
            tiles.set(at % 6, at / 6, Tile.of(0, at == 35 ? 0 : 99));
        }
        adopt();
        assertThat(values.get(0, 0)).isOne();
        assertThat(tiler.retileAll()).isZero();
    }

    /** Paints as the editor's brush does, and returns how many more corners that changed. */
    private int brush(int x, int y, int value, Cells stroke) {
        values.set(x, y, value);
        Cells fresh = new Cells();
        fresh.set(x, y, CellContent.of(value));
        stroke.set(x, y, CellContent.of(value));
        Cells more = TerrainTransitions.around(
                new WorldTiling(world, WorldTiling.LOCAL_FILES).tiler(layer),
                LayerCells.cellsOf(values),
                fresh,
                stroke);
        more.forEach((column, row, it) -> values.set(column, row, it.top().id()));
        tiler.retileAll();
        return more.size();
    }

    private void adoptSea() {
        for (int at = 0; at < 144; at++) {
            tiles.set(at % 12, at / 12, Tile.of(0, 0));
        }
        adopt();
    }

    @Test
    void grassThatIsPaintedIntoWaterGetsABeachAndWaterInGrassToo() {
        declare(TerrainSet.Kind.CORNER);
        addPair(1, 2, 0);
        addPair(2, 3, 0);
        adoptSea();
        assertThat(brush(4, 4, 3, new Cells())).isEqualTo(8);
        for (int i = 0; i < 60; i++) {
            brush(random.nextInt(13), random.nextInt(13), 1 + random.nextInt(3), new Cells());
        }
        assertThat(tiles.size()).isEqualTo(144);
        assertSeamless();
    }

    @Test
    void aDiagonalStrokeIsWidenedIfTheSetHasNoTileForIt() {
        declare(TerrainSet.Kind.CORNER);
        addPair(1, 2, 0);
        for (int diagonal : List.of(6, 9)) {
            details.terrainTiles.set(diagonal, TerrainTile.blank(SET, diagonal));
        }
        adoptSea();
        Cells stroke = new Cells();
        assertThat(brush(2, 2, 2, stroke)).isZero();
        for (int at = 3; at < 8; at++) {
            assertThat(brush(at, at, 2, stroke)).isOne();
        }
        assertSeamless();
    }
}
