package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.game.launch.SampleProject;
import dev.espalier.editor.testing.Audit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;

/** The main jobs in a file, with no mouse. */
class KeyboardTest extends EditorWindowTest {
    @Test
    void aLevelIsEditedPaintedFurnishedAndSaved() throws IOException {
        SampleProject.copyTo(folder);
        Path tomb = folder.resolve("tomb.scene.json");
        open(tomb);
        awaitFocus("Viewport");
        everyDockIsReachedAndShowsItsFocus();

        find("Slime 2");
        push(KeyCode.SHORTCUT, KeyCode.DIGIT7);
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.A);
        answer("Component type search", "Solid");
        awaitStep("Solid");
        editItsHealth();

        push(KeyCode.SHORTCUT, KeyCode.I);
        answer("Prefab or image search", "gem");
        awaitStep("gem");

        paintThreeCells();
        push(KeyCode.SHORTCUT, KeyCode.S);
        told("Saved");
        assertThat(tomb).content().contains("Solid", "Gem 2", "\"max\": 77");
    }

    private void everyDockIsReachedAndShowsItsFocus() {
        Node ring = Fx.get(() -> stage.getScene().lookup(".focus-ring"));
        for (String name : List.of("History", "Dock: right", "Entities", "Search prefabs", "Viewport")) {
            push(KeyCode.F3);
            awaitFocus(name);
            Fx.until(() -> focus() instanceof TextField
                    || (ring.isVisible()
                            && focus().localToScene(focus().getLayoutBounds()).intersects(ring.getBoundsInParent())));
        }
    }

    private void editItsHealth() {
        Node most = named("Health max");
        push(KeyCode.SHORTCUT, KeyCode.DIGIT5);
        awaitFocus("Transform2D section");
        for (int presses = 0;
                presses < 5 && !"Health section".equals(Fx.get(() -> focus().getAccessibleText()));
                presses++) {
            push(KeyCode.DOWN);
        }
        tabTo(most);
        write("77").push(KeyCode.ENTER);
        awaitStep("max");
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.M);
        Fx.until(() -> lookup("Revert to Prefab").tryQuery().isPresent());
        push(KeyCode.ESCAPE);
        Fx.until(() -> Window.getWindows().size() == 1);
    }

    private void paintThreeCells() {
        find("Collision");
        run("add a value");
        awaitStep("Add a value");
        Node wall = seen("1  Wall");
        push(KeyCode.SHORTCUT, KeyCode.DIGIT7);
        tabTo(wall);
        push(KeyCode.SPACE).push(KeyCode.SHORTCUT, KeyCode.DIGIT3);
        Value before = grid();
        int cells = cells();
        push(KeyCode.UP).push(KeyCode.SHIFT, KeyCode.RIGHT).push(KeyCode.ESCAPE);
        push(KeyCode.UP)
                .push(KeyCode.SHIFT, KeyCode.LEFT)
                .push(KeyCode.SHIFT, KeyCode.LEFT)
                .push(KeyCode.ENTER);
        awaitStep("Paint Collision");
        assertThat(cells()).isEqualTo(cells + 3);
        push(KeyCode.SHORTCUT, KeyCode.Z);
        told("Undid Paint");
        assertThat(grid()).isEqualTo(before);

        run("cover a layer");
        answer("Layer to cover search", "floor");
        awaitStep("Cover Floor");
    }

    @Test
    void aConflictIsSettledInTheFoldedDockAndACardKeepsTheFocus() throws IOException {
        open(write("level.scene.json", """
                {"format": "espalier.scene", "version": 1, "entities": [
                <<<<<<< HEAD
                  {"id": "g", "name": "Goblin", "components": {"Health": {"hp": 45}}}
                =======
                  {"id": "g", "name": "Goblin", "components": {"Health": {"hp": 10}}}
                >>>>>>> other
                ]}
                """));
        Node theirs = seen("Take theirs");
        assertThat(Fx.get(() -> Audit.of(stage))).isEmpty();
        Region dock = (Region) named("Dock: bottom");
        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.J);
        Fx.until(() -> dock.getHeight() > 400);
        push(KeyCode.SHORTCUT, KeyCode.J);
        Fx.until(() -> dock.getHeight() < 35);

        run("show conflicts");
        awaitFocus("Merge conflicts");
        Fx.until(() -> Math.abs(dock.getHeight() - 204) < 5);
        tabTo(theirs);
        push(KeyCode.SPACE);
        told("Every conflict is settled");

        push(KeyCode.SHORTCUT, KeyCode.DIGIT3).push(KeyCode.F1);
        Node card = seen(node -> node.getStyleClass().contains("overlay-card"));
        for (int i = 0; i < 3; i++) {
            push(KeyCode.TAB);
            assertThat(Fx.get(() -> FocusTraversal.isIn(card))).isTrue();
        }
        push(KeyCode.ESCAPE);
        awaitFocus("Viewport");
    }

    @Test
    void oneNameIsMappedAndAMissingPrefabStandsInItsPlace() throws IOException {
        SampleProject.copyTo(folder);
        open(write("old.scene.json", """
                {"format": "espalier.scene", "version": 1, "requires": ["prefabs"], "entities": [
                  {"id": "a", "components": {"Transform2D": {"x": 500, "y": 300}, "Health": {"life": 4, "junk": 1}}},
                  {"id": "b", "name": "Lost", "parent": "a", "prefab": "gone.scene.json",
                   "overrides": {"it": {"fields": {"Transform2D": {"x": 90, "y": -40}}}}}
                ]}
                """));
        seen("Migrate (2)");
        run("map a name");
        answer("Name to map search", "life → hp");
        awaitStep("Map Health.life to hp");
        seen("Migrate (1)");
        run("drop a name");
        answer("Name to drop search", "junk");
        awaitStep("Drop Health.junk");

        Node view = named("Viewport");
        ClientSession session = session();
        Fx.patiently().untilAsserted(() -> {
            // The view is framed on the parent, a little below its middle.
            moveTo(view).moveBy(90, 16 - 40).clickOn(MouseButton.PRIMARY);
            String selected = Fx.get(() -> session.selection().primary());
            assertThat(selected).isNotNull();
            assertThat(Fx.await(() -> session.call(new WorldGet(selected))).name())
                    .isEqualTo("Lost");
        });
    }

    private void find(String name) {
        ClientSession session = session();
        String entity = handle("/" + name);
        push(KeyCode.SHORTCUT, KeyCode.F).write(name);
        seen("1 entity found");
        push(KeyCode.DOWN).push(KeyCode.ENTER);
        Fx.until(() -> session.selection().get().equals(List.of(entity)));
    }

    private void run(String words) {
        push(KeyCode.SHORTCUT, KeyCode.K);
        awaitFocus("Search the commands");
        write(words).push(KeyCode.ENTER);
    }

    private void answer(String box, String text) {
        Fx.until(() -> Window.getWindows().size() > 1
                && lookup((Node node) -> box.equals(node.getAccessibleText()))
                        .tryQuery()
                        .isPresent());
        write(text).push(KeyCode.ENTER);
    }

    private void tabTo(Node control) {
        for (int presses = 0; presses < 10 && !control.equals(Fx.get(this::focus)); presses++) {
            push(KeyCode.TAB);
        }
        assertThat(Fx.get(this::focus)).isEqualTo(control);
    }

    private Node focus() {
        return stage.getScene().getFocusOwner();
    }

    private void awaitFocus(String name) {
        Fx.eventually(() -> assertThat(focus().getAccessibleText()).isEqualTo(name));
    }

    private void awaitStep(String label) {
        ClientSession session = session();
        Fx.eventually(() -> assertThat(session.history().state().getValue().steps())
                .anySatisfy(step -> assertThat(step.label()).containsIgnoringCase(label)));
    }

    private Value grid() {
        ClientSession session = session();
        return Fx.await(() -> session.call(new WorldGet("/Collision")))
                .components()
                .get("IntGrid");
    }

    private int cells() {
        return new Registry().type(IntGrid.class).fromValue(grid(), null).size();
    }

    @Test
    void aComponentIsAddedRightAfterARenameInTheInspector() throws IOException {
        open(write("room.scene.json", ROOM));
        select("/Rock");
        Node name = seen(node -> node instanceof TextField field && "Rock".equals(field.getText()));
        Fx.run(name::requestFocus);
        push(KeyCode.SHORTCUT, KeyCode.A);
        write("Boulder").push(KeyCode.ENTER);
        awaitStep("");

        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.A);
        write("Sprite").push(KeyCode.ENTER);

        awaitStep("Sprite");
        assertThat(handle("/Boulder")).isNotEmpty();
    }
}
