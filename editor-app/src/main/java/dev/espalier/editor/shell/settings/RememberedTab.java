package dev.espalier.editor.shell.settings;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Optional;

/**
 * A tab as it was when the editor was last used.
 *
 * @param source a file's path, or the name of a running world
 * @param pid the process of that world; 0 for a file
 * @param layout the key of its layout
 * @param panels the front panel of each dock
 * @param selection scene ids, or handles in a pack and in a game
 */
public record RememberedTab(
        String source, long pid, boolean active, String layout, List<String> panels, List<String> selection) {
    /** Empty if the text is not one that {@link #encode} gave. */
    static Optional<RememberedTab> decode(String text) {
        try {
            Value.Struct tab = JsonValueReader.parse(text).asStruct();
            return Optional.of(new RememberedTab(
                    tab.get("source").asText(),
                    tab.get("pid").asLong(),
                    tab.get("active").asBoolean(),
                    tab.get("layout").asText(),
                    tab.get("panels").asList().stream().map(Value::asText).toList(),
                    tab.get("selection").asList().stream().map(Value::asText).toList()));
        } catch (ValueException broken) {
            return Optional.empty();
        }
    }

    String encode() {
        return Value.struct()
                .put("source", source)
                .put("pid", pid)
                .put("active", active)
                .put("layout", layout)
                .put("panels", Value.items(panels.stream().map(Value::of).toList()))
                .put("selection", Value.items(selection.stream().map(Value::of).toList()))
                .build()
                .toString();
    }
}
