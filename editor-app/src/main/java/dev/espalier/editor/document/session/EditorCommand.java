package dev.espalier.editor.document.session;

import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/** Something the user can do: an entry in a menu and in the command palette. */
public record EditorCommand(
        Menu menu, String title, @Nullable KeyCombination shortcut, ObservableBooleanValue enabled, Runnable action) {

    public EditorCommand {
        shortcut = shortcut == null ? null : PlatformKeys.adapt(shortcut);
    }

    /** The menus of the window. */
    public enum Menu {
        FILE,
        EDIT,
        ENTITY,
        WORLD,
        VIEW,
        HELP
    }
}
