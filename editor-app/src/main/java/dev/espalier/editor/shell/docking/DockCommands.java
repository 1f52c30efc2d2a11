package dev.espalier.editor.shell.docking;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.VIEW;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.shell.docking.DockTree.Fit;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.stage.Window;

/** The commands that move among the docks and rearrange them without a mouse. */
public final class DockCommands {
    private final DockArea area;

    public DockCommands(DockArea area) {
        this.area = area;
    }

    public List<EditorCommand> group() {
        return List.of(
                VIEW.command("Docks > Next Dock", "F3", ALWAYS, () -> moveFocus(1)),
                VIEW.command("Docks > Previous Dock", "Shift+F3", ALWAYS, () -> moveFocus(-1)),
                VIEW.command(
                        "Docks > Toggle the Left Dock",
                        "Shortcut+Alt+J",
                        ALWAYS,
                        () -> toggle(PanelHome.OUTLINE, Fit.FOLDED)),
                VIEW.command(
                        "Docks > Toggle the Bottom Dock",
                        "Shortcut+J",
                        ALWAYS,
                        () -> toggle(PanelHome.BOTTOM, Fit.FOLDED)),
                VIEW.command(
                        "Docks > Enlarge the Bottom Dock",
                        "Shortcut+Shift+J",
                        ALWAYS,
                        () -> toggle(PanelHome.BOTTOM, Fit.LARGE)),
                VIEW.command("Docks > Float or Dock the Focused Panel", ALWAYS, onFocused(this::toggleFloating)),
                VIEW.command("Docks > Hide the Focused Panel", ALWAYS, onFocused(area::hide)));
    }

    /** Puts the focus into the centre, whose plain keys are the tools'. */
    public void focusCentre() {
        area.inFront(PanelHome.CENTRE).stream()
                .findFirst()
                .flatMap(area::dockOf)
                .ifPresent(PanelDock::focus);
    }

    /** Where all the panels of that home are hidden, the first is brought up. */
    private void toggle(PanelHome home, Fit fit) {
        List<DockedPanel> panels =
                area.panels().stream().filter(it -> it.home == home).toList();
        panels.stream()
                .flatMap(it -> area.dockOf(it).stream())
                .filter(PanelDock::isFoldable)
                .findFirst()
                .ifPresentOrElse(
                        dock -> area.toggle(dock.id, fit),
                        () -> panels.stream().findFirst().ifPresent(DockedPanel::raise));
    }

    private void toggleFloating(DockedPanel panel) {
        if (area.dockOf(panel).filter(area::isFloating).isPresent()) {
            area.sendHome(panel);
        } else {
            area.floatOut(panel, null);
        }
    }

    private Runnable onFocused(Consumer<DockedPanel> action) {
        return () -> focused().flatMap(PanelDock::front).ifPresent(action);
    }

    /** Each window has a focus of its own, so the one in front counts. */
    private Optional<PanelDock> focused() {
        return area.docks().stream()
                .filter(dock -> FocusTraversal.isIn(dock.node()))
                .min(Comparator.comparing(dock -> !windowOf(dock).isFocused()));
    }

    private static Window windowOf(PanelDock dock) {
        return dock.node().getScene().getWindow();
    }

    private void moveFocus(int by) {
        List<PanelDock> order = area.docks().stream()
                .filter(dock -> !dock.isFolded())
                .sorted(Comparator.comparing(area::isFloating)
                        .thenComparingDouble(dock -> dock.node().getLayoutX())
                        .thenComparingDouble(dock -> dock.node().getLayoutY()))
                .toList();
        if (!order.isEmpty()) {
            int from = focused().map(order::indexOf).orElse(by > 0 ? -1 : 0);
            area.focus(order.get(Math.floorMod(from + by, order.size())));
        }
    }
}
