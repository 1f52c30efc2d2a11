package dev.espalier.ecs.internal.query;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.layout.StructLayout;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads a primitive field of a block of components with no value made. Each comes as a <em>key</em>: a long that is
 * ordered as the field is, with -0.0 before 0.0 and NaN last.
 */
final class Primitives {
    private static final int MOST_KEPT = 64;

    private static final Map<Class<?>, Kind> KINDS = Map.of(
            boolean.class, Kind.Scalar.BOOLEAN,
            byte.class, Kind.Scalar.BYTE,
            short.class, Kind.Scalar.SHORT,
            int.class, Kind.Scalar.INT,
            long.class, Kind.Scalar.LONG,
            float.class, Kind.Scalar.FLOAT,
            double.class, Kind.Scalar.DOUBLE);

    private record Place(TypeDef type, FieldPath path) {}

    private static final ClassValue<Map<Place, Optional<Primitives>>> WARM = new ClassValue<>() {
        @Override
        protected Map<Place, Optional<Primitives>> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    private final FieldAccessor[] holders;
    private final FieldAccessor leaf;

    private Primitives(List<FieldAccessor> chain) {
        holders = chain.subList(0, chain.size() - 1).toArray(FieldAccessor[]::new);
        leaf = chain.get(chain.size() - 1);
    }

    /** The reader of a field, or null. Where one could be made, adds the work, which is not for the game's thread. */
    static @Nullable Primitives find(Registry registry, PoolAccess pool, Field field, List<Runnable> warming) {
        Class<?> owner = pool.javaType();
        if (owner == null || !field.rest().isEmpty() || !KINDS.containsValue(field.kind())) {
            return null;
        }
        Place place = new Place(field.type(), field.path());
        Map<Place, Optional<Primitives>> kept = WARM.get(owner);
        Optional<Primitives> known = kept.get(place);
        if (known != null) {
            return known.orElse(null);
        }
        if (pool.size() > 0) {
            // The other thread reads this object while the game may write it, and drops what it read.
            Object sample = pool.raw(pool.next(0));
            warming.add(() -> {
                if (kept.size() > MOST_KEPT) {
                    kept.clear();
                }
                kept.put(place, Optional.ofNullable(make(registry, owner, field, sample)));
            });
        }
        return null;
    }

    /** Null if the path leads anywhere but through plain fields to a primitive. */
    private static @Nullable Primitives make(Registry registry, Class<?> owner, Field field, Object sample) {
        List<FieldAccessor> chain = new ArrayList<>();
        TypeInfo<?> type = registry.type(owner);
        for (FieldPath.Step step : field.path().steps()) {
            if (type == null || !(step instanceof FieldPath.Key key)) {
                return null;
            }
            FieldDef declared = type.def().field(key.name());
            FieldAccessor accessor = StructLayout.accessor(type, key.name());
            if (declared == null || accessor == null) {
                return null;
            }
            chain.add(accessor);
            TypeInfo<?> inner = declared.kind() instanceof Kind.Named named ? registry.find(named.type()) : null;
            type = inner != null && inner.javaType().equals(accessor.type()) ? inner : null;
        }
        if (chain.isEmpty()
                || !field.kind().equals(KINDS.get(chain.get(chain.size() - 1).type()))) {
            return null;
        }
        Primitives made = new Primitives(chain);
        Object holder = made.holderIn(sample);
        if (holder != null) {
            made.keys(new Object[] {holder}, 1, new int[1], new long[1]);
        }
        return made;
    }

    static long key(double number) {
        long bits = Double.doubleToLongBits(number);
        return bits ^ ((bits >> 63) >>> 1);
    }

    /** Puts the keys of some slots into {@link Block#keys}, in order, and gives those of the slots that have one. */
    long read(PoolAccess pool, Block block, long slots) {
        long held = slots & pool.word(block.word());
        int count = 0;
        for (long rest = held; rest != 0; rest &= rest - 1) {
            block.slots[count++] = block.firstSlotOf(rest);
        }
        if (!pool.rawAll(block.slots, 0, count, block.owners)) {
            for (int i = 0; i < count; i++) {
                block.owners[i] = pool.raw(pool.next(block.slots[i]));
            }
        }
        long found = holders.length == 0 ? held : descend(block.owners, held);
        keys(block.owners, Long.bitCount(found), block.bits, block.keys);
        return found;
    }

    /** Replaces each component by the object that has the field, leaves out those with none, and gives the rest. */
    private long descend(Object[] owners, long held) {
        long found = 0;
        int from = 0;
        int to = 0;
        for (long rest = held; rest != 0; rest &= rest - 1) {
            Object holder = holderIn(owners[from++]);
            if (holder != null) {
                owners[to++] = holder;
                found |= Long.lowestOneBit(rest);
            }
        }
        return found;
    }

    private @Nullable Object holderIn(Object component) {
        Object at = component;
        for (int i = 0; i < holders.length && at != null; i++) {
            at = holders[i].get(at);
        }
        return at;
    }

    private void keys(Object[] owners, int count, int[] bits, long[] keys) {
        Class<?> type = leaf.type();
        if (type == long.class) {
            leaf.getLongs(owners, count, keys, 0);
        } else if (type == double.class) {
            leaf.getLongs(owners, count, keys, 0);
            for (int i = 0; i < count; i++) {
                keys[i] = key(Double.longBitsToDouble(keys[i]));
            }
        } else {
            leaf.getInts(owners, count, bits, 0);
            for (int i = 0; i < count; i++) {
                keys[i] = type == float.class ? key(Float.intBitsToFloat(bits[i])) : bits[i];
            }
        }
    }
}
