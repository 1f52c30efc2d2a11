package dev.espalier.editor.panels.hierarchy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.paging.ListTest;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class HierarchyPanelTest extends ListTest {
    private HierarchyPanel panel;

    private void display(World world) {
        open(world);
        panel = Fx.get(() -> new HierarchyPanel(session));
        afterwards(panel::close);
        // As in the editor, where the tab pane competes for the focus and the arrow keys.
        show(280, 440, () -> new TabPane(new Tab("Hierarchy", panel.node())));
        Fx.run(() -> panel.setShown(true));
    }

    private Point2D row(String name, double below) {
        return over(label(name), below);
    }

    private void pickUp(String name) {
        moveTo(row(name, 0)).press(MouseButton.PRIMARY).moveBy(12, 0);
    }

    private void awaitWorld(String expected) {
        Fx.patiently()
                .untilAsserted(() -> assertThat(HierarchyFixtures.print(client)).isEqualTo(expected));
    }

    @Test
    void clicksAndKeysSelectFoldAndUnfold() {
        display(HierarchyFixtures.of("a(x y) b c"));
        clickOn(row("c", 0)).press(KeyCode.SHORTCUT).clickOn(row("a", 0)).release(KeyCode.SHORTCUT);
        awaitSelected("c", "a");

        type(KeyCode.RIGHT);
        label("y");
        type(KeyCode.RIGHT).push(KeyCode.SHIFT, KeyCode.DOWN);
        awaitSelected("x", "y");
        type(KeyCode.LEFT);
        awaitSelected("a");
        type(KeyCode.LEFT, KeyCode.DOWN);
        awaitSelected("b");
    }

    @Test
    void aRenamingSurvivesPushesAndGoesToItsOwnEntity() {
        display(HierarchyFixtures.of("a b c"));
        doubleClickOn(row("b", 0));
        TextField field = editor();
        write("He");
        gameDoes(List.of(Edit.reparent("/c", null, 0), Edit.rename("/a", "z")));
        label("z");
        write("ro");
        Fx.run(() -> assertThat(field.getText()).isEqualTo("Hero"));
        type(KeyCode.ENTER);
        awaitWorld("c z Hero");
    }

    @Test
    void anEmptyWorldSaysWhatToDoAndANewEntityIsNamedAtOnce() {
        display(new World());
        label("This world has no entities.\nPress + to create one, or paste some.");
        clickOn(Fx.<Node>present(() -> lookup((Node node) -> "New Entity".equals(node.getAccessibleText()))
                .tryQuery()));
        enter("Level");
        awaitWorld("Level");
        Fx.run(command(panel, "New Child").action());
        editor();
        type(KeyCode.X, KeyCode.ESCAPE);
        awaitWorld("Level(Entity)");
    }

    @Test
    void draggingReordersReparentsAndMakesRoots() {
        display(HierarchyFixtures.of("a b c"));
        pickUp("c");
        moveTo(row("a", -9)).release(MouseButton.PRIMARY);
        awaitWorld("c a b");
        Fx.patiently().until(() -> row("c", 0).getY() < row("a", 0).getY());

        select("/c", "/b");
        pickUp("b");
        moveTo(row("a", 0)).release(MouseButton.PRIMARY);
        awaitWorld("a(c b)");
        Fx.until(() -> !labels("2").isEmpty() && !labels("b").isEmpty());

        pickUp("c");
        moveBy(0, 200).release(MouseButton.PRIMARY);
        awaitWorld("a c b");
    }

    @Test
    void aDropInsideItselfIsRefusedVisibly() {
        display(HierarchyFixtures.of("a(b c)"));
        label("b");
        pickUp("a");
        moveTo(row("b", 0));
        label("An entity cannot go inside itself");
        release(MouseButton.PRIMARY);
        assertThat(notices.toString()).contains("cannot go inside itself");
        assertThat(HierarchyFixtures.print(client)).isEqualTo("a(b c)");
    }

    @Test
    void aDragUnfoldsWhatItHoversOverScrollsAtTheEdgeAndStopsOnEscape() {
        World world = HierarchyFixtures.crowd(40);
        HierarchyFixtures.add(world, world.hierarchy().find("/Crowd/n3"), "inner");
        display(world);
        String before = HierarchyFixtures.print(client);
        pickUp("n1");
        moveTo(row("n3", 0));
        label("inner");
        moveTo(over(panel.node(), Fx.get(panel.node()::getLayoutBounds).getHeight() / 2 - 4));
        label("n39");
        type(KeyCode.ESCAPE).release(MouseButton.PRIMARY);
        assertThat(HierarchyFixtures.print(client)).isEqualTo(before);
    }

    @Test
    void aJumpLeavesTheSearchAndShowsTheEntity() {
        display(HierarchyFixtures.of("a(b(Goblin)) Sky"));
        clickOn("#hierarchy-search").write("sky");
        label("1 entity found");
        String goblin = handle("/a/b/Goblin");
        Fx.run(() -> session.selection().jumpTo(goblin));
        label("Goblin");
        label("b");
    }

    @Test
    void theContextMenuActsOnTheRowUnderThePointer() {
        display(HierarchyFixtures.of("a b"));
        Point2D at = row("b", 0);
        clickOn(at, MouseButton.SECONDARY);
        Node name = label("b");
        Fx.run(() -> name.fireEvent(new ContextMenuEvent(
                ContextMenuEvent.CONTEXT_MENU_REQUESTED, 0, 0, at.getX(), at.getY(), false, null)));
        clickOn(label("Duplicate"));
        awaitWorld("a b b");
    }
}
