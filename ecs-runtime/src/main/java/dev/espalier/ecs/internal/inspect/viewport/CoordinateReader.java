package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.access.layout.StructLayout;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads one number of a component: straight from its fields where it has a class, and through its value otherwise. */
final class CoordinateReader {
    private static final int MAX_KEPT = 64;

    private record Key(TypeDef type, FieldPath path) {}

    private static final ClassValue<Map<Key, CoordinateReader>> WARM = new ClassValue<>() {
        @Override
        protected Map<Key, CoordinateReader> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    private final FieldPath path;
    private final FieldAccessor[] holders;
    private final @Nullable FieldAccessor leaf;

    private CoordinateReader(FieldPath path, List<FieldAccessor> chain) {
        this.path = path;
        holders = chain.subList(0, Math.max(0, chain.size() - 1)).toArray(FieldAccessor[]::new);
        leaf = chain.isEmpty() ? null : chain.get(chain.size() - 1);
    }

    /** The reader for a pool, or null if {@link #warm} must make it first. */
    static @Nullable CoordinateReader find(PoolAccess pool, FieldPath path) {
        Class<?> owner = pool.javaType();
        return owner == null
                ? new CoordinateReader(path, List.of())
                : WARM.get(owner).get(new Key(pool.type(), path));
    }

    /** Makes a class's accessors, which takes milliseconds. Not on the game's thread. */
    static void warm(Registry registry, Class<?> owner, TypeDef type, FieldPath path) {
        CoordinateReader made = new CoordinateReader(path, chain(registry, owner, path));

        Map<Key, CoordinateReader> kept = WARM.get(owner);
        if (kept.size() > MAX_KEPT) {
            kept.clear();
        }
        kept.put(new Key(type, path), made);
    }

    /** The fields along a path, or none if it leads anywhere but through plain fields to a number. */
    private static List<FieldAccessor> chain(Registry registry, Class<?> owner, FieldPath path) {
        List<FieldAccessor> chain = StructLayout.chain(registry, owner, path);
        Class<?> end =
                chain.isEmpty() ? Object.class : chain.get(chain.size() - 1).type();
        return end.isPrimitive() || Number.class.isAssignableFrom(end) ? chain : List.of();
    }

    /** Whether a float holds every number that it reads. */
    boolean isFloat() {
        return leaf != null && leaf.type() == float.class;
    }

    /** Reads the first components' numbers. A direct float field, the usual case, is read in one call for all. */
    void read(PoolAccess pool, long[] entities, Object[] raws, int count, int[] spare, double[] into) {
        if (leaf != null && holders.length == 0 && isFloat()) {
            leaf.getInts(raws, count, spare, 0);
            for (int i = 0; i < count; i++) {
                into[i] = Float.intBitsToFloat(spare[i]);
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            into[i] = read(pool, entities[i], raws[i]);
        }
    }

    /** The number, or NaN if there is none. */
    private double read(PoolAccess pool, long entity, Object raw) {
        if (leaf != null) {
            return fromFields(raw, leaf);
        }
        try {
            return number(raw instanceof Value value ? part(value, path) : pool.read(entity, path), Double.NaN);
        } catch (ValueException e) {
            return Double.NaN;
        }
    }

    private double fromFields(Object raw, FieldAccessor last) {
        Object at = raw;
        for (FieldAccessor holder : holders) {
            at = holder.get(at);
            if (at == null) {
                return Double.NaN;
            }
        }
        return last.type() == long.class ? (double) last.getLong(at) : last.getNumber(at);
    }

    /** An absent field is common in an undeclared type, and an exception for each would be too slow. */
    static Value part(Value whole, FieldPath path) {
        Value at = whole;
        for (FieldPath.Step step : path.steps()) {
            if (!(step instanceof FieldPath.Key key)) {
                return path.get(whole);
            }
            at = at instanceof Value.Struct struct ? struct.get(key.name()) : Value.ofNull();
        }
        return at;
    }

    /** Converts a value to a number, including NaN and the infinities. */
    static double number(Value value, double otherwise) {
        boolean nonFinite = value instanceof Value.Text text
                && (text.value().equals("NaN") || text.value().endsWith("Infinity"));
        try {
            return value instanceof Num || nonFinite ? value.asDouble() : otherwise;
        } catch (ValueException e) {
            return otherwise;
        }
    }
}
