package dev.espalier.reflect.internal.values;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Helpers that walk values without a schema, and the reserved keys of values. */
public final class ValueTrees {
    public static final String ENTITY = "$entity";
    public static final String TYPE = "$type";
    public static final String ASSET = "$asset";

    /** The key of a reference to an entity of another level; see {@link LinkTarget}. */
    public static final String LINK = "$link";

    /** The key in the description of an asset type that takes any name, with more keys beside it. */
    public static final String ART = "art";

    public static final String OPAQUE = "$opaque";
    public static final String LINKS = "$links";

    /** Beside {@link #TYPE}, the kind of a collection or an array, which has no description of its own. */
    public static final String KIND = "$kind";

    /** Beside {@link #TYPE}, the key of a value that is no struct. */
    public static final String BARE = "value";

    /** The name of a shared object, in place of its value. */
    public static final String SHARED = "$ref";

    /** Beside {@link #SHARED}, the entity that has the object's value. */
    public static final String HOLDER = "$in";

    /** In place of a shared object's value, the type of the component that is that object. */
    public static final String COMPONENT = "$component";

    /** In a self-contained value, its shared objects by name. */
    public static final String OBJECTS = "$objects";

    /** Beside {@link #OPAQUE}, says that the game needs the object, so that nothing can be built without it. */
    public static final String HOLE = "hole";

    /** In a hole or in art, the field in which the game keeps the object. */
    public static final String KEPT_AT = "keptAt";

    /** The stored form of the handle that stands for no entity. */
    public static final Value.Struct NO_ENTITY =
            Value.struct().put(ENTITY, Value.ofNull()).build();

    public static final Value.Struct EMPTY = Value.struct().build();

    private static final String DEAD = "dead";

    private ValueTrees() {}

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

    /** Whether the value marks an object that a save could not take. */
    public static boolean isHole(Value value) {
        return value instanceof Value.Struct struct && struct.has(OPAQUE) && struct.has(HOLE);
    }

    public static boolean holdsHole(Value value) {
        return holds(value, ValueTrees::isHole);
    }

    /** Replaces every value that {@link #isShared}. A value with none is given back as it is. */
    @SuppressWarnings("ReferenceEquality") // It only spares a copy.
    public static Value mapShared(Value value, Function<Value.Struct, Value> mapper) {
        if (value instanceof Value.Items list) {
            List<Value> mapped = null;
            for (int i = 0; i < list.items().size(); i++) {
                Value item = mapShared(list.items().get(i), mapper);
                if (item != list.items().get(i)) {
                    mapped = mapped == null ? new ArrayList<>(list.items()) : mapped;
                    mapped.set(i, item);
                }
            }
            return mapped == null ? value : Value.items(mapped);
        }
        if (!(value instanceof Value.Struct struct) || struct.has(OBJECTS)) {
            return value;
        }
        if (struct.has(SHARED)) {
            return mapper.apply(struct);
        }
        Value.Struct.Builder mapped = null;
        for (Map.Entry<String, Value> field : struct.fields().entrySet()) {
            Value part = mapShared(field.getValue(), mapper);
            if (part != field.getValue()) {
                mapped = (mapped == null ? Value.struct().putAll(struct) : mapped).put(field.getKey(), part);
            }
        }
        return mapped == null ? value : mapped.build();
    }

    /** Whether the value only names an object whose own value is elsewhere. */
    public static boolean isShared(Value value) {
        return value instanceof Value.Struct struct && struct.has(SHARED);
    }

    /** The stored form of a reference to a destroyed entity. Its former handle tells such entities apart. */
    public static Value deadEntity(long handle) {
        return NO_ENTITY.with(DEAD, Value.of(HandleBits.text(HandleBits.original(handle))));
    }

    /** Whether the value is {@link #NO_ENTITY} or a {@link #deadEntity}. */
    public static boolean isAbsentEntity(Value value) {
        return value instanceof Value.Struct struct
                && struct.has(ENTITY)
                && struct.get(ENTITY).isNull();
    }

    /** The handle that such a value stands for, which is alive in no world. */
    public static long absentHandle(Value value) {
        return value.asStruct().get(DEAD) instanceof Value.Text former
                ? HandleBits.dead(HandleBits.parse(former.value()))
                : HandleBits.NONE;
    }

