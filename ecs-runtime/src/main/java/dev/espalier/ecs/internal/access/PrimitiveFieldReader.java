package dev.espalier.ecs.internal.access;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.access.layout.StructLayout;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads a primitive, an enum or a string at a field path of a pool, up to 64 components at a time and with no allocation.
 * A primitive or an enum is read as a <em>key</em>: a long that is ordered as the field is, with -0.0 before 0.0 and NaN
 * last. What was read stays in the reader until its next read. Use it on the world's thread.
 */
public final class PrimitiveFieldReader {
    private static final Map<Class<?>, Kind> KINDS = Map.of(
            boolean.class, Kind.Scalar.BOOLEAN,
            byte.class, Kind.Scalar.BYTE,
            short.class, Kind.Scalar.SHORT,
            int.class, Kind.Scalar.INT,
            long.class, Kind.Scalar.LONG,
            float.class, Kind.Scalar.FLOAT,
            double.class, Kind.Scalar.DOUBLE,
            String.class, Kind.Scalar.STRING);

    private final PoolAccess pool;
    private final FieldAccessor[] chain;
    private final Class<?> type;
    private final @Nullable IntFunction<Object> column;
    private final Object[] objects = new Object[Long.SIZE];
    private final long[] keys = new long[Long.SIZE];

    private PrimitiveFieldReader(PoolAccess pool, List<FieldAccessor> fields) {
        this.pool = pool;
        chain = fields.toArray(new FieldAccessor[0]);
        type = chain[chain.length - 1].type();
        column = pool.column(chain[0].name());
    }

    /** Returns null unless the path leads through the plain fields of classes and records to such a field. */
    public static @Nullable PrimitiveFieldReader of(Registry registry, PoolAccess pool, FieldPath path) {
        Class<?> owner = pool.javaType();
        List<FieldAccessor> fields = owner == null ? List.of() : fieldsAlong(registry, registry.type(owner), path);
        Class<?> type = fields.isEmpty() ? null : fields.get(fields.size() - 1).type();
        // Listing an enum's constants initialises it, which the game may not have done while the pool is empty.
        boolean readable = type != null && (!type.isEnum() || (pool.size() > 0 && isListedByOrdinal(registry, type)));
        return readable ? new PrimitiveFieldReader(pool, fields) : null;
    }

    /** The schema lists constants in the order of their fields, which an obfuscator may have changed. */
    private static boolean isListedByOrdinal(Registry registry, Class<?> type) {
        return Arrays.stream(type.getEnumConstants())
                .map(constant -> ((Enum<?>) constant).name())
                .toList()
                .equals(registry.type(type).def().constants());
    }

    /** Makes the accessors that {@link #of} will need, which takes milliseconds the first time. Any thread. */
    public static void prepare(Registry registry, String component, FieldPath path) {
        var unused = fieldsAlong(registry, registry.find(component), path);
    }

    private static List<FieldAccessor> fieldsAlong(Registry registry, @Nullable TypeInfo<?> component, FieldPath path) {
        List<FieldAccessor> fields = new ArrayList<>();
        TypeInfo<?> owner = component;
        boolean readable = false;
        for (FieldPath.Step step : path.steps()) {
            if (owner == null || !(step instanceof FieldPath.Key key)) {
                return List.of();
            }
            FieldDef declared = owner.def().field(key.name());
            FieldAccessor field = StructLayout.accessor(owner, key.name());
            if (declared == null || field == null) {
                return List.of();
            }
            fields.add(field);
            // The Java field must hold just what the schema says, with no box, codec or entity id in between.
            TypeInfo<?> inner = declared.kind() instanceof Kind.Named named ? registry.find(named.type()) : null;
            owner = inner != null && inner.javaType() == field.type() ? inner : null;
            readable = owner == null
                    ? declared.kind() == KINDS.get(field.type())
                    : owner.def().form() == TypeDef.Form.ENUM;
        }
        return readable ? fields : List.of();
    }

    /** The key of a float or a double. */
    public static long key(double number) {
        return flipNegative(Double.doubleToLongBits(number));
    }

