package dev.espalier.editor.shell.commands;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.PlatformKeys;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.stage.PopupWindow;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The menu bar. A title such as {@code Open recent > a.pack} goes into a submenu. */
public final class CommandMenuBar {

    private final MenuBar bar = new MenuBar();
    private final BooleanSupplier covered;
    private @Nullable KeyEvent pressed;
    private final Map<EditorCommand.Menu, Menu> menus = new EnumMap<>(EditorCommand.Menu.class);

    /** {@code covered} says whether a card covers the window. A card cannot cover the macOS menu bar. */
    public CommandMenuBar(BooleanSupplier covered) {
        this.covered = covered;
        bar.setUseSystemMenuBar(PlatformKeys.isMac());
        if (bar.isUseSystemMenuBar()) {
            bar.sceneProperty().subscribe(scene -> {
                if (scene != null) {
                    scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> pressed = key);
                }
            });
        }
        bar.setAccessibleText("Main menu");
        for (EditorCommand.Menu place : EditorCommand.Menu.values()) {
            bar.getMenus().add(menu(place));
            menu(place).setOnShowing(event -> pressed = null);
        }
    }

    public MenuBar node() {
        return bar;
    }

    static String name(EditorCommand.Menu menu) {
        return menu.name().charAt(0) + menu.name().substring(1).toLowerCase(Locale.ROOT);
    }

    /** Replaces the entries, with a separator between groups. */
    public void show(List<List<EditorCommand>> groups) {
        menus.forEach((place, menu) -> {
            menu.getItems().forEach(CommandMenuBar::release);
            menu.getItems().clear();
            for (List<EditorCommand> group : groups) {
                int start = menu.getItems().size();
                group.stream().filter(it -> it.menu() == place).forEach(command -> add(menu, command));
                // A group may only add to the submenus of earlier ones.
                if (start > 0 && menu.getItems().size() > start) {
                    menu.getItems().add(start, new SeparatorMenuItem());
                }
            }
            menu.setDisable(menu.getItems().isEmpty());
        });
    }

    private Menu menu(EditorCommand.Menu place) {
        // Entity shares its initial with Edit.
        return menus.computeIfAbsent(
                place, it -> new Menu(it == EditorCommand.Menu.ENTITY ? "E_ntity" : "_" + name(it)));
    }

    private void add(Menu menu, EditorCommand command) {
        String title = command.title();
        int split = title.indexOf(EditorCommand.SUBMENU);
        MenuItem item = command.menuItem();
        // The menus are made again when a key is rebound.
        item.acceleratorProperty().unbind();
        if (bar.isUseSystemMenuBar() && isTyping(command.shortcut())) {
            item.setAccelerator(null);
        }
        item.setOnAction(event -> {
            if (!bar.isUseSystemMenuBar() || isChosen(command)) {
                command.action().run();
            }
        });
        (split < 0 ? menu : submenu(menu, title.substring(0, split))).getItems().add(item);
    }

    /** The system's menus would take such a key from a text field. {@link ShortcutDispatcher} still runs its command. */
    private static boolean isTyping(@Nullable KeyCombination keys) {
        return keys instanceof KeyCodeCombination key
                && key.getShortcut() != KeyCombination.ModifierValue.DOWN
                && !key.getCode().isFunctionKey();
    }

    /** macOS fires an entry for its key even after the window, a text field or a popup has handled that key. */
    private boolean isChosen(EditorCommand command) {
        KeyEvent key = pressed;
        pressed = null;
        boolean popup = Window.getWindows().stream()
                .anyMatch(window -> window instanceof PopupWindow && !(window instanceof Tooltip));
        KeyCombination shortcut = command.shortcut();
        return !covered.getAsBoolean() && (shortcut == null || !(popup || (key != null && shortcut.match(key))));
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
            submenu.getItems().forEach(CommandMenuBar::release);
        }
    }
}