    /** Whether writing the value back would lose an object. */
    public static boolean holdsOpaque(Value value) {
        return holds(value, ValueTrees::isOpaque);
    }

    /** How many lists and objects deep a value is; 0 if it is neither. */
    public static int depth(Value value) {
        int below = 0;
        for (Value part : partsOf(value)) {
            below = Math.max(below, depth(part));
        }
        return value instanceof Value.Struct || value instanceof Value.Items ? below + 1 : 0;
    }

    /** The smallest value that has this part at this path, except that a list has the part as its only item. */
    public static Value nested(FieldPath path, Value part) {
        Value whole = part;
        for (int i = path.steps().size() - 1; i >= 0; i--) {
            whole = path.steps().get(i) instanceof FieldPath.Key key
                    ? Value.struct().put(key.name(), whole).build()
                    : Value.items(List.of(whole));
        }
        return whole;
    }

    /** The part at a path; null if there is none. */
    public static @Nullable Value at(Value whole, FieldPath path) {
        Value at = whole;
        for (FieldPath.Step step : path.steps()) {
            if (step instanceof FieldPath.Key key) {
                at = at instanceof Value.Struct struct && struct.has(key.name()) ? struct.get(key.name()) : null;
            } else {
                int position = ((FieldPath.Index) step).position();
                at = at instanceof Value.Items list
                                && position >= 0
                                && position < list.items().size()
                        ? list.items().get(position)
                        : null;
            }
        }
        return at;
    }

    /** The values of an object or the items of a list; none for anything else. */
    public static Collection<Value> partsOf(Value value) {
        return value instanceof Value.Struct struct
                ? struct.fields().values()
                : value instanceof Value.Items list ? list.items() : List.of();
    }

    /** Gives the target of every reference. */
    public static void eachTarget(Value value, Consumer<String> action) {
        if (value instanceof Value.Ref ref) {
            action.accept(ref.target());
        }
        partsOf(value).forEach(part -> eachTarget(part, action));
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
        return one.get(TYPE).equals(other.get(TYPE))
                && one.get(KIND).equals(other.get(KIND))
                && !isWhole(one)
                && !isWhole(other);
    }

    private static boolean isWhole(Value.Struct value) {
        return value.has(ASSET) || value.has(SHARED) || value.has(ENTITY) || value.has(LINK);
    }

    /** A part of a component for a message: {@code Bag.items[2]}. */
    public static String place(String component, FieldPath path) {
        return place(component, path.toString());
    }

    public static String place(String component, String path) {
        return component + (path.isEmpty() || path.startsWith("[") ? "" : ".") + path;
    }

    /** Reads what lies under a key, and names the key in any fault. */
    public static <T extends @Nullable Object> T under(String key, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (ValueException e) {
            throw e.under(FieldPath.root().key(key));
        }
    }

    /** Text, a flag or a number as the value of an {@code Object} field, with its class. Anything else as it is. */
    public static Value tagPlain(Value value) {
        Class<?> type = value instanceof Value.Text ? String.class : value instanceof Value.Bool ? Boolean.class : null;
        if (value instanceof Num) {
            String digits = value.toString();
            type = digits.matches("-?\\d{1,9}") ? Integer.class : digits.matches("-?\\d+") ? Long.class : Double.class;
        }
        return type == null
                ? value
                : Value.struct().put(TYPE, type.getName()).put(BARE, value).build();
    }

    /** Whether the value, or any object in it, passes a test. */
    public static boolean holds(Value value, Predicate<Value.Struct> test) {
        if (value instanceof Value.Struct struct) {
            return test.test(struct) || anyHolds(struct.fields().values(), test);
        }
        return value instanceof Value.Items list && anyHolds(list.items(), test);
    }

    private static boolean anyHolds(Collection<Value> parts, Predicate<Value.Struct> test) {
        for (Value part : parts) {
            if (holds(part, test)) {
                return true;
            }
        }
        return false;
    }

    public static boolean holdsShared(Value value) {
        return holds(value, part -> part.has(SHARED));
    }
}
