package dev.espalier.editor.workbench;

import dev.espalier.editor.session.Panel;
import dev.espalier.editor.theme.Widgets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Panels behind tabs. It tells each one when it comes on screen and when it leaves. */
final class Dock {
    private final TabPane tabs = Widgets.styled(new TabPane(), "dock");
    private final Map<Tab, Panel> panels = new LinkedHashMap<>();
    private Optional<Panel> onScreen = Optional.empty();
    private boolean shown;

    Dock(String name) {
        tabs.setAccessibleText(name);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.ALL_TABS);
        tabs.getSelectionModel().selectedItemProperty().subscribe(this::update);
    }

    TabPane node() {
        return tabs;
    }

    Tab add(String title, Ikon icon, Panel panel) {
        return add(tabs.getTabs().size(), title, icon, panel);
    }

    Tab add(int index, String title, Ikon icon, Panel panel) {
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
        Panel panel = panels.remove(tab);
        update();
        if (panel != null) {
            panel.close();
        }
    }

    Optional<Panel> front() {
        return Optional.ofNullable(panels.get(tabs.getSelectionModel().getSelectedItem()));
    }

    void setShown(boolean shown) {
        this.shown = shown;
        update();
    }

    void close() {
        setShown(false);
        panels.values().forEach(Panel::close);
    }

    private void update() {
        // A panel joins the scene when it is first seen: styling the hidden ones would delay the first rows.
        front().ifPresent(panel -> tabs.getSelectionModel().getSelectedItem().setContent(panel.node()));
        Optional<Panel> due = shown ? front() : Optional.empty();
        if (!due.equals(onScreen)) {
            onScreen.ifPresent(panel -> panel.setShown(false));
            onScreen = due;
            due.ifPresent(panel -> panel.setShown(true));
        }
    }
}
