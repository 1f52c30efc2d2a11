package dev.espalier.editor.panels.tileset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.editor.panels.tiles.TileExample;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Dimension2D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Templates and examples, without a window. */
class TerrainSetUpTest {
    private static final TerrainTemplate.Target NOTHING = new TerrainTemplate.Target("", 0);

    private final Tileset tileset = new Tileset("cave.png", 16, 16, 12);
    private final SheetLayout sheet = new SheetLayout(tileset, new Dimension2D(192, 128));
    private TilesetData data = new TilesetData(tileset, new TilesetDetails());

    private TerrainTemplate.Target change(Function<TilesetDraft, TerrainTemplate.Target> change) {
        TilesetDraft draft = new TilesetDraft(data.details());
        TerrainTemplate.Target target = change.apply(draft);
        data = new TilesetData(tileset, draft.finish());
        return target;
    }

    private TerrainTemplate.Target drop(TerrainTemplate template, int column, TerrainTemplate.Target chosen) {
        return change(draft -> template.drop(data, draft, sheet, new TileGrid.Cell(column, 0), chosen, true));
    }

    private TerrainCases cases(TerrainTemplate.Target target) {
        return TerrainCases.of(data, Objects.requireNonNull(data.terrainSet(target.set())), target.terrain());
    }

    /** Takes rows of tile numbers, with a dot for an empty cell and h after a mirrored tile. */
    private TerrainTemplate.Target learn(String... rows) {
        Map<TileGrid.Cell, Tile> tiles = new HashMap<>();
        for (int y = 0; y < rows.length; y++) {
            String[] row = rows[y].strip().split(" +", -1);
            for (int x = 0; x < row.length; x++) {
                if (!row[x].equals(".")) {
                    Tile tile = Tile.of(0, Integer.parseInt(row[x].replace("h", "")));
                    tiles.put(new TileGrid.Cell(x, y), tile.withFlips(row[x].endsWith("h"), false, false));
                }
            }
        }
        return change(
                draft -> new TerrainLearner(data, new TileExample(tiles, tiles.keySet())).apply(draft, sheet, false));
    }

    @ParameterizedTest
    @CsvSource({
        "BLOCK, 16, 7",
        "EDGES, 16, 0",
        "EDGES_COLUMN_FIRST, 16, 0",
        "DUAL_GRID, 15, 0",
        "BLOB, 47, 0",
        "BLOB_SQUARE, 47, 0"
    })
    void aTemplateHasEachCaseOnceAndItsNeighboursAgree(TerrainTemplate template, int total, int missing) {
        TerrainCases cases = cases(drop(template, 0, NOTHING));

        assertThat(List.of(cases.total(), cases.missing().size())).containsExactly(total, missing);
        assertThat(data.details().terrainTiles).hasSize(total - missing);
        Map<TileGrid.Cell, TerrainTile> marks = template.marks(1);
        marks.forEach((cell, tile) -> {
            TerrainTile right = marks.get(new TileGrid.Cell(cell.x() + 1, cell.y()));
            TerrainTile below = marks.get(new TileGrid.Cell(cell.x(), cell.y() + 1));
            // The 12 columns are blocks that are drawn apart.
            for (int i = -1; i <= 1 && template != TerrainTemplate.BLOB; i++) {
                assertThat(right == null || right.at(-1, i) == tile.at(1, i))
                        .as("right of " + cell)
                        .isTrue();
                assertThat(below == null || below.at(i, -1) == tile.at(i, 1))
                        .as("below " + cell)
                        .isTrue();
            }
        });
    }

    @Test
    void aSecondTemplateIsASecondTerrainAndOneOverTheFirstReplacesIt() {
        TerrainTemplate.Target first = drop(TerrainTemplate.BLOCK, 0, NOTHING);
        assertThat(drop(TerrainTemplate.EDGES, 0, first)).isEqualTo(first);
        TerrainTemplate.Target second = drop(TerrainTemplate.EDGES, 4, first);
        TerrainTemplate.Target dual = drop(TerrainTemplate.DUAL_GRID, 8, second);

        assertThat(second).isEqualTo(new TerrainTemplate.Target(first.set(), 2));
        assertThat(dual.set()).isNotEqualTo(first.set());
        assertThat(List.of(first, second, dual))
                .allMatch(it -> cases(it).missing().isEmpty());
        assertThat(data.shapes(4)).containsExactly(TileShape.box(Shape.Kind.RECTANGLE, 0, 0, 16, 16));
        assertThat(data.shapes(9)).containsExactly(TileShape.box(Shape.Kind.RECTANGLE, 8, 0, 8, 16));
        assertThat(data.shapes(10))
                .containsExactly(
                        TileShape.box(Shape.Kind.RECTANGLE, 0, 0, 8, 8),
                        TileShape.box(Shape.Kind.RECTANGLE, 0, 8, 16, 8));
    }

