package dev.espalier.editor.inspector;

import dev.espalier.editor.builtin.BuiltIn;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import java.util.List;

/**
 * One relation pair of one source entity. Each end is written as in edits: a handle, or a type's name.
 *
 * @param data the null value if it has none
 */
record Link(String source, String relation, String target, Value data) {
    static List<Link> in(String source, Value.Struct components) {
        return BuiltIn.PAIRS.items(components, "pairs").stream()
                .map(Value::asStruct)
                .map(pair -> new Link(source, end(pair.get("relation")), end(pair.get("target")), pair.get("data")))
                .toList();
    }

    private static String end(Value stored) {
        return stored instanceof Value.Ref ref ? ref.target() : stored.asText();
    }

    static boolean isEntity(String end) {
        return Handles.parse(end) != Handles.NONE;
    }

    /** The pair's identity, which stays the same while its data changes. */
    List<String> key() {
        return List.of(source, relation, target);
    }
}
