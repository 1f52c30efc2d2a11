package dev.espalier.editor.shell.workbench;

import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A tab pane of panels. It tells each panel when it is shown and when it is hidden. */
final class PanelDock {
    private static final PseudoClass ACTIVE = PseudoClass.getPseudoClass("active");

    private final TabPane tabs = Widgets.styled(new TabPane(), "dock");
    private final Map<Tab, EditorPanel> panels = new LinkedHashMap<>();
    private Optional<EditorPanel> onScreen = Optional.empty();
    private boolean shown;
    private boolean folded;

    PanelDock(String name) {
        tabs.setAccessibleText(name);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.ALL_TABS);
        tabs.getSelectionModel().selectedItemProperty().subscribe(this::update);
        // JavaFX's own focus-within stays on when the focused control is taken out of the scene.
        tabs.sceneProperty().flatMap(Scene::focusOwnerProperty).subscribe(this::focusMoved);
    }

    /**
     * When the focused control is removed, JavaFX clears the focus and then gives it to the window's first control.
     * This keeps it in the dock.
     */
    private void focusMoved(@Nullable Node before, @Nullable Node now) {
        if (now == null) {
            return;
        }
        if (before == null && tabs.getPseudoClassStates().contains(ACTIVE) && !FocusTraversal.isIn(tabs)) {
            Platform.runLater(() -> {
                if (shown && now.getScene() != null && now.equals(now.getScene().getFocusOwner())) {
                    focus();
                }
            });
        }
        tabs.pseudoClassStateChanged(ACTIVE, FocusTraversal.isIn(tabs));
    }

    TabPane node() {
        return tabs;
    }

    Tab add(int index, String title, Ikon icon, EditorPanel panel) {
        Tab tab = new Tab(title);
        tab.setGraphic(new FontIcon(icon));
        tab.setClosable(false);
        panels.put(tab, panel);
        tabs.getTabs().add(index, tab);
        update();
        return tab;
    }

    void remove(Tab tab) {
        tabs.getTabs().remove(tab);
        EditorPanel panel = panels.remove(tab);
        update();
        if (panel != null) {
            panel.close();
        }
    }

    Optional<EditorPanel> front() {
        return Optional.ofNullable(panels.get(tabs.getSelectionModel().getSelectedItem()));
    }

    void setShown(boolean shown) {
        this.shown = shown;
        update();
    }

    /** A folded dock shows its tabs alone, so its front panel counts as hidden. */
    void setFolded(boolean folded) {
        this.folded = folded;
        update();
    }

    /** Puts the focus into the front panel, or on its tab if it has no control. */
    void focus() {
        // A panel that was just brought to the front has no skins yet.
        tabs.applyCss();
        tabs.layout();
        if (!front().map(panel -> FocusTraversal.enter(panel.node())).orElse(false)) {
            tabs.requestFocus();
        }
    }

    void close() {
        setShown(false);
        panels.values().forEach(EditorPanel::close);
    }

    private void update() {
        // A panel joins the scene when it is first seen: styling the hidden ones would delay the first rows.
        front().ifPresent(panel -> tabs.getSelectionModel().getSelectedItem().setContent(panel.node()));
        front().ifPresent(panel -> panel.node().setVisible(!folded));
        Optional<EditorPanel> due = shown && !folded ? front() : Optional.empty();
        if (!due.equals(onScreen)) {
            onScreen.ifPresent(panel -> panel.setShown(false));
            onScreen = due;
            due.ifPresent(panel -> panel.setShown(true));
        }
    }
}
