package dev.espalier.editor.document.session;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/**
 * The keys that the user has chosen in place of commands' usual ones. They are by a command's title, and an empty text
 * stands for no key. They hold for the whole process, since panels make their own menus and tooltips.
 */
public final class KeyBindings {
    private static final ObjectProperty<Map<String, String>> CHOSEN = new SimpleObjectProperty<>(Map.of());

    private KeyBindings() {}

    public static ObjectProperty<Map<String, String>> chosen() {
        return CHOSEN;
    }

    /** Whether a text names a key, or is empty. */
    public static boolean isValid(String keys) {
        try {
            return keys.isEmpty() || KeyCombination.valueOf(keys) instanceof KeyCodeCombination;
        } catch (IllegalArgumentException noKey) {
            return false;
        }
    }

    /** Gives a command a key, or none. Any other command loses that key, unless the two share one anyway. */
    public static void bind(EditorCommand command, @Nullable KeyCombination keys, List<EditorCommand> all) {
        Map<String, String> next = new HashMap<>(CHOSEN.get());
        if (keys != null) {
            next.replaceAll((title, other) -> keys.equals(parse(other))
                            && all.stream().noneMatch(it -> it.title().equals(title) && takeTurns(it, command))
                    ? ""
                    : other);
        }
        if (Objects.equals(keys, command.usualShortcut())) {
            next.remove(command.title());
        } else {
            next.put(command.title(), keys == null ? "" : keys.getName());
        }
        CHOSEN.set(Map.copyOf(next));
    }

    /** A usual key counts only while the user has not given it to another command. */
    static @Nullable KeyCombination of(EditorCommand command) {
        Map<String, String> chosen = CHOSEN.get();
        String own = chosen.get(command.title());
        if (own != null) {
            return parse(own);
        }
        KeyCombination usual = command.usualShortcut();
        return usual == null || chosen.containsValue(usual.getName()) ? null : usual;
    }

    /** Such as Pause and Resume, which are never enabled together. */
    private static boolean takeTurns(EditorCommand one, EditorCommand other) {
        return one.usualShortcut() != null && one.usualShortcut().equals(other.usualShortcut());
    }

    private static @Nullable KeyCombination parse(String keys) {
        return keys.isEmpty() ? null : KeyCombination.valueOf(keys);
    }
}
