package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.shell.docking.LayoutPreset;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.testing.Fx;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.MouseButton;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.Test;

class DockingTest extends EditorWindowTest {
    private static final int TITLE_BAR = 24;

    @Override
    LayoutPreset layoutOfFiles() {
        return LayoutPreset.DESIGN;
    }

    @Test
    void theDesignLayoutLeavesMostOfASmallWindowToTheViewport() throws IOException {
        open(write("room.scene.json", ROOM));
        select("/Rock");
        Node viewport = named("Viewport");
        Fx.eventually(() -> {
            Bounds box = viewport.getLayoutBounds();
            // The test's screen is smaller than 1366 by 768, and the viewport takes all that a window gains.
            double area = (box.getWidth() + 1366 - stage.getWidth())
                    * (box.getHeight() + 768 - TITLE_BAR - stage.getHeight());
            assertThat(area / (1366 * 768)).isGreaterThanOrEqualTo(0.6);
        });
        assertThat(tabsBeside("Tiles")).doesNotContain("Inspector");
        assertThat(tabsBeside("Inspector")).containsExactly("Inspector");
        assertThat(tabsBeside("History")).isEmpty();

        Node handle = Fx.present(() -> lookup(".inspector .handle").tryQuery());
        Node kind = Fx.present(() -> lookup("No kind").tryQuery());
        Fx.until(() -> !handle.isVisible() && !kind.getParent().isVisible());

        clickOn(tab("Hierarchy"));
        seen("Rock");
        Fx.until(() -> viewport.getLayoutBounds().getWidth() < 800);
        clickOn(named("Debug layout"));
        assertThat(tabsBeside("History")).contains("Problems");
        seen("No kind");
        named("Copy handle");
    }

    @Test
    void aPanelIsDraggedToAnyDockOrSideAndFloatsAndHides() throws IOException {
        open(write("room.scene.json", ROOM));
        command("Debug Layout");
        dragTab("History", "Dock: left", 0.5, 0.5);
        assertThat(tabsBeside("Hierarchy")).endsWith("History");

        dragTab("History", "Dock: centre", 0.9, 0.5);
        assertThat(tabsBeside("History")).containsExactly("History");
        assertThat(boundsOf(tab("History")).getMinX())
                .isGreaterThan(boundsOf(named("Dock: centre")).getMaxX());

        Node left = named("Dock: left");
        Bounds before = boundsOf(left);
        moveTo(before.getMaxX(), before.getCenterY())
                .press(MouseButton.PRIMARY)
                .moveBy(60, 0)
                .release(MouseButton.PRIMARY);
        assertThat(boundsOf(left).getWidth()).isBetween(325.0, 335.0);

        command("Show > Hierarchy");
        command("Docks > Float or Dock the Focused Panel");
        Window floating = Fx.get(() -> Window.getWindows().get(1));
        assertThat(Fx.get(() -> floating.getScene().lookup("#hierarchy-search")))
                .isNotNull();
        command("Start Page");
        assertThat(Fx.get(floating::isShowing)).isFalse();

        // Another tab has the same layout, and so has the next start.
        command("New Scene");
        assertThat(Fx.get(() -> Window.getWindows().size())).isEqualTo(2);
        Fx.await(services.settings::store);
        assertThat(stored(EditorSettings.load(home))).isEqualTo(Fx.get(() -> stored(services.settings)));

        Fx.run(() -> {
            Window second = Window.getWindows().get(1);
            second.fireEvent(new WindowEvent(second, WindowEvent.WINDOW_CLOSE_REQUEST));
        });
        assertThat(tabsBeside("Pools")).containsExactly("Pools", "Hierarchy");
        command("Docks > Hide the Focused Panel");
        assertThat(tabsBeside("Pools")).containsExactly("Pools");

        command("Reset Layout");
        assertThat(tabsBeside("Pools")).containsExactly("Hierarchy", "Pools");
        assertThat(tabsBeside("History")).contains("Problems");
    }

    private static Properties stored(EditorSettings settings) {
        Properties values = new Properties();
        settings.layouts().write(values);
        return values;
    }

    private void dragTab(String title, String dock, double across, double down) {
        Bounds box = boundsOf(named(dock));
        moveTo(tab(title))
                .press(MouseButton.PRIMARY)
                .moveTo(box.getMinX() + across * box.getWidth(), box.getMinY() + down * box.getHeight());
        seen(node -> node.getStyleClass().contains("dock-drop-marker"));
        release(MouseButton.PRIMARY);
    }

    private Node tab(String title) {
        return seen(node -> node.getStyleClass().contains("tab-label") && title.equals(((Labeled) node).getText()));
    }

    private Bounds boundsOf(Node node) {
        return Fx.get(() -> {
            node.getScene().getRoot().layout();
            return node.localToScreen(node.getLayoutBounds());
        });
    }

    /** The titles in the front tab's dock that holds a panel. */
    private List<String> tabsBeside(String title) {
        return Fx.get(() -> {
            TabPane documents = (TabPane) stage.getScene().lookup(".documents");
            return documents.getSelectionModel().getSelectedItem().getContent().lookupAll(".dock").stream()
                    .map(dock -> ((TabPane) dock)
                            .getTabs().stream().map(Tab::getText).toList())
                    .filter(titles -> titles.contains(title))
                    .findFirst()
                    .orElse(List.of());
        });
    }
}
