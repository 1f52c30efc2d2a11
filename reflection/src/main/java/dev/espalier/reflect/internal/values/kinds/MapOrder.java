package dev.espalier.reflect.internal.values.kinds;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares the key order of maps with text keys, which the equality of values ignores. */
public final class MapOrder {
    private MapOrder() {}

    public static boolean isOrdered(Schema schema, Kind kind, Value.Struct value) {
        return schema.bare(kind) instanceof Kind.MapOf map && map.ordered() && !value.has(ValueTrees.TYPE);
    }

    /** Whether two values are equal, and have the keys of each ordered map in the same order. */
    public static boolean areSame(Schema schema, Kind kind, @Nullable Value one, @Nullable Value other) {
        return isEqualInOrder(one, other)
                || (one != null && other != null && one.equals(other) && hasSameOrder(schema, kind, one, other));
    }

    private static boolean hasSameOrder(Schema schema, Kind kind, Value one, Value other) {
        if (one instanceof Value.Struct first && other instanceof Value.Struct second) {
            return !(isOrdered(schema, kind, first) && isReordered(first, second))
                    && first.fields().keySet().stream()
                            .allMatch(key -> areSame(
                                    schema,
                                    KindQueries.ofKey(schema, kind, first, key),
                                    first.get(key),
                                    second.get(key)));
        }
        List<Value> items = one.asList();
        return IntStream.range(0, items.size()).allMatch(i -> {
            Value item = items.get(i);
            Value its = other.asList().get(i);
            return (schema.bare(kind) instanceof Kind.MapOf map
                            && item instanceof Value.Items pair
                            && pair.items().size() == 2)
                    ? areSame(
                            schema,
                            map.value(),
                            pair.items().get(1),
                            its.asList().get(1))
                    : areSame(schema, KindQueries.ofItem(schema, kind), item, its);
        });
    }

    /** Whether dropping keys and adding others at the end cannot turn one map into the other. */
    public static boolean isReordered(Value.Struct before, Value.Struct after) {
        Iterator<String> keys = after.fields().keySet().iterator();
        return before.fields().keySet().stream().filter(after::has).anyMatch(key -> !key.equals(keys.next()));
    }

    /** Whether two values are equal and have the keys of each object in the same order. */
    public static boolean isEqualInOrder(@Nullable Value one, @Nullable Value other) {
        if (one instanceof Value.Struct first && other instanceof Value.Struct second) {
            boolean same = first.size() == second.size();
            for (int i = 0; same && i < first.size(); i++) {
                same = first.keyAt(i).equals(second.keyAt(i)) && isEqualInOrder(first.valueAt(i), second.valueAt(i));
            }
            return same;
        }
        if (one instanceof Value.Items first && other instanceof Value.Items second) {
            return first.items().size() == second.items().size()
                    && IntStream.range(0, first.items().size())
                            .allMatch(i -> isEqualInOrder(
                                    first.items().get(i), second.items().get(i)));
        }
        return Objects.equals(one, other);
    }
}
