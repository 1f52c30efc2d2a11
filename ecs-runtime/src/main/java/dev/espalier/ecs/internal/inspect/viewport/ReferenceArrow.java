package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.reflect.value.Value;
import java.util.List;

/**
 * A reference or a relation from one entity to another.
 *
 * @param label such as {@code Key.opens} or {@code Likes}
 */
public record ReferenceArrow(long from, long to, String label) {
    /** The label of a relation that is itself an entity. */
    public static final String UNNAMED = "Relation";

    Value toValue() {
        return Value.items(List.of(Value.of(from), Value.of(to), Value.of(label)));
    }

    static ReferenceArrow fromValue(Value value) {
        List<Value> parts = value.asList();
        return new ReferenceArrow(
                parts.get(0).asLong(), parts.get(1).asLong(), parts.get(2).asText());
    }
}
