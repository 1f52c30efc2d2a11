package dev.espalier.editor.panels.inspector;

import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.List;

/**
 * One relation pair of one source entity. Each end is written as in edits: a handle, or a type's name.
 *
 * @param data the null value if it has none
 */
record InspectedRelation(String source, String relation, String target, Value data) {
    static List<InspectedRelation> in(String source, Value.Struct components) {
        return BuiltInComponent.PAIRS.items(components, "pairs").stream()
                .map(Value::asStruct)
                .map(pair -> new InspectedRelation(
                        source, end(pair.get("relation")), end(pair.get("target")), pair.get("data")))
                .toList();
    }

    private static String end(Value stored) {
        return stored instanceof Value.Ref ref ? ref.target() : stored.asText();
    }

    static boolean isEntity(String end) {
        return HandleBits.parse(end) != HandleBits.NONE;
    }

    /** The pair's identity, which stays the same while its data changes. */
    List<String> key() {
        return List.of(source, relation, target);
    }
}
