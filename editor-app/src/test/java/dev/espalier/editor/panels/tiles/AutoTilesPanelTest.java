package dev.espalier.editor.panels.tiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.autotile.AutoTiler;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.rules.RuleFiles;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;

class AutoTilesPanelTest extends TilesFixture {
    private final TileRules rules = new TileRules();
    private final AutoTiles settings = new AutoTiles();
    private final IntGrid values = new IntGrid();

    private void addRule(String middleRow, String tile) {
        TileRule rule = new TileRule();
        rule.pattern.addAll(List.of(". . .", middleRow, ". . ."));
        rule.tiles.add(tile);
        rules.groups.get(0).rules.add(rule);
    }

    /** A ledge has the tile 0 at its left end, and the green tile 1 elsewhere. */
    private void addRuleLayer() {
        rules.groups.add(new TileRules.Group());
        addRule("0 1 .", "0");
        addRule(". 1 .", "1");
        values.visible = false;
        values.meanings.add(new IntGrid.Meaning(1, "Ledge", "#00ff00"));
        Entity entity = addLayer();
        world.put(entity, values);
        world.put(entity, settings);
        settings.rules = world.create(rules);
    }

    private AutoLayer automatic() {
        return Fx.present(() -> panel.model.automatic.all().stream().findFirst());
    }

    private static String row(Cells cells, int from, int to) {
        return IntStream.rangeClosed(from, to)
                .mapToObj(x -> Objects.toString(cells.get(x, 0), "."))
                .collect(Collectors.joining(" "));
    }

    private void expectRow(int from, int to, String tiles) {
        LayerCellCache cache = automatic().tiles();
        Fx.patiently()
                .untilAsserted(() -> assertThat(row(Fx.await(() -> cache.readWorld(CellBox.ALL)), from, to))
                        .isEqualTo(tiles));
    }

    private List<String> findings() {
        return Fx.await(panel::findings).stream().map(DocumentFinding::message).toList();
    }

    @Test
    void tilesFollowUnderTheBrushAsOneStepAndThoseSetByHandSurvive() {
        addRuleLayer();
        open();
        clickOn(labelled("Ledge"));
        moveTo(cell(-1, 0)).press(MouseButton.PRIMARY).moveTo(cell(3, 0));
        expectColor(24, 8, Color.LIME);
        assertThat(steps()).isZero();
        release(MouseButton.PRIMARY);
        expectRow(-2, 4, ". 0 1 1 1 1 .");
        assertThat(steps()).isOne();

        moveTo(cell(-2, 0)).press(MouseButton.PRIMARY).push(KeyCode.ESCAPE).release(MouseButton.PRIMARY);
        Fx.eventually(() ->
                assertThat(row(panel.model.layers().get(0).mirror.cells, -2, 0)).isEqualTo(". 0 1"));

        Fx.run(() -> panel.model.choose(panel.model.layers().get(0)));
        clickOn(inPalette(0)).clickOn(cell(1, 0));
        expectRow(0, 2, "1 1+0 1");
        clickOn(labelled("Ledge"));
        use(TileToolMode.ERASER);
        clickOn(cell(1, 0));
        expectRow(-1, 3, "0 1 0 0 1");

        Fx.run(() -> IntStream.range(0, 3).forEach(step -> session.history().undo()));
        expectRow(-1, 3, ". . . . .");
        expectCells("IntGrid", "{}");
    }

    @Test
    void aStrokeBeyondTheViewJoinsCellsThatTheEditorHasNeverFetched() {
        addRuleLayer();
        values.set(0, 0, 1);
        AutoTiler.of(world).retileAll();
        open();
        clickOn(labelled("Ledge"));
        AutoLayer layer = automatic();
        Fx.await(() -> session.call(new WorldPatch(List.of(
                layer.values().paint(Value.struct().put("9000,0", "1 . 1").build()),
                layer.tiles().paint(Value.struct().put("9000,0", "0 . 0").build())))));
        Fx.run(() -> {
            TilePaintStroke stroke = new TilePaintStroke(panel.model.active(), false, null);
            stroke.set(9001, 0, CellContent.of(1));
            stroke.commit(session, "Paint");
        });
        expectRow(9000, 9002, "0 1 1");
    }

