package dev.espalier.ecs.autotile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.RuleFiles;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.Tileset;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuleTilingTest {
    private final World world = new World();
    private final AutoTiler tiler = AutoTiler.of(world);
    private final TileRules rules = new TileRules();
    private final TileRules.Group group = new TileRules.Group();
    private final AutoTiles settings = new AutoTiles();
    private final TileLayer tiles = new TileLayer();
    private final IntGrid values = new IntGrid();
    private Entity layer;

    @BeforeEach
    void makeLayer() {
        group.name = "Walls";
        rules.groups.add(group);
        settings.rules = world.create(rules);
        tiles.tilesets.add(TileLayer.TilesetLink.of(world.create(new Tileset("sheet.png", 16, 16, 8))));
        layer = world.create(tiles, values, settings);
        world.hierarchy().rename(layer, "Ground");
    }

    private TileRule rule(String pattern, String... choices) {
        TileRule rule = new TileRule();
        rule.id = group.rules.size() + 1;
        rule.pattern.addAll(List.of(pattern.split("/", -1)));
        rule.tiles.addAll(List.of(choices));
        group.rules.add(rule);
        return rule;
    }

    private void paint(String... rows) {
        for (int y = 0; y < rows.length; y++) {
            for (int x = 0; x < rows[y].length(); x++) {
                values.set(x, y, rows[y].charAt(x) - '0');
            }
        }
        tiler.retileAll();
    }

    private String row(int y, int width) {
        return IntStream.range(0, width)
                .mapToObj(x -> Objects.toString(LayerCells.cellsOf(tiles).get(x, y), "."))
                .collect(Collectors.joining(" "));
    }

    @Test
    void theFirstRuleThatFitsWinsAndAMirroredOneMirrorsItsTile() {
        rule(". . ./0 1 */. . .", "4").flipX = true;
        rule("1", "5");
        paint("011210");
        assertThat(row(0, 6)).isEqualTo(". 4 5 . 4h .");
    }

    @Test
    void rulesThatDoNotStopStackUntilAnOpaqueTile() {
        rules.valueGroups.add(new TileRules.ValueGroup("solid", List.of(2, 1)));
        TileRule faint = rule("1", "1");
        faint.stop = false;
        faint.opacity = 0.5f;
        rule("!@solid", "7").stop = false;
        rule("2", "2").stop = false;
        rule("*", "3");
        rules.opaqueTiles.addAll(List.of(1, 2));
        paint("123");
        assertThat(row(0, 4)).isEqualTo("3+1~0.5 2 3+7 .");
    }

    @Test
    void aStampLandsInTheCellsThatItCoversAndLeavesWithItsRule() {
        rule("1", "1+2@16,0").offsetX = -4;
        paint("01");
        assertThat(row(0, 3)).isEqualTo("1@12,0 2@12,0 .");
        assertThat(tiler.set(layer, 1, 0, 0)).isEqualTo(2);
        assertThat(tiles.size()).isZero();
    }

    @Test
    void moduloAndCheckerRepeatOnBothSidesOfTheOrigin() {
        TileRule rule = rule("1", "1");
        rule.moduloX = 2;
        rule.checker = TileRule.Checker.ROWS;
        for (int at = 0; at < 16; at++) {
            tiler.set(layer, at % 4 - 2, at / 4 - 2, 1);
        }
        tiles.each((cell, stack) -> assertThat(cell.x() + cell.y()).isEven());
        assertThat(tiles.size()).isEqualTo(8);
    }

    @Test
    void theEdgeOfAMapCountsAsTheRuleSaysAndWhatIsPaintedBeyondItGetsTiles() {
        settings.columns = 3;
        settings.rows = 1;
        rule(". . ./1 1 ./. . .", "1").outside = 1;
        rule(". . ./. 0 0/. . .", "2");
        rule("0", "3");
        paint("100");
        assertThat(row(0, 5)).isEqualTo("1 2 3 . .");
        tiler.set(layer, 4, 0, 1);
        assertThat(row(0, 6)).isEqualTo("1 2 3 . 1 .");
    }

    @Test
    void optionalGroupsBiomesAndAMaskDecideWhereRulesRun() {
        rule("1", "1");
        group.optional = true;
        group.biomes.addAll(List.of("Snow", "Cave"));
        settings.biomes.add("Cave");
        paint("11");
        assertThat(tiles.size()).isZero();
        settings.optionalGroups.add("Walls");
        assertThat(tiler.retileAll()).isEqualTo(2);
        TileLayer mask = new TileLayer();
        mask.set(1, 0, Tile.of(0, 0));
        settings.mask = world.create(mask);
        tiler.retileAll();
        assertThat(row(0, 2)).isEqualTo("1 .");
        group.allBiomes = true;
        tiler.retileAll();
        assertThat(tiles.size()).isZero();
    }

    @Test
    void tilesSetByHandLieAboveAndSurvive() {
        rule("1", "1");
        paint("11");
        tiler.setByHand(layer, 0, 0, Tile.of(0, 9));
        assertThat(row(0, 2)).isEqualTo("1+9 1");
        tiler.set(layer, 0, 0, 0);
        assertThat(row(0, 2)).isEqualTo("9 1");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void strokesInAnyOrderLeaveTheTilesOfOneRunAndChangeOnlyCellsNearThem(int seed) {
        Random random = new Random(seed);
        settings.columns = seed % 2 * 10;
        settings.rows = 10;
        for (int i = 0; i < 20; i++) {
            List<String> conditions = List.of(".", ".", ".", ".", "1", "!2", "0", "*");
            String pattern = IntStream.range(0, 9)
                    .mapToObj(at -> conditions.get(random.nextInt(8)) + (at == 8 ? "" : at % 3 == 2 ? "/" : " "))
                    .collect(Collectors.joining());
            TileRule rule = rule(pattern, "1", "2+3@16,-16");
            rule.flipX = random.nextBoolean();
            rule.flipY = random.nextBoolean();
            rule.stop = random.nextBoolean();
            rule.noise = random.nextBoolean();
            rule.chance = random.nextDouble();
            rule.scatterX = random.nextInt(9);
            rule.outside = random.nextInt(3) - 1;
        }
        tiler.retileAll();
        for (int i = 0; i < 300; i++) {
            // A pattern reaches one cell, and a tile lands up to two from its rule.
            assertThat(tiler.set(layer, random.nextInt(16) - 8, random.nextInt(16) - 8, random.nextInt(3)))
                    .isLessThanOrEqualTo(49);
        }
        assertThat(tiles.size()).isGreaterThan(50);
        assertThat(tiler.retileAll()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 1/1 1           | 1        | the pattern has 2 rows
            . . ./. 1/. . .   | 1        | row 2 of the pattern has 2 conditions
            wall              | 1        | "wall" is not a condition
            @wall             | 1        | there is no value group named wall
            1                 | one      | "one" is not a tile
            1                 | 1@9999,0 | 625 cells away
            """)
    void aBrokenRuleIsListedAndTheLayerKeepsItsTiles(String pattern, String choice, String problem) {
        rule("1", "1");
        paint("11");
        rule(pattern, choice);
        assertThat(tiler.set(layer, 0, 0, 0) + tiler.retileAll()).isZero();
        assertThat(row(0, 2)).isEqualTo("1 1");
        assertThat(tiler.problems())
                .singleElement()
                .asString()
                .startsWith("Ground: rule 2 (id 2) of the group \"Walls\" is broken: ")
                .contains(problem);
    }

    @Test
    void aMissingLinkIsListedAndTheLayerKeepsItsTiles() {
        rule("1", "1", "3:1");
        paint("1");
        assertThat(tiler.problems()).containsExactly("Ground: its rules use the layer's tileset 3, which is missing");
        settings.rules = null;
        settings.rulesFile = "gone.rules.json";
        settings.source = world.create();
        assertThat(tiler.retileAll()).isZero();
        assertThat(tiles.size()).isOne();
        assertThat(String.join("\n", tiler.problems())).contains("source has no IntGrid", "gone.rules.json");
    }

    @Test
    void aRuleFileHasALineForEachRuleWithoutItsDefaults() throws IOException {
        rule(". 0 ./. 1 ./. . .", "4", "5").chance = 0.25;
        rule("1", "6");
        byte[] file = RuleFiles.write("Cave", rules);
        assertThat(new String(file, StandardCharsets.UTF_8).lines().map(String::strip))
                .contains("{\"id\": 2, \"pattern\": [\"1\"], \"tiles\": [\"6\"]}");
        assertThat(RuleFiles.read(file, "cave.rules.json"))
                .usingRecursiveComparison()
                .isEqualTo(rules);
    }

    /** The files are never written again: every later release must work out the tiles that they hold. */
    @Test
    void theTilesOfAStoredLevelComeOutTheSame() {
        World stored = new World();
        AutoTiler own = AutoTiler.of(stored);
        Archives.unpack(stored, ArchiveSource.resource(RuleTilingTest.class, "version-1-automatic.scene.json"));
        stored.each(TileLayer.class, it -> assertThat(it.size()).isGreaterThan(30));
        assertThat(stored.view(AutoTiles.class).count()).isEqualTo(2);
        assertThat(own.problems()).isEmpty();
        assertThat(own.retileAll()).isZero();
    }
}
