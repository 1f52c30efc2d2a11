package dev.espalier.editor.panels.tiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.level.rules.RuleFiles;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.editor.testing.Fx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class RuleEditorTest extends TilesFixture {
    private final TileRules rules = new TileRules();
    private final AutoTiles settings = new AutoTiles();

    /** A ledge of three cells with one more beneath it, and no rules yet. */
    private void start(boolean inFile) throws IOException {
        Entity entity = addLayer();
        IntGrid values = new IntGrid();
        values.visible = false;
        values.meanings.add(new IntGrid.Meaning(1, "Ground", "#884400"));
        IntStream.range(0, 3).forEach(x -> values.set(x, 0, 1));
        values.set(0, 1, 1);
        if (inFile) {
            Files.write(home.resolve("a.rules.json"), RuleFiles.write("Mine", rules));
            settings.rulesFile = "a.rules.json";
        } else {
            settings.rules = world.create(rules);
        }
        world.add(entity, values);
        world.add(entity, settings);
        open();
        Fx.run(() -> session.history().followUp(panel.followUp()));
        Node button = labelled("Rules");
        Fx.until(() -> !button.isDisabled());
        clickOn(button);
    }

    private Point2D in(String name, double x, double y) {
        Node node = named(name);
        return Fx.get(() -> node.localToScreen(x, y));
    }

    private Point2D tile(int id) {
        return in("Tiles for the rule", 40 + 66 * id, 20);
    }

    private void addRule(int tile) {
        clickOn(named("Add a rule"));
        clickOn(tile(tile));
    }

    private void enter(String field, String text) {
        TextField box = (TextField) named(field);
        Fx.run(() -> {
            box.requestFocus();
            box.setText(text);
        });
        type(KeyCode.ENTER);
    }

    @Test
    void rulesAreDrawnReorderedAndUndoneAndTheTilesFollowEachStep() throws IOException {
        start(false);
        addRule(0);
        expectCells("TileLayer", "{'0,0': '0 0 0', '0,1': '0'}");
        clickOn(named("Back to the rules"));
        addRule(1);
        clickOn(in("Pattern", 81, 27), MouseButton.SECONDARY);
        expectCells("TileLayer", "{'0,0': '1 1 1', '0,1': '0'}");
        clickOn(in("Pattern", 27, 81), MouseButton.SECONDARY);
        expectCells("TileLayer", "{'0,0': '1 0 0', '0,1': '0'}");
        clickOn(labelled("Options"));
        clickOn(labelled("Flipped ↔"));
        expectCells("TileLayer", "{'0,0': '1 0 1h', '0,1': '0'}");
        enter("Every columns", "3");
        expectCells("TileLayer", "{'0,0': '1 0 0', '0,1': '0'}");
        int steps = steps();
        enter("Every columns", "none");
        assertThat(Fx.get(named("Every columns")::getAccessibleHelp)).contains("whole number from 1");
        type(KeyCode.ESCAPE);

        clickOn(named("Back to the rules"));
        drag(in("Rules, rule 1", 150, 20)).moveTo(in("Rules, rule 1", 150, 40)).dropTo(in("Rules, rule 2", 150, 20));
        expectCells("TileLayer", "{'0,0': '0 0 0', '0,1': '0'}");
        assertThat(steps()).isEqualTo(steps + 1);
        Fx.run(session.history()::undo);
        expectCells("TileLayer", "{'0,0': '1 0 0', '0,1': '0'}");

        clickOn(named("Find the rule of a cell"));
        clickOn(cell(1, 0));
        Fx.until(() -> lookup((Node node) -> node instanceof ListCell<?> it
                        && it.isSelected()
                        && "Rules, rule 2".equals(it.getAccessibleText()))
                .tryQuery()
                .isPresent());
    }

    @Test
    void aStampHangsFromItsAnchorAndAGroupRunsOnlyInItsBiome() throws IOException {
        start(false);
        clickOn(named("Add a rule"));
        clickOn(in("Pattern", 81, 27));
        clickOn(labelled("As a stamp, held at"));
        drag(tile(0)).dropTo(tile(1));
        expectCells("TileLayer", "{'0,1': '0 1'}");
        clickOn(named("Back to the rules"));
        clickOn(named("Edit the group"));
        enter("Group biomes", "cave");
        expectCells("TileLayer", "{}");
        clickOn(named("Back to the rules"));
        clickOn(named("Seed, biomes and value groups"));
        enter("Layer biomes", "ice, cave");
        expectCells("TileLayer", "{'0,1': '0 1'}");
    }

    @Test
    void aRuleFileIsSavedWithEachStepAndPutBackByUndo() throws IOException {
        start(true);
        Path file = home.resolve("a.rules.json");
        String before = Files.readString(file);
        addRule(1);
        expectCells("TileLayer", "{'0,0': '1 1 1', '0,1': '1'}");
        assertThat(steps()).isEqualTo(2);
        assertThat(RuleFiles.read(Files.readAllBytes(file), "a")
                        .groups
                        .get(0)
                        .rules
                        .get(0)
                        .tiles)
                .containsExactly("1");
        Fx.run(() -> session.history().goTo(null));
        expectCells("TileLayer", "{}");
        assertThat(steps()).isZero();
        assertThat(file).hasContent(before);
    }
}
