package dev.espalier.editor.shell.docking;

import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.shell.docking.DockLayout.Floating;
import dev.espalier.editor.shell.docking.DockTree.Fit;
import dev.espalier.editor.shell.docking.DockTree.Leaf;
import dev.espalier.editor.shell.docking.DockTree.Split;
import dev.espalier.editor.ui.theme.EditorTheme;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.geometry.Side;
import javafx.scene.Scene;
import javafx.scene.layout.Region;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/**
 * The panels of one tab, arranged by a layout that other tabs share. Every move changes the layout, and the docks
 * follow it. The area has the preset's key as a style class.
 */
public final class DockArea {
    private static final int SIDE_WIDTH = 300;
    private static final int SIDE_HEIGHT = 220;

    private final DockLayouts layouts;
    private final ObservableValue<LayoutPreset> preset;
    private final Consumer<Scene> prepareWindow;
    private final Runnable frontChanged;
    private final DockTreePane pane = new DockTreePane(id -> dock(id).node(), this::resize);
    private final List<DockedPanel> panels = new ArrayList<>();
    private final List<DockedPanel> lastUsedFirst = new ArrayList<>();
    private final Map<String, PanelDock> docks = new LinkedHashMap<>();
    private final Map<String, FloatingDockWindow> windows = new HashMap<>();
    private final Subscription following;
    private List<DockedPanel> announced = List.of();
    private boolean shown;
    private boolean arranging;

    /**
     * @param prepareWindow is given the scene of each floating window
     * @param frontChanged is called when {@link #inFront} would give other panels of the centre
     */
    public DockArea(
            DockLayouts layouts,
            ObservableValue<LayoutPreset> preset,
            Consumer<Scene> prepareWindow,
            Runnable frontChanged) {
        this.layouts = layouts;
        this.preset = preset;
        this.prepareWindow = prepareWindow;
        this.frontChanged = frontChanged;
        pane.getStylesheets().add(EditorTheme.sheet(DockArea.class, "docking.css"));
        pane.getStyleClass().add(preset.getValue().key());
        following = preset.subscribe(this::presetChanged)
                .and(preset.flatMap(layouts::of).subscribe(layout -> arrange()));
    }

    /** Floating windows get its style classes too. */
    public Region node() {
        return pane;
    }

    /** Adds a panel, whose title must be unique in the area. */
    public DockedPanel add(String title, Ikon icon, EditorPanel panel, PanelHome home) {
        return add(panels.size(), new DockedPanel(this, title, icon, panel, home));
    }

    /** Adds a panel that has the home of another, and comes right after it there. */
    public DockedPanel addAfter(DockedPanel other, String title, Ikon icon, EditorPanel panel) {
        return add(panels.indexOf(other) + 1, new DockedPanel(this, title, icon, panel, other.home));
    }

    /** The front panels that have this home, the one that was used last first. */
    public List<DockedPanel> inFront(PanelHome home) {
        return lastUsedFirst.stream()
                .filter(it -> it.home == home && it.front().getValue())
                .toList();
    }

    /** The title of each dock's front panel. */
    public List<String> frontTitles() {
        return docks.values().stream()
                .flatMap(dock -> dock.front().stream())
                .map(it -> it.title)
                .toList();
    }

    /** Brings these panels to the front of their docks, without unfolding or revealing anything. */
    public void selectTitles(List<String> titles) {
        panels.stream()
                .filter(it -> titles.contains(it.title))
                .toList()
                .forEach(panel -> dockOf(panel).ifPresent(dock -> dock.select(panel)));
    }

    /** Has the panels of a home leave their room to others in the Design layout, until they are raised, or come back. */
    public void setAside(PanelHome home, boolean aside) {
        panels.stream().filter(it -> it.home == home).forEach(it -> it.aside = aside);
        arrange();
    }

    public void setShown(boolean shown) {
        this.shown = shown;
        arrange();
    }

    /** Puts the preset back as it was at first. */
    public void reset() {
        panels.forEach(panel -> panel.revealed = false);
        layouts.reset(preset.getValue());
        arrange();
        docks().forEach(dock -> dock.select(dock.panels().get(0)));
    }

    public void close() {
        following.unsubscribe();
        setShown(false);
        arranging = true;
        docks.values().forEach(PanelDock::dispose);
        panels.forEach(it -> it.panel().close());
    }

    private DockedPanel add(int index, DockedPanel panel) {
        panels.add(index, panel);
        lastUsedFirst.add(panel);
        arrange();
        return panel;
    }

    boolean isShown() {
        return shown;
    }

    List<DockedPanel> panels() {
        return List.copyOf(panels);
    }

    List<PanelDock> docks() {
        return List.copyOf(docks.values());
    }

    Optional<PanelDock> dockOf(DockedPanel panel) {
        return docks.values().stream().filter(it -> it.panels().contains(panel)).findFirst();
    }

