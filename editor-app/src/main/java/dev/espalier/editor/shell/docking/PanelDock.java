package dev.espalier.editor.shell.docking;

import dev.espalier.editor.shell.docking.DockTree.Fit;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.event.EventTarget;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A tab pane of panels, with a menu and a button that folds it to its tabs. */
final class PanelDock {
    /** The thickness of the row of tabs. */
    static final double HEADER = 30;

    private static final PseudoClass ACTIVE = PseudoClass.getPseudoClass("active");
    private static final PseudoClass COMPACT = PseudoClass.getPseudoClass("compact");
    private static final PseudoClass FOLDED = PseudoClass.getPseudoClass("folded");
    private static final PseudoClass TITLES_ONLY = PseudoClass.getPseudoClass("titles-only");
    private static final double TAB_PADDING = 19;
    private static final double TAB_ICON = 19;
    private static final double BUTTONS = 52;

    final String id;

    private final DockArea area;
    private final TabPane tabs = Widgets.styled(new TabPane(), "dock");
    private final FontIcon foldIcon = new FontIcon(Feather.CHEVRON_DOWN);
    private final Button fold;
    private final HBox buttons;
    private final StackPane root;
    private final Subscription focusWatch;
    private Subscription titleWatch = Subscription.EMPTY;
    private Fit fit = Fit.USUAL;
    private boolean foldable;

    PanelDock(String id, DockArea area) {
        this.id = id;
        this.area = area;
        tabs.setAccessibleText("Dock: " + id);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.ALL_TABS);
        tabs.setMinSize(0, 0);
        // Otherwise the icons stay turned after the tabs have been at a side.
        tabs.setRotateGraphic(true);
        fold = Widgets.iconButton(Feather.CHEVRON_DOWN, "Fold the dock", () -> area.toggle(id, Fit.FOLDED));
        fold.setGraphic(foldIcon);
        Button menu = Widgets.iconButton(Feather.MORE_VERTICAL, "Move, float or hide panels", () -> {});
        menu.setOnAction(
                event -> front().ifPresent(it -> DockMenu.of(area, this, it).show(menu, Side.BOTTOM, 0, 0)));
        buttons = Widgets.row("dock-buttons", menu, fold);
        buttons.getChildren().forEach(button -> button.setFocusTraversable(false));
        buttons.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        StackPane.setAlignment(buttons, Pos.TOP_RIGHT);
        root = new StackPane(tabs, buttons);