    /** Reverses the order of the negative numbers. It is its own inverse. */
    private static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    /** The field's declared class. */
    public Class<?> type() {
        return type;
    }

    /** Reads the component of an entity that has one. Returns false if its path meets a null. */
    public boolean read(long entity) {
        if (column != null) {
            return read(HandleBits.index(entity) / Long.SIZE, 1L << HandleBits.index(entity)) != 0;
        }
        objects[0] = pool.raw(entity);
        return follow(0, 1) != 0;
    }

    /** Reads some of the slots in a {@link PoolAccess#word}, and returns those whose path meets no null. */
    public long read(int word, long slots) {
        if (column == null || slots == 0) {
            pool.rawWord(word, slots, objects);
            return follow(0, slots);
        }
        Object page = column.apply(word * Long.SIZE);
        int first = word * Long.SIZE % Array.getLength(page);
        int count = 0;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            int at = first + Long.numberOfTrailingZeros(rest);
            if (page instanceof Object[] references) {
                objects[count++] = references[at];
            } else {
                keys[count++] = keyIn(page, at);
            }
        }
        return page instanceof Object[] ? follow(1, withoutNulls(slots)) : slots;
    }

    private static long keyIn(Object page, int at) {
        if (page instanceof float[] floats) {
            return key(floats[at]);
        }
        if (page instanceof double[] doubles) {
            return key(doubles[at]);
        }
        if (page instanceof boolean[] flags) {
            return flags[at] ? 1 : 0;
        }
        if (page instanceof int[] ints) {
            return ints[at];
        }
        return page instanceof long[] longs
                ? longs[at]
                : page instanceof short[] shorts ? shorts[at] : ((byte[]) page)[at];
    }

    /** Takes the objects down the chain from one of its fields, and returns the slots that reach its end. */
    @SuppressWarnings("EnumOrdinal") // The order of declaration is what queries compare.
    private long follow(int from, long slots) {
        long found = slots;
        int references = type.isPrimitive() ? chain.length - 1 : chain.length;
        for (int i = from; i < references; i++) {
            chain[i].getReferences(objects, Long.bitCount(found), objects);
            found = withoutNulls(found);
        }
        int count = Long.bitCount(found);
        if (type.isPrimitive()) {
            chain[references].getLongs(objects, count, keys, 0);
        }
        if (type == float.class) {
            for (int i = 0; i < count; i++) {
                keys[i] = key(Float.intBitsToFloat((int) keys[i]));
            }
        } else if (type == double.class) {
            for (int i = 0; i < count; i++) {
                keys[i] = key(Double.longBitsToDouble(keys[i]));
            }
        } else if (!type.isPrimitive() && type != String.class) {
            for (int i = 0; i < count; i++) {
                keys[i] = ((Enum<?>) objects[i]).ordinal();
            }
        }
        return found;
    }

    private long withoutNulls(long slots) {
        long found = 0;
        int from = 0;
        int to = 0;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            Object object = objects[from++];
            if (object != null) {
                objects[to++] = object;
                found |= Long.lowestOneBit(rest);
            }
        }
        return found;
    }

    /** The keys of the slots that the last read returned, lowest slot first. A string has none. */
    public long[] keys() {
        return keys;
    }

    /** The value of one of the slots that the last read returned, counted from the lowest. */
    public Value valueAt(int index) {
        if (type.isPrimitive()) {
            return valueOf(keys[index]);
        }
        return Value.of(objects[index] instanceof Enum<?> constant ? constant.name() : (String) objects[index]);
    }

    /** The value that a key of a primitive field stands for. */
    public Value valueOf(long key) {
        if (type == float.class) {
            return Value.of((float) numberOf(key));
        }
        return type == double.class
                ? Value.of(numberOf(key))
                : type == boolean.class ? Value.of(key != 0) : Value.of(key);
    }

    /** The number that a key of a numeric field stands for. */
    public double numberOf(long key) {
        return type == float.class || type == double.class ? Double.longBitsToDouble(flipNegative(key)) : (double) key;
    }
}
