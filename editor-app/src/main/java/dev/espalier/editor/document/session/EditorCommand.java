package dev.espalier.editor.document.session;

import dev.espalier.editor.ui.widgets.Widgets;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/** Something the user can do: an entry in a menu and in the command palette. */
public record EditorCommand(
        Menu menu,
        String title,
        @Nullable KeyCombination usualShortcut,
        ObservableBooleanValue enabled,
        Runnable action) {

    /** Separates a submenu's name from the entry's name in a title. */
    public static final String SUBMENU = " > ";

    public static final ObservableBooleanValue ALWAYS = new SimpleBooleanProperty(true);

    public EditorCommand {
        usualShortcut = usualShortcut == null ? null : PlatformKeys.adapt(usualShortcut);
    }

    /** Its key, as the user has bound it. */
    public @Nullable KeyCombination shortcut() {
        return KeyBindings.of(this);
    }

    /** The same entry with another action. */
    public EditorCommand doing(ObservableBooleanValue otherEnabled, Runnable otherAction) {
        return new EditorCommand(menu, title, usualShortcut, otherEnabled, otherAction);
    }

    /** The title, a detail such as the step that Undo takes back, and the shortcut. */
    public String tooltip(String detail) {
        return withKey(shortTitle() + detail);
    }

    /** A tooltip with this text and the command's key, which follows a rebinding. */
    public Tooltip tooltipWithKey(String text) {
        Tooltip tooltip = new Tooltip();
        tooltip.textProperty().bind(Bindings.createStringBinding(() -> withKey(text), KeyBindings.chosen()));
        return tooltip;
    }

    private String withKey(String text) {
        KeyCombination shortcut = shortcut();
        return text + (shortcut == null ? "" : " (" + shortcut.getDisplayText() + ")");
    }

    /** The title without its submenu. */
    public String shortTitle() {
        int split = title.indexOf(SUBMENU);
        return split < 0 ? title : title.substring(split + SUBMENU.length());
    }

    public MenuItem menuItem() {
        MenuItem item = Widgets.item(shortTitle(), action);
        item.acceleratorProperty().bind(Bindings.createObjectBinding(this::shortcut, KeyBindings.chosen()));
        item.disableProperty().bind(Bindings.not(enabled));
        return item;
    }

    /** The size is a style class, as for {@link Widgets#iconButton}. */
    public Button iconButton(Ikon icon, String size) {
        Button button = Widgets.iconButton(icon, shortTitle(), action, size);
        button.setTooltip(tooltipWithKey(shortTitle()));
        return Widgets.enabledWhile(button, enabled);
    }

    /** The menus of the window. */
    public enum Menu {
        FILE,
        EDIT,
        ENTITY,
        WORLD,
        VIEW,
        HELP;

        /** A command of this menu. {@code keys} are as in {@code Shortcut+S}, or empty. */
        public EditorCommand command(String title, String keys, ObservableBooleanValue enabled, Runnable action) {
            return new EditorCommand(
                    this, title, keys.isEmpty() ? null : KeyCombination.valueOf(keys), enabled, action);
        }

        public EditorCommand command(String title, ObservableBooleanValue enabled, Runnable action) {
            return command(title, "", enabled, action);
        }
    }
}
