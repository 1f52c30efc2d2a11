package dev.espalier.editor.shell.docking;

import dev.espalier.editor.shell.docking.DockTree.Fit;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Locale;
import javafx.geometry.Side;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.SeparatorMenuItem;

/** The menu of a panel's tab, which does what a drag does, and hides and shows panels. */
final class DockMenu {
    private DockMenu() {}

    static ContextMenu of(DockArea area, PanelDock dock, DockedPanel panel) {
        Menu move = new Menu("Move " + panel.title);
        for (Side side : List.of(Side.LEFT, Side.RIGHT, Side.TOP, Side.BOTTOM)) {
            move.getItems()
                    .add(Widgets.item(
                            "To the " + side.name().toLowerCase(Locale.ROOT) + " edge",
                            () -> area.split(panel, null, side)));
        }
        move.getItems().add(new SeparatorMenuItem());
        for (PanelDock other : area.docks()) {
            if (!other.equals(dock)) {
                other.front()
                        .ifPresent(front -> move.getItems()
                                .add(Widgets.item(
                                        "Next to " + front.title,
                                        () -> area.join(
                                                panel, other, other.panels().size()))));
            }
        }
        Menu all = new Menu("Panels");
        for (DockedPanel each : area.panels()) {
            CheckMenuItem item = new CheckMenuItem(each.title);
            item.setMnemonicParsing(false);
            item.setSelected(area.dockOf(each).isPresent());
            item.setOnAction(event -> {
                if (item.isSelected()) {
                    each.show();
                } else {
                    area.hide(each);
                }
            });
            all.getItems().add(item);
        }
        return new ContextMenu(
                area.isFloating(dock)
                        ? Widgets.item("Dock " + panel.title, () -> area.sendHome(panel))
                        : Widgets.item("Float " + panel.title, () -> area.floatOut(panel, null)),
                move,
                Widgets.item("Hide " + panel.title, () -> area.hide(panel)),
                new SeparatorMenuItem(),
                Widgets.item(
                        dock.fit() == Fit.LARGE ? "Restore the Dock" : "Enlarge the Dock",
                        dock.isFoldable(),
                        () -> area.toggle(dock.id, Fit.LARGE)),
                all);
    }
}