    boolean isFloating(PanelDock dock) {
        return windows.containsKey(dock.id);
    }

    void raise(DockedPanel panel) {
        if (dockOf(panel).isEmpty()) {
            panel.aside = false;
            panel.revealed = !isVisible(panel, layout());
            arrange();
        }
        dockOf(panel).ifPresent(dock -> {
            dock.select(panel);
            if (dock.isFolded()) {
                change(it -> it.withFit(dock.id, Fit.USUAL));
            }
            used(panel);
        });
    }

    void show(DockedPanel panel) {
        if (!isVisible(panel, layout())) {
            change(it -> it.withVisible(panel.title, true));
        }
        raise(panel);
        dockOf(panel).ifPresent(this::focus);
    }

    void focus(PanelDock dock) {
        if (isFloating(dock)) {
            dock.node().getScene().getWindow().requestFocus();
        } else if (!windows.isEmpty()) {
            pane.getScene().getWindow().requestFocus();
        }
        dock.focus();
    }

    void hide(DockedPanel panel) {
        panel.revealed = false;
        change(it -> it.withVisible(panel.title, false));
        arrange();
    }

    void remove(DockedPanel panel) {
        panels.remove(panel);
        lastUsedFirst.remove(panel);
        arrange();
        panel.setState(false, false);
        panel.panel().close();
    }

    /** Goes to that fit, or from it back to the usual one. */
    void toggle(String dock, Fit fit) {
        Fit next = dock(dock).fit() == fit ? Fit.USUAL : fit;
        change(it -> it.withFit(dock, next));
    }

    /** {@code index} counts the dock's other tabs. */
    void join(DockedPanel panel, PanelDock dock, int index) {
        List<String> order =
                new ArrayList<>(dock.panels().stream().map(it -> it.title).toList());
        order.remove(panel.title);
        order.add(Math.min(index, order.size()), panel.title);
        move(panel, it -> it.joining(dock.id, order));
    }

    /** Gives a panel a dock at a side of another, or of the area. */
    void split(DockedPanel panel, @Nullable PanelDock beside, Side side) {
        int size = sizeBeside(beside, side);
        move(panel, it -> it.splitting(panel.title, beside == null ? null : beside.id, side, size));
    }

    int sizeBeside(@Nullable PanelDock beside, Side side) {
        if (beside == null) {
            return side.isVertical() ? SIDE_WIDTH : SIDE_HEIGHT;
        }
        return (int)
                        (side.isVertical()
                                ? beside.node().getWidth()
                                : beside.node().getHeight())
                / 2;
    }

    /** Floats a panel at a point of the screen, or else over the middle of the area. */
    void floatOut(DockedPanel panel, @Nullable Point2D at) {
        Bounds whole = pane.localToScreen(pane.getLayoutBounds());
        boolean wide = panel.home == PanelHome.CENTRE || panel.home == PanelHome.BOTTOM;
        double width = wide ? 720 : 360;
        double height = panel.home == PanelHome.BOTTOM ? 320 : 520;
        Point2D corner = at == null
                ? new Point2D(whole.getCenterX() - width / 2, whole.getCenterY() - height / 2)
                : at.subtract(2 * PanelDock.HEADER, PanelDock.HEADER);
        move(panel, it -> it.floatingAt(panel.title, new Rectangle2D(corner.getX(), corner.getY(), width, height)));
    }

    void sendHome(DockedPanel panel) {
        move(panel, it -> it.sendingHome(panel.title));
    }

    void used(DockedPanel panel) {
        if (lastUsedFirst.remove(panel)) {
            lastUsedFirst.add(0, panel);
            announce();
        }
    }

    void frontChanged() {
        if (arranging) {
            return;
        }
        // One that goes stops its tools before the next starts its own. Either may add or remove other panels.
        for (boolean front : new boolean[] {false, true}) {
            for (DockedPanel panel : panels()) {
                if (isInFront(panel) == front) {
                    panel.setState(front, shown);
                }
            }
        }
        windows.forEach(
                (id, window) -> dock(id).front().ifPresent(it -> window.stage().setTitle(it.title)));
        announce();
    }

    private boolean isInFront(DockedPanel panel) {
        return dockOf(panel)
                .filter(dock -> !dock.isFolded())
                .flatMap(PanelDock::front)
                .equals(Optional.of(panel));
    }

    /** Makes the docks and windows match the layout. */
    void arrange() {
        if (arranging) {
            return;
        }
        arranging = true;
        try {
            arrange(layout());
        } finally {
            arranging = false;
        }
        frontChanged();
    }