    @Test
    void aChangedRuleRetilesInTheSameStep() {
        addRuleLayer();
        IntStream.range(0, 3).forEach(x -> values.set(x, 0, 1));
        AutoTiler.of(world).retileAll();
        open();
        Fx.run(() -> session.history().followUp(panel.followUp()));
        String holder =
                Objects.requireNonNull(automatic().setup().settings().rules).toString();
        FieldPath tile = FieldPath.parse("groups[0].rules[1].tiles[0]");
        Fx.await(() -> session.edit("Rule", List.of(Edit.set(holder, "TileRules", tile, Value.of("1h")))));
        expectRow(0, 2, "0 1h 1h");
        assertThat(steps()).isOne();

        Fx.run(() -> {
            var drag = session.begin("Drag");
            drag.update(List.of(Edit.set(holder, "TileRules", tile, Value.of("1v"))));
            drag.commit();
        });
        expectRow(0, 2, "0 1v 1v");
        Fx.run(() -> IntStream.range(0, 2).forEach(step -> session.history().undo()));
        expectRow(0, 2, "0 1 1");
        Fx.run(session.history()::redo);
        expectRow(0, 2, "0 1h 1h");
    }

    @Test
    void aRuleFileThatChangedOrBrokeIsListed() throws IOException {
        addRuleLayer();
        values.set(0, 0, 1);
        AutoTiler.of(world).retileAll();
        settings.rules = null;
        settings.rulesFile = "ledge.rules.json";
        rules.groups.get(0).rules.get(0).tiles.set(0, "2");
        Files.write(home.resolve(settings.rulesFile), RuleFiles.write("Ledge", rules));
        open();
        Fx.patiently()
                .untilAsserted(() -> assertThat(String.join("\n", findings()))
                        .contains("uses the tile 2, which its tileset does not have", "1 cell is out of date"));
        Fx.run(() -> new AutoLayerActions(panel.model).retile());
        expectRow(0, 0, "2");

        rules.groups.get(0).rules.get(0).pattern.remove(0);
        Files.write(home.resolve(settings.rulesFile), RuleFiles.write("Ledge", rules));
        Fx.run(() -> panel.setShown(true));
        Fx.patiently()
                .untilAsserted(() -> assertThat(findings())
                        .filteredOn(it -> it.contains("has 2 rows"))
                        .hasSize(1));
        clickOn(labelled("Ledge"));
        use(TileToolMode.ERASER);
        clickOn(cell(0, 0));
        expectCells("IntGrid", "{}");
        expectRow(0, 0, "2");
    }

    @Test
    void namingARuleFileRetilesAndRulesThatNoLayerFollowsAreStillChecked() throws IOException {
        addRuleLayer();
        values.set(0, 0, 1);
        Files.write(home.resolve("ledge.rules.json"), RuleFiles.write("Ledge", rules));
        addRule("1 1", "0");
        open();
        Fx.run(() -> session.history().followUp(panel.followUp()));
        String entity = Entity.of(automatic().tiles().state().held().entity()).toString();
        Fx.await(() -> session.edit(
                "Link",
                List.of(
                        Edit.set(entity, "AutoTiles", FieldPath.parse("rules"), Value.ofNull()),
                        Edit.set(entity, "AutoTiles", FieldPath.parse("rulesFile"), Value.of("ledge.rules.json")))));
        expectRow(0, 0, "0");
        Fx.patiently()
                .untilAsserted(
                        () -> assertThat(findings()).singleElement().asString().startsWith("TileRules: rule 3"));
    }

    @Test
    void rulesThatAreMovedToAFileGoOnWorkingAndAStoppedLayerKeepsItsTiles() {
        addRuleLayer();
        open();
        AutoLayer held = automatic();
        Fx.run(() -> new AutoLayerActions(panel.model).moveRulesToFile(held));
        Fx.patiently()
                .until(() -> automatic().setup().settings().rules == null
                        && automatic().isSound());
        assertThat(home.resolve(automatic().setup().settings().rulesFile))
                .content()
                .contains("\"0 1 .\"");
        assertThat(Fx.get(() -> viewport.frame().tiling().rules())).isEmpty();
        clickOn(labelled("Ledge")).clickOn(cell(0, 0));
        expectRow(0, 0, "0");

        AutoLayer inFile = automatic();
        Fx.run(() -> new AutoLayerActions(panel.model).detach(inFile));
        Fx.until(() -> panel.model.automatic.all().isEmpty());
        assertThat(row(Fx.await(() -> inFile.tiles().readWorld(CellBox.ALL)), 0, 0))
                .isEqualTo("0");
    }

