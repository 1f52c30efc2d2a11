package dev.espalier.editor.commands;

import dev.espalier.editor.session.Command;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The menu bar. A title such as {@code Open recent > a.pack} goes into a submenu. */
public final class Menus {
    /** Parts a submenu's name from the entry's in a command's title. */
    public static final String SUBMENU = " > ";

    private final MenuBar bar = new MenuBar();
    private final Map<Command.Menu, Menu> menus = new EnumMap<>(Command.Menu.class);

    public Menus() {
        bar.setAccessibleText("Main menu");
        for (Command.Menu place : Command.Menu.values()) {
            bar.getMenus().add(menu(place));
        }
    }

    public MenuBar node() {
        return bar;
    }

    static String name(Command.Menu menu) {
        return menu.name().charAt(0) + menu.name().substring(1).toLowerCase(Locale.ROOT);
    }

    /** Replaces the entries. A line parts each group from the one before it. */
    public void show(List<List<Command>> groups) {
        menus.forEach((place, menu) -> {
            menu.getItems().forEach(Menus::release);
            menu.getItems().clear();
            for (List<Command> group : groups) {
                List<Command> here =
                        group.stream().filter(it -> it.menu() == place).toList();
                if (!here.isEmpty() && !menu.getItems().isEmpty()) {
                    menu.getItems().add(new SeparatorMenuItem());
                }
                here.forEach(command -> add(menu, command));
            }
            menu.setDisable(menu.getItems().isEmpty());
        });
    }

    private Menu menu(Command.Menu place) {
        // Entity shares its initial with Edit.
        return menus.computeIfAbsent(place, it -> new Menu(it == Command.Menu.ENTITY ? "E_ntity" : "_" + name(it)));
    }

    private static void add(Menu menu, Command command) {
        String title = command.title();
        int split = title.indexOf(SUBMENU);
        MenuItem item = new MenuItem(split < 0 ? title : title.substring(split + SUBMENU.length()));
        item.setMnemonicParsing(false);
        item.setAccelerator(command.shortcut());
        item.disableProperty().bind(Bindings.not(command.enabled()));
        item.setOnAction(event -> command.action().run());
        (split < 0 ? menu : submenu(menu, title.substring(0, split))).getItems().add(item);
    }

    private static Menu submenu(Menu parent, String name) {
        for (MenuItem item : parent.getItems()) {
            if (item instanceof Menu existing && existing.getText().equals(name)) {
                return existing;
            }
        }
        Menu added = new Menu(name);
        parent.getItems().add(added);
        return added;
    }

    private static void release(MenuItem item) {
        item.disableProperty().unbind();
        item.setAccelerator(null);
        if (item instanceof Menu submenu) {
            submenu.getItems().forEach(Menus::release);
        }
    }
}