    private void arrange(DockLayout layout) {
        Map<String, List<DockedPanel>> contents = contents(layout);
        Optional<DockTree> tree = layout.tree().filter(dock -> contents.containsKey(dock.id()));
        List<Floating> floating = layout.floating().stream()
                .filter(it -> contents.containsKey(it.dock().id()))
                .toList();
        for (PanelDock dock : docks()) {
            if (isFloating(dock)
                    && (!shown
                            || floating.stream().noneMatch(it -> it.dock().id().equals(dock.id)))) {
                Objects.requireNonNull(windows.remove(dock.id)).close();
            }
            dock.retain(contents.getOrDefault(dock.id, List.of()));
            if (!contents.containsKey(dock.id)) {
                dock.dispose();
                docks.remove(dock.id);
            }
        }
        tree.ifPresent(root -> fill(root, null, contents));
        pane.show(tree);
        for (Floating it : floating) {
            fill(it.dock(), null, contents);
            if (shown
                    && pane.getScene() != null
                    && !windows.containsKey(it.dock().id())) {
                open(dock(it.dock().id()), it.bounds());
            }
        }
    }

    private Map<String, List<DockedPanel>> contents(DockLayout layout) {
        Map<String, List<DockedPanel>> contents = new HashMap<>();
        for (DockedPanel panel : panels) {
            boolean aside = panel.aside && preset.getValue() == LayoutPreset.DESIGN;
            if (!aside && (panel.revealed || isVisible(panel, layout))) {
                String dock = layout.dockOf(panel.title).map(Leaf::id).orElse(panel.home.dockIn(preset.getValue()));
                contents.computeIfAbsent(dock, absent -> new ArrayList<>()).add(panel);
            }
        }
        layout.docks()
                .filter(dock -> contents.containsKey(dock.id()))
                .forEach(dock -> Objects.requireNonNull(contents.get(dock.id()))
                        .sort(Comparator.comparingInt(
                                it -> Math.floorMod(dock.panels().indexOf(it.title), Integer.MAX_VALUE))));
        return contents;
    }

    private boolean isVisible(DockedPanel panel, DockLayout layout) {
        return layout.visible().getOrDefault(panel.title, !panel.optional || preset.getValue() != LayoutPreset.DESIGN);
    }

    private void fill(DockTree node, @Nullable Side edge, Map<String, List<DockedPanel>> contents) {
        if (node instanceof Split split) {
            fill(split.part(), split.side(), contents);
            fill(split.main(), opposite(split.side()), contents);
        } else if (node instanceof Leaf leaf) {
            boolean centre = leaf.id().equals(PanelHome.CENTRE.dockIn(preset.getValue()));
            dock(leaf.id()).show(Objects.requireNonNull(contents.get(leaf.id())), leaf.fit(), centre ? null : edge);
        }
    }

    private static Side opposite(Side side) {
        return switch (side) {
            case LEFT -> Side.RIGHT;
            case RIGHT -> Side.LEFT;
            case TOP -> Side.BOTTOM;
            case BOTTOM -> Side.TOP;
        };
    }

    private void open(PanelDock dock, Rectangle2D bounds) {
        FloatingDockWindow window = new FloatingDockWindow(
                dock,
                pane.getScene().getWindow(),
                bounds,
                () -> dock.panels().forEach(this::sendHome),
                moved -> change(it -> it.withBounds(dock.id, moved)));
        Bindings.bindContent(window.root().getStyleClass(), pane.getStyleClass());
        prepareWindow.accept(window.stage().getScene());
        windows.put(dock.id, window);
        window.stage().show();
    }

    private PanelDock dock(String id) {
        return docks.computeIfAbsent(id, absent -> {
            PanelDock dock = new PanelDock(id, this);
            PanelTabDrag.install(this, dock);
            return dock;
        });
    }

    private void presetChanged(LayoutPreset before, LayoutPreset now) {
        pane.getStyleClass().remove(before.key());
        pane.getStyleClass().add(now.key());
        panels.forEach(panel -> panel.revealed &= panel.front().getValue() && panel.home == PanelHome.CENTRE);
    }

    private void resize(Split split, int size) {
        change(layout -> {
            DockLayout next = layout.withSize(split.id(), size);
            for (DockTree side : List.of(split.part(), split.main())) {
                next = side instanceof Leaf dock ? next.withFit(dock.id(), Fit.USUAL) : next;
            }
            return next;
        });
    }

    private void move(DockedPanel panel, UnaryOperator<DockLayout> how) {
        change(how);
        show(panel);
    }

    private void announce() {
        List<DockedPanel> now = inFront(PanelHome.CENTRE);
        if (!now.equals(announced)) {
            announced = now;
            if (shown) {
                frontChanged.run();
            }
        }
    }

    private DockLayout layout() {
        return layouts.of(preset.getValue()).getValue();
    }

    private void change(UnaryOperator<DockLayout> how) {
        layouts.change(preset.getValue(), how);
    }
}