    @Test
    void aRenamedSetAnswersToItsFormerNamesAndNoNewSetTakesThem() {
        TerrainTemplate.Target first = drop(TerrainTemplate.BLOCK, 0, NOTHING);
        for (String name : List.of("Cave", "Mine", "Cave")) {
            change(draft -> {
                draft.changeSet(data.terrainSets().get(0).name(), set -> set.withName(name));
                return first;
            });
        }
        TerrainTemplate.Target second = drop(TerrainTemplate.DUAL_GRID, 8, NOTHING);

        assertThat(data.terrainSets().get(0).formerNames()).containsExactly(first.set(), "Mine");
        assertThat(second.set()).isNotEqualTo(first.set());
        assertThat(data.terrainSet(first.set())).isEqualTo(data.terrainSet("Cave"));
        assertThat(data.terrainTiles(first.set())).hasSize(9);
    }

    @Test
    void anExampleGivesEdgesAndWeightsAndASecondOneAddsInnerCorners() {
        TerrainTemplate.Target block = learn("0 1 1 3 2", "12 13 13 13 14", "24 25 25 25 26");

        assertThat(data.terrainSets()).extracting(TerrainSet::kind).containsExactly(TerrainSet.Kind.EDGE);
        assertThat(cases(block).missing()).hasSize(7);
        assertThat(List.of(data.weight(1), data.weight(3))).containsExactly(1f, 0.5f);

        TerrainTemplate.Target step = learn(". . 0 2", "0 1 40 14", "24 25 25 26");

        assertThat(step).isEqualTo(block);
        assertThat(data.terrainSets()).extracting(TerrainSet::kind).containsExactly(TerrainSet.Kind.MIXED);
        Map<Integer, List<Integer>> marks =
                data.terrainTiles(block.set()).stream().collect(Collectors.toMap(TerrainTile::id, TerrainTile::marks));
        assertThat(marks.get(40)).containsExactly(0, 1, 1, 1, 1, 1, 1, 1, 1);
        assertThat(marks.get(13)).containsOnly(1);
        assertThat(cases(block).missing()).hasSize(47 - 10);
    }

    @Test
    void aMirroredTileIsLearnedAsItIsOnTheSheetAndServesBothSides() {
        TerrainTemplate.Target ledge = learn("0 1 0h");

        assertThat(data.terrainSets().get(0).flipX()).isTrue();
        assertThat(data.terrainTiles(ledge.set()).get(0).marks()).containsExactly(0, 0, 0, 0, 1, 1, 0, 0, 0);
        assertThat(cases(ledge).missing()).hasSize(16 - 3);
    }

    @Test
    void anExampleThatHasEveryCaseTeachesTheTemplateThatItWasPaintedWithHoweverItsTilesAreTurned() {
        drop(TerrainTemplate.BLOB, 0, NOTHING);
        List<TerrainTile> wanted = data.details().terrainTiles;
        Map<Integer, Integer> byPattern = new HashMap<>();
        wanted.forEach(tile -> byPattern.put(TerrainPatterns.of((dx, dy) -> tile.at(dx, dy) == 1), tile.id()));
        Random random = new Random(47);
        Set<TileGrid.Cell> filled = new LinkedHashSet<>();
        IntStream.range(0, 2500)
                .filter(i -> random.nextInt(3) > 0)
                .forEach(i -> filled.add(new TileGrid.Cell(i % 50, i / 50)));
        Map<TileGrid.Cell, Tile> tiles = new HashMap<>();
        for (TileGrid.Cell cell : filled) {
            int shown = TerrainPatterns.reduced(
                    TerrainPatterns.of((dx, dy) -> filled.contains(new TileGrid.Cell(cell.x() + dx, cell.y() + dy))));
            Tile turned = Tile.of(0, 0).withFlips(random.nextBoolean(), random.nextBoolean(), random.nextBoolean());
            byPattern.forEach((pattern, id) -> {
                if (TerrainPatterns.flipped(pattern, turned.flipX(), turned.flipY(), turned.flipDiagonal()) == shown) {
                    tiles.put(cell, Tile.of(0, id).withFlips(turned.flipX(), turned.flipY(), turned.flipDiagonal()));
                }
            });
        }
        data = new TilesetData(tileset, new TilesetDetails());

        change(draft -> new TerrainLearner(data, new TileExample(tiles, filled)).apply(draft, sheet, false));

        assertThat(data.details().terrainTiles).isEqualTo(wanted);
    }
}
