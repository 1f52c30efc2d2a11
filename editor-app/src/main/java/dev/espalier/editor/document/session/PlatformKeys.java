package dev.espalier.editor.document.session;

import dev.espalier.editor.document.project.ProjectSettings.Os;
import java.util.Map;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/** The keys that differ on macOS, where the system takes some and most keyboards have no forward delete. */
public final class PlatformKeys {
    private static final KeyCombination DELETE = KeyCombination.valueOf("Delete");
    private static final KeyCombination BACKSPACE = KeyCombination.valueOf("Backspace");
    private static final Map<KeyCombination, KeyCombination> ON_MAC = Map.of(
            DELETE,
            BACKSPACE,
            // Hides the Dock.
            KeyCombination.valueOf("Shortcut+Alt+D"),
            KeyCombination.valueOf("Shortcut+Alt+C"),
            // Minimizes the window.
            KeyCombination.valueOf("Shortcut+M"),
            KeyCombination.valueOf("Shortcut+Alt+P"));

    private PlatformKeys() {}

    public static boolean isMac() {
        return Os.current() == Os.MACOS;
    }

    static KeyCombination adapt(KeyCombination keys) {
        return isMac() ? ON_MAC.getOrDefault(keys, keys) : keys;
    }

    /** Whether a key press is a command's shortcut. */
    public static boolean matches(KeyCombination shortcut, KeyEvent key) {
        return shortcut.match(key) || (shortcut.equals(BACKSPACE) && DELETE.match(key));
    }

    public static boolean isDelete(KeyEvent key) {
        return matches(adapt(DELETE), key);
    }

    /** Ctrl+Space, or on macOS Option+Space: Ctrl+Space switches the input source there, and Cmd+Space opens Spotlight. */
    public static boolean isModifiedSpace(KeyEvent key) {
        return key.getCode() == KeyCode.SPACE && (isMac() ? key.isAltDown() : key.isControlDown() && !key.isAltDown());
    }
}
