package dev.espalier.reflect.internal.tree;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Walks over values that need no schema, and the reserved keys. */
public final class Trees {
    public static final String ENTITY = "$entity";
    public static final String TYPE = "$type";
    public static final String ASSET = "$asset";
    public static final String OPAQUE = "$opaque";
    public static final String LINKS = "$links";

    private Trees() {}

    /** A user's map key as a struct key. */
    public static String escapeKey(String key) {
        return key.startsWith("$") ? "$" + key : key;
    }

    public static String unescapeKey(String key) {
        return key.startsWith("$$") ? key.substring(1) : key;
    }

    /** Whether the value stands for an object that cannot be read: {@code {"$opaque": text}}. */
    public static boolean isOpaque(Value value) {
        return value instanceof Value.Struct struct && struct.has(OPAQUE);
    }

    /** Whether writing the value back would lose an object. */
    public static boolean holdsOpaque(Value value) {
        if (value instanceof Value.Struct struct) {
            return struct.has(OPAQUE) || struct.fields().values().stream().anyMatch(Trees::holdsOpaque);
        }
        return value instanceof Value.Items list && list.items().stream().anyMatch(Trees::holdsOpaque);
    }

    /** How many lists and objects deep a value is; 0 if it is neither. */
    public static int depth(Value value) {
        Collection<Value> parts = value instanceof Value.Struct struct
                ? struct.fields().values()
                : value instanceof Value.Items list ? list.items() : null;
        if (parts == null) {
            return 0;
        }
        int below = 0;
        for (Value part : parts) {
            below = Math.max(below, depth(part));
        }
        return below + 1;
    }

    /** The smallest value that has this part at this path, but that a list has it as its only item. */
    public static Value nested(FieldPath path, Value part) {
        Value whole = part;
        for (int i = path.steps().size() - 1; i >= 0; i--) {
            whole = path.steps().get(i) instanceof FieldPath.Key key
                    ? Value.struct().put(key.name(), whole).build()
                    : Value.items(List.of(whole));
        }
        return whole;
    }

    /** Replaces every reference. */
    public static Value mapRefs(Value value, Function<Value.Ref, Value> mapper) {
        if (value instanceof Value.Ref ref) {
            return mapper.apply(ref);
        }
        if (value instanceof Value.Items list) {
            List<Value> mapped = new ArrayList<>(list.items().size());
            list.items().forEach(item -> mapped.add(mapRefs(item, mapper)));
            return Value.items(mapped);
        }
        if (value instanceof Value.Struct struct) {
            Value.Struct.Builder mapped = Value.struct();
            struct.fields().forEach((key, field) -> mapped.put(key, mapRefs(field, mapper)));
            return mapped.build();
        }
        return value;
    }

    /** Visits the value and everything in it, outermost first. */
    public static void walk(Value value, BiConsumer<FieldPath, Value> visitor) {
        walk(value, FieldPath.root(), visitor);
    }

    private static void walk(Value value, FieldPath path, BiConsumer<FieldPath, Value> visitor) {
        visitor.accept(path, value);
        if (value instanceof Value.Items list) {
            for (int i = 0; i < list.items().size(); i++) {
                walk(list.items().get(i), path.index(i), visitor);
            }
        } else if (value instanceof Value.Struct struct) {
            struct.fields().forEach((key, field) -> walk(field, path.key(key), visitor));
        }
    }

    /** The canonical order of set items and map keys: numbers by size and first, the rest by their JSON. */
    public static int compare(Value a, Value b) {
        if (a instanceof Num != b instanceof Num) {
            return a instanceof Num ? -1 : 1;
        }
        if (a instanceof Num) {
            int order = Double.compare(Double.parseDouble(a.toString()), Double.parseDouble(b.toString()));
            if (order != 0) {
                return order;
            }
        }
        return a.toString().compareTo(b.toString());
    }

    /** Whether two objects can be compared by field: two cases of a sealed type share none, and an asset is one value. */
    public static boolean areAlike(Value.Struct one, Value.Struct other) {
        return one.get(TYPE).equals(other.get(TYPE)) && !one.has(ASSET) && !other.has(ASSET);
    }

    /** A part of a component for a message: {@code Bag.items[2]}. */
    public static String place(String component, FieldPath path) {
        String steps = path.toString();
        return component + (steps.isEmpty() || steps.startsWith("[") ? "" : ".") + steps;
    }

    /** Reads what lies under a key, and names the key in any fault. */
    public static <T extends @Nullable Object> T under(String key, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (ValueException e) {
            throw e.under(FieldPath.root().key(key));
        }
    }
}