    @Test
    void addedRulesLeaveALayersTilesAsOnesSetByHand() {
        addLayer();
        layer.set(0, 0, Tile.of(0, 1));
        open();
        named("Tile palette");
        Fx.await(() -> new AutoLayerActions(panel.model).addRules(panel.model.active()));
        clickOn(labelled("Ground")).clickOn(cell(0, 0));
        expectCells("IntGrid", "{'0,0': '1'}");
        expectRow(0, 0, "1");
    }

    @Test
    void aLayerGoesOnFollowingARenamedSetAndItsGridOffersTheTerrainsAsTheyAreNow() {
        Entity entity = addLayer();
        TilesetDetails details = new TilesetDetails();
        List<TerrainType> terrains =
                List.of(new TerrainType(1, "Rock", "#808080"), new TerrainType(2, "Moss", "#00ff00"));
        details.terrainSets.add(new TerrainSet("Old", TerrainSet.Kind.EDGE, terrains).withName("New"));
        terrains.forEach(it ->
                details.terrainTiles.add(TerrainTile.blank("New", it.id() - 1).with(0, 0, it.id())));
        world.put(Objects.requireNonNull(layer.tilesets.get(0).entity()), details);
        settings.terrainSet = "Old";
        values.meanings.add(new IntGrid.Meaning(1, "Ground", "#ff0000"));
        world.put(entity, values);
        world.put(entity, settings);
        open();
        Fx.run(() -> panel.model.choose(panel.model.layers().get(1)));
        labelled("1  Rock");
        clickOn(labelled("2  Moss")).clickOn(cell(0, 0));
        expectRow(0, 0, "1");
        assertThat(Fx.get(() -> TerrainBrushes.follows(panel.model.layers().get(0), 0, "New")))
                .isTrue();
    }

    @Test
    void theBrushesStayTheSameButtonsWhileTheLayerChangesSoThatNoClickIsLost() {
        addRuleLayer();
        open();
        Node value = labelled("Ledge");
        changeOpacity("TileLayer");
        assertThat(labelled("Ledge")).isSameAs(value);

        clickOn(value);
        Node row = labelled("1  Ledge");
        changeOpacity("IntGrid");
        assertThat(labelled("1  Ledge")).isSameAs(row);
    }

    private void changeOpacity(String type) {
        String entity = Entity.of(automatic().tiles().state().held().entity()).toString();
        Fx.await(() ->
                session.edit("Fade", List.of(Edit.set(entity, type, FieldPath.parse("opacity"), Value.of(0.25)))));
        Fx.until(() -> panel.model.active().opacity() == 0.25);
    }

    @Test
    void aGridsValuesCanBeChosenWhileTheRuleEditorCoversItsPalette() {
        addRuleLayer();
        values.meanings.add(new IntGrid.Meaning(2, "Ladder", "#0000ff"));
        open();
        clickOn(labelled("Ledge")).clickOn(labelled("Rules"));
        clickOn(labelled("Ladder")).clickOn(cell(0, 0));
        expectCells("IntGrid", "{'0,0': '2'}");
    }

    @Test
    void aClickOnATerrainKeepsTheLayersTilesAndPaintsItsCorners() {
        addLayer();
        TilesetDetails details = new TilesetDetails();
        details.terrainSets.add(new TerrainSet(
                "Sea",
                TerrainSet.Kind.CORNER,
                List.of(new TerrainType(1, "Water", "#0000ff"), new TerrainType(2, "Sand", "#ffff00"))));
        for (int id = 0; id < 16; id++) {
            details.terrainTiles.add(new TerrainTile(
                    "Sea",
                    id,
                    List.of(1 + (id & 1), 0, 1 + (id >> 1 & 1), 0, 0, 0, 1 + (id >> 2 & 1), 0, 1 + (id >> 3))));
        }
        world.put(Objects.requireNonNull(layer.tilesets.get(0).entity()), details);
        IntStream.range(0, 5).forEach(x -> layer.set(x, 0, Tile.of(0, x == 4 ? 20 : 0)));
        open();
        clickOn(labelled("Sand"));
        Fx.until(() -> panel.model.active().holdsNumbers() && panel.model.mode.get() == TileToolMode.BRUSH);
        expectRow(0, 5, "0 0 0 0 20 .");
        clickOn(Fx.get(() -> viewport.node().localToScreen(inView(16, 0))));
        expectRow(0, 5, "2 1 0 0 20 .");
        assertThat(steps()).isEqualTo(2);
    }
}
