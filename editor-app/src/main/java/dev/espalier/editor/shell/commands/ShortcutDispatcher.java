package dev.espalier.editor.shell.commands;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.PlatformKeys;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/**
 * Runs commands by their keyboard shortcuts. Keys that edit text go to a focused text field, and the focused control
 * receives those and unmodified keys first. All other shortcuts work wherever the focus is.
 */
public final class ShortcutDispatcher {
    private static final Set<KeyCode> HISTORY_KEYS = Set.of(KeyCode.Z, KeyCode.Y);
    private static final Set<KeyCode> COMMAND_LETTERS = Set.of(KeyCode.A, KeyCode.C);
    private static final Set<KeyCode> TEXT_KEYS = Set.of(
            KeyCode.A,
            KeyCode.C,
            KeyCode.V,
            KeyCode.X,
            KeyCode.Y,
            KeyCode.Z,
            KeyCode.DELETE,
            KeyCode.BACK_SPACE,
            KeyCode.INSERT,
            KeyCode.LEFT,
            KeyCode.RIGHT,
            KeyCode.UP,
            KeyCode.DOWN,
            KeyCode.HOME,
            KeyCode.END);

    private final Scene scene;
    private final Supplier<List<EditorCommand>> commands;
    private final BooleanSupplier suspended;

    private ShortcutDispatcher(Scene scene, Supplier<List<EditorCommand>> commands, BooleanSupplier suspended) {
        this.suspended = suspended;
        this.scene = scene;
        this.commands = commands;
    }

    /** No command runs while {@code suspended} holds, as it does when a card covers the window. */
    public static void install(Scene scene, Supplier<List<EditorCommand>> commands, BooleanSupplier suspended) {
        ShortcutDispatcher shortcuts = new ShortcutDispatcher(scene, commands, suspended);
        scene.addEventFilter(KeyEvent.KEY_PRESSED, shortcuts::beforeControl);
        scene.addEventHandler(KeyEvent.KEY_PRESSED, shortcuts::afterControl);
    }

    private void beforeControl(KeyEvent key) {
        // A field in which nothing has been typed has no use for undo, and keeps the focus after a drag or an Enter.
        boolean idleField =
                scene.getFocusOwner() instanceof TextInputControl field && !field.isUndoable() && !field.isRedoable();
        boolean history = key.isShortcutDown() && HISTORY_KEYS.contains(key.getCode());
        if ((key.isShortcutDown() && !editsText(key)) || (history && idleField)) {
            dispatch(key, true);
        }
    }

    private void afterControl(KeyEvent key) {
        dispatch(key, !(scene.getFocusOwner() instanceof TextInputControl && editsText(key)));
    }

    /** A command's shortcut is always consumed, which keeps the menus' own accelerators from firing. */
    private void dispatch(KeyEvent key, boolean run) {
        List<EditorCommand> matching = commands.get().stream()
                .filter(command -> command.shortcut() != null && PlatformKeys.matches(command.shortcut(), key))
                .toList();
        if (!matching.isEmpty()) {
            key.consume();
        }
        if (run && !suspended.getAsBoolean()) {
            matching.stream()
                    .filter(command -> command.enabled().get())
                    .findFirst()
                    .ifPresent(command -> command.action().run());
        }
    }

    private static boolean editsText(KeyEvent key) {
        // AltGr, which types letters, arrives as Ctrl with Alt on Windows.
        boolean plain = !key.isShortcutDown() || (key.isAltDown() && !PlatformKeys.isMac());
        // A field would take these for itself, and what is typed next for the command would then go into the field.
        boolean command = key.isShortcutDown()
                && (key.isShiftDown() || key.isAltDown())
                && COMMAND_LETTERS.contains(key.getCode());
        return (TEXT_KEYS.contains(key.getCode()) && !command)
                || (plain && !key.getCode().isFunctionKey());
    }
}
