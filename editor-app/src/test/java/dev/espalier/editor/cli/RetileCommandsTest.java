package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.autotile.AutoTiler;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.RuleFiles;
import dev.espalier.ecs.internal.level.rules.TerrainAdoption;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetDetails;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Automatic tiles in {@code retile}, {@code validate} and merges. */
class RetileCommandsTest {
    @TempDir
    Path scratch;

    private Path level;
    private Path ruleFile;

    private static TileRule rule(int id, String middleRow, String tile) {
        TileRule rule = new TileRule();
        rule.id = id;
        rule.pattern.addAll(List.of(". . .", middleRow, ". . ."));
        rule.tiles.add(tile);
        return rule;
    }

    /** A ledge has the tile 1 at its left end, 3 at its right end, and 2 between. */
    private void makeLevel(Path folder) throws IOException {
        level = Files.createDirectories(folder.resolve("levels")).resolve("cave.scene.json");
        ruleFile = folder.resolve("ledge.rules.json");
        ImageIO.write(
                new BufferedImage(128, 64, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("sheet.png").toFile());
        TileRules rules = new TileRules();
        rules.groups.add(new TileRules.Group());
        rules.groups.get(0).rules.addAll(List.of(rule(1, "0 1 .", "1"), rule(2, ". 1 0", "3"), rule(3, ". 1 .", "2")));
        Files.write(ruleFile, RuleFiles.write("Ledge", rules));
        World world = ArchiveFiles.newWorld();
        TileLayer tiles = new TileLayer();
        tiles.tilesets.add(TileLayer.TilesetLink.of(world.create(new Tileset("../sheet.png", 16, 16, 8))));
        AutoTiles settings = new AutoTiles();
        settings.rulesFile = "../ledge.rules.json";
        world.hierarchy().rename(world.create(tiles, new IntGrid(), settings), "Ledges");
        Archives.pack(world, level);
    }

    private static World open(Path file) {
        return ArchiveFiles.open(ArchiveFiles.read(file), file.toUri(), "level").world();
    }

    private static void edit(Path file, BiConsumer<World, Entity> change) {
        World world = open(file);
        change.accept(world, world.view(TileLayer.class).single());
        AutoTiler.of(world).retileAll();
        Archives.pack(world, file);
    }

    private static void paint(Path file, int from, int to, int value) {
        edit(
                file,
                (world, layer) -> IntStream.rangeClosed(from, to)
                        .forEach(x -> world.get(layer, IntGrid.class).set(x, 0, value)));
    }

    private void editRules(Consumer<List<TileRule>> change) {
        World world = open(ruleFile);
        world.each(TileRules.class, rules -> change.accept(rules.groups.get(0).rules));
        Archives.pack(world, ruleFile);
    }

    private static String row(Path file, int width) {
        World world = open(file);
        Cells cells = LayerCells.cellsOf(world.get(world.view(TileLayer.class).single(), TileLayer.class));
        return IntStream.range(0, width)
                .mapToObj(x -> Objects.toString(cells.get(x, 0), "."))
                .collect(Collectors.joining(" "));
    }

    /** Merges two edits of the level into it. */
    private Run merge(Consumer<Path> ours, Consumer<Path> theirs) throws IOException {
        Path base = Files.copy(level, level.resolveSibling("base.scene.json"));
        Path other = Files.copy(level, level.resolveSibling("other.scene.json"));
        ours.accept(level);
        theirs.accept(other);
        return espalier("merge", base, level, other);
    }

    @Test
    void checkWritesNothingAndRetileBringsTheTilesUpToDate() throws IOException {
        makeLevel(scratch);
        paint(level, 0, 3, 1);
        espalier("retile", "--check", level).succeeds();
        editRules(rules -> rules.get(2).tiles.set(0, "7"));
        byte[] before = Files.readAllBytes(level);
        espalier("retile", level, "--check").fails(1, "cave.scene.json: Ledges: 2 cells would change");
        assertThat(level).hasBinaryContent(before);
        assertThat(espalier("retile", level).succeeds().out()).contains("Retiled 2 cells");
        assertThat(row(level, 4)).isEqualTo("1 7 7 3");
        espalier("fmt", "--check", level, ruleFile).succeeds();
    }

    @Test
    void aMissingTileAndABrokenRuleAreListedAndLoseNothing() throws IOException {
        makeLevel(scratch);
        paint(level, 0, 3, 1);
        espalier("validate", level, ruleFile).succeeds();
        editRules(rules -> rules.get(2).tiles.set(0, "32"));
        espalier("validate", level).fails(1, "Ledges: rule 3 (id 3)", "uses the tile 32, which its tileset does not");
        editRules(rules -> rules.get(2).pattern.remove(0));
        byte[] before = Files.readAllBytes(level);
        espalier("validate", ruleFile).fails(1, "Ledge: rule 3 (id 3)", "the pattern has 2 rows");
        espalier("retile", level).fails(1, "the pattern has 2 rows", "its tiles are left as they are");
        Files.writeString(ruleFile, Files.readString(ruleFile).replace("\"id\": 2", "\"id\": \"two\""));
        espalier("retile", level).fails(1, "its rule file cannot be read", "two");
        Files.writeString(level, Files.readString(level).replace("\"seed\": 0", "\"seed\": \"none\""));
        espalier("retile", level).fails(1, "does not fit");
        assertThat(Files.readString(level).replace("\"none\"", "0")).isEqualTo(new String(before, UTF_8));
    }

    @Test
    void gitMergesTwoPeoplesPaintingAndRulesWithTheRightTilesAlongTheSeam() throws Exception {
        GitRepository repository = GitRepository.withDrivers(scratch, GitRepository.ESPALIER);
        makeLevel(repository.folder());
        paint(level, 3, 3, 1);
        repository.diverge(
                () -> {
                    editRules(rules -> rules.get(2).tiles.set(0, "7"));
                    paint(level, 0, 2, 1);
                },
                () -> {
                    editRules(rules -> rules.add(2, rule(9, "1 2 .", "9")));
                    editRules(rules -> rules.get(1).tiles.set(0, "4"));
                    paint(level, 4, 5, 1);
                    paint(level, 6, 6, 2);
                    paint(level, 8, 9, 1);
                });
        repository.git("merge", "other").succeeds();
        assertThat(row(level, 10)).isEqualTo("1 7 7 7 7 7 9 . 1 4");
        espalier("retile", "--check", level).succeeds();
        espalier("fmt", "--check", level, ruleFile).succeeds();
    }

    @Test
    void onlyTheValuesConflictAndPickingASideRetiles() throws IOException {
        makeLevel(scratch);
        paint(level, 0, 4, 1);
        edit(level, (world, layer) -> world.get(layer, IntGrid.class).set(2, 0, 2));
        merge(ours -> paint(ours, 2, 2, 0), theirs -> paint(theirs, 2, 2, 1)).fails(1, "IntGrid", "has 1 conflict;");
        assertThat(row(level, 5)).isEqualTo("1 3 . 1 3");
        espalier("resolve", level, "--theirs").succeeds();
        assertThat(row(level, 5)).isEqualTo("1 2 2 2 3");
    }

    @Test
    void tilesSetByHandKeepTheirTilesetsWhenBothSidesAddOne() throws IOException {
        makeLevel(scratch);
        merge(ours -> addByHand(ours, "a.tileset.json", 0), theirs -> addByHand(theirs, "b.tileset.json", 1))
                .succeeds();
        assertThat(row(level, 2)).isEqualTo("1:5 2:5");
        espalier("retile", "--check", level).succeeds();
    }

    private static void addByHand(Path file, String tileset, int x) {
        edit(file, (world, layer) -> {
            world.get(layer, TileLayer.class).tilesets.add(TileLayer.TilesetLink.of(tileset));
            LayerCells.cellsOf(world.get(layer, AutoTiles.class)).set(x, 0, CellContent.parse("1:5"));
        });
    }

    /** A row of the tile 0. The bits of a tile's number are its corners that show sand in place of water. */
    private void makeTerrainLevel() {
        level = scratch.resolve("sea.scene.json");
        World world = ArchiveFiles.newWorld();
        TilesetDetails details = new TilesetDetails();
        details.terrainSets.add(new TerrainSet(
                "Sea",
                TerrainSet.Kind.CORNER,
                List.of(new TerrainType(1, "Water", "#0000ff"), new TerrainType(2, "Sand", "#ffff00"))));
        TileLayer tiles = new TileLayer();
        for (int id = 0; id < 16; id++) {
            details.terrainTiles.add(new TerrainTile(
                    "Sea",
                    id,
                    List.of(1 + (id & 1), 0, 1 + (id >> 1 & 1), 0, 0, 0, 1 + (id >> 2 & 1), 0, 1 + (id >> 3))));
            tiles.set(id, 0, Tile.of(0, 0));
        }
        tiles.tilesets.add(TileLayer.TilesetLink.of(world.create(new Tileset("sea.png", 16, 16, 4), details)));
        world.create(tiles);
        Archives.pack(world, level);
    }

    private static void paintSand(Path file, int x) {
        edit(file, (world, layer) -> {
            TileLayer tiles = world.get(layer, TileLayer.class);
            TerrainAdoption adoption = TerrainAdoption.of(
                    LayerCells.cellsOf(tiles),
                    new Cells(),
                    tiles.grid,
                    Scenery.of(world).tilesets(layer),
                    0,
                    "Sea");
            IntGrid values = new IntGrid();
            LayerCells.setCells(values, adoption.values());
            LayerCells.setCells(adoption.settings(), adoption.hand());
            values.set(x, 0, 2);
            Entity grid = world.create(values);
            world.hierarchy().rename(grid, "Sea");
            adoption.settings().source = grid;
            world.put(layer, adoption.settings());
        });
    }

    @Test
    void bothSidesMayBeTheFirstToPaintALayerWithItsTerrains() throws IOException {
        makeTerrainLevel();
        merge(ours -> paintSand(ours, 1), theirs -> paintSand(theirs, 2)).succeeds();
        assertThat(row(level, 4)).isEqualTo("2 3 1 0");
        assertThat(open(level).view(IntGrid.class).count()).isOne();
    }

    @Test
    void whatOneSidePaintedWhileTheOtherMadeTheLayerAutomaticSurvives() throws IOException {
        makeTerrainLevel();
        merge(
                        ours -> paintSand(ours, 1),
                        theirs -> edit(
                                theirs,
                                (world, layer) ->
                                        world.get(layer, TileLayer.class).set(3, 0, Tile.of(0, 20))))
                .succeeds();
        assertThat(row(level, 4)).isEqualTo("2 1 0 0+20");
        espalier("retile", "--check", level).succeeds();
    }
}
