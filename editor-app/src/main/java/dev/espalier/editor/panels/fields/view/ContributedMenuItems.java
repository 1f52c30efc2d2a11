package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The items that other panels add to the end of a field's or a component's menu. */
public final class ContributedMenuItems {
    private ContributedMenuItems() {}

    public static List<MenuItem> of(FieldModel field) {
        List<MenuItem> items = new ArrayList<>();
        Map<String, Menu> submenus = new HashMap<>();
        for (FieldActions.Action action : field.actions()) {
            List<MenuItem> place = items;
            if (action.submenu() != null) {
                Menu submenu = submenus.computeIfAbsent(action.submenu(), title -> new Menu(title));
                if (!items.contains(submenu)) {
                    items.add(submenu);
                }
                place = submenu.getItems();
            }
            place.add(Widgets.item(action.title(), action.enabled(), action.run()));
        }
        if (!items.isEmpty()) {
            items.add(0, new SeparatorMenuItem());
        }
        return items;
    }
}