        tabs.getSelectionModel().selectedItemProperty().subscribe((before, now) -> area.frontChanged());
        tabs.widthProperty().subscribe(width -> fitTitles());
        tabs.addEventFilter(MouseEvent.MOUSE_CLICKED, this::clicked);
        tabs.addEventFilter(
                ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                request -> panelAt(request.getTarget()).ifPresent(it -> {
                    DockMenu.of(area, this, it)
                            .show(root.getScene().getWindow(), request.getScreenX(), request.getScreenY());
                    request.consume();
                }));
        // JavaFX's own focus-within stays on when the focused control is taken out of the scene.
        focusWatch = tabs.sceneProperty().flatMap(Scene::focusOwnerProperty).subscribe(this::focusMoved);
    }

    Region node() {
        return root;
    }

    List<DockedPanel> panels() {
        return tabs.getTabs().stream()
                .map(PanelDock::panelOf)
                .flatMap(Optional::stream)
                .toList();
    }

    Optional<DockedPanel> front() {
        return panelOf(tabs.getSelectionModel().getSelectedItem());
    }

    void select(DockedPanel panel) {
        tabs.getSelectionModel().select(panel.tab);
    }

    boolean isFolded() {
        return foldable && fit == Fit.FOLDED;
    }

    boolean isFoldable() {
        return foldable;
    }

    Fit fit() {
        return fit;
    }

    /** The panel whose tab an event hit. */
    Optional<DockedPanel> panelAt(EventTarget target) {
        return Stream.iterate(target instanceof Node node ? node : null, Objects::nonNull, Node::getParent)
                .filter(node -> node.getStyleClass().contains("tab"))
                .findFirst()
                .flatMap(header -> panelOf((Tab) header.getProperties().get(Tab.class)));
    }

    /** The headers of the tabs, in no order. */
    Stream<Node> headers() {
        return tabs.lookupAll(".tab").stream().filter(header -> panelAt(header).isPresent());
    }

    /** Gives up the panels that are not in a list. Every dock does this before any takes new ones. */
    void retain(List<DockedPanel> wanted) {
        for (DockedPanel panel : panels()) {
            if (!wanted.contains(panel)) {
                tabs.getTabs().remove(panel.tab);
                panel.tab.setContent(null);
            }
        }
    }

    /** {@code edge} is the side that it folds towards, or null if it has no neighbour to give the room to. */
    void show(List<DockedPanel> wanted, Fit otherFit, @Nullable Side edge) {
        Optional<DockedPanel> before = front();
        for (int i = 0; i < wanted.size(); i++) {
            Tab tab = wanted.get(i).tab;
            if (tabs.getTabs().indexOf(tab) != i) {
                tabs.getTabs().remove(tab);
                tab.setContent(null);
                tabs.getTabs().add(i, tab);
            }
        }
        before.or(() -> wanted.stream().findFirst()).ifPresent(this::select);
        fit = otherFit;
        foldable = edge != null;
        boolean upright = isFolded() && edge != null && edge.isVertical();
        tabs.setSide(upright ? edge : Side.TOP);
        tabs.pseudoClassStateChanged(FOLDED, isFolded());
        buttons.setVisible(!upright);
        Widgets.present(fold, foldable);
        if (edge != null) {
            Widgets.setIcon(
                    foldIcon,
                    switch (edge) {
                        case LEFT -> Feather.CHEVRON_LEFT;
                        case RIGHT -> Feather.CHEVRON_RIGHT;
                        case TOP, BOTTOM ->
                            (edge == Side.TOP) == isFolded() ? Feather.CHEVRON_DOWN : Feather.CHEVRON_UP;
                    });
        }
        fold.setAccessibleText(isFolded() ? "Unfold the dock" : "Fold the dock");
        fold.getTooltip().setText(fold.getAccessibleText());
        titleWatch.unsubscribe();
        titleWatch = Subscription.combine(wanted.stream()
                .map(it -> it.tab.textProperty().subscribe((old, text) -> fitTitles()))
                .toArray(Subscription[]::new));
        fitTitles();
    }

    /** Puts the focus into the front panel, or on its tab if it has no control. */
    void focus() {
        // A panel that was just brought to the front has no skins yet.
        if (root.getParent() != null) {
            root.getParent().applyCss();
            root.getParent().layout();
        }
        if (!front().map(it -> FocusTraversal.enter(it.panel().node())).orElse(false)) {
            tabs.requestFocus();
        }
    }

    void dispose() {
        retain(List.of());
        focusWatch.unsubscribe();
        titleWatch.unsubscribe();
    }

    private static Optional<DockedPanel> panelOf(@Nullable Tab tab) {
        return tab != null && tab.getUserData() instanceof DockedPanel panel ? Optional.of(panel) : Optional.empty();
    }

    private void clicked(MouseEvent click) {
        if (isFolded() && click.getButton() == MouseButton.PRIMARY && click.isStillSincePress()) {
            area.toggle(id, Fit.FOLDED);
        }
    }

    /** Where the tabs do not all fit, they lose their icons, or else all but the front one lose their titles. */
    private void fitTitles() {
        double withoutIcons = BUTTONS;
        for (Tab tab : tabs.getTabs()) {
            withoutIcons +=
                    TAB_PADDING + new Text(tab.getText()).getLayoutBounds().getWidth();
        }
        double room = tabs.getSide() == Side.TOP ? tabs.getWidth() : Double.MAX_VALUE;
        boolean tight = withoutIcons + TAB_ICON * tabs.getTabs().size() > room;
        tabs.pseudoClassStateChanged(TITLES_ONLY, tight && withoutIcons <= room);
        tabs.pseudoClassStateChanged(COMPACT, withoutIcons > room);
    }

    /**
     * When the focused control is removed, JavaFX clears the focus and then gives it to the window's first control.
     * This keeps it in the dock.
     */
    private void focusMoved(@Nullable Node before, @Nullable Node now) {
        if (now == null) {
            return;
        }
        boolean inside = FocusTraversal.isIn(tabs);
        if (before == null && tabs.getPseudoClassStates().contains(ACTIVE) && !inside) {
            Platform.runLater(() -> {
                if (area.isShown()
                        && now.getScene() != null
                        && now.equals(now.getScene().getFocusOwner())) {
                    focus();
                }
            });
        }
        tabs.pseudoClassStateChanged(ACTIVE, inside);
        if (inside) {
            front().ifPresent(area::used);
        }
    }
}
