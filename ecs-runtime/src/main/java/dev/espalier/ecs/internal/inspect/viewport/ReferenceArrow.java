package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reference or a relation from one entity to another.
 *
 * @param label such as {@code Key.opens} or {@code Likes}
 * @param link for a reference to another level, which has no {@code to}, where it leads
 * @param source the URI of the file that such a link is relative to, if one is known
 */
public record ReferenceArrow(
        long from,
        long to,
        String label,
        @Nullable LinkTarget link,
        @Nullable String source) {
    /** The label of a relation that is itself an entity. */
    public static final String UNNAMED = "Relation";

    public ReferenceArrow(long from, long to, String label) {
        this(from, to, label, null, null);
    }

    Value toValue() {
        List<Value> parts = new ArrayList<>(List.of(Value.of(from), Value.of(to), Value.of(label)));
        if (link != null) {
            parts.addAll(List.of(link.toValue(), Value.of(source)));
        }
        return Value.items(parts);
    }

    static ReferenceArrow fromValue(Value value) {
        List<Value> parts = value.asList();
        return new ReferenceArrow(
                parts.get(0).asLong(),
                parts.get(1).asLong(),
                parts.get(2).asText(),
                parts.size() > 3 ? LinkTarget.of(parts.get(3)) : null,
                parts.size() > 4 && parts.get(4) instanceof Value.Text file ? file.value() : null);
    }
}
