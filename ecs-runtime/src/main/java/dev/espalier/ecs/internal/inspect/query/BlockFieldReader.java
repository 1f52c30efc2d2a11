package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.access.layout.StructLayout;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads a primitive, enum or text field of a block of components without creating values. A primitive or an enum is
 * read as a <em>key</em>: a long that is ordered as the field is, with -0.0 before 0.0 and NaN last.
 */
final class BlockFieldReader {
    private static final int MAX_KEPT = 64;

    private static final Map<Class<?>, Kind> KINDS = Map.of(
            boolean.class, Kind.Scalar.BOOLEAN,
            byte.class, Kind.Scalar.BYTE,
            short.class, Kind.Scalar.SHORT,
            int.class, Kind.Scalar.INT,
            long.class, Kind.Scalar.LONG,
            float.class, Kind.Scalar.FLOAT,
            double.class, Kind.Scalar.DOUBLE);

    private record Place(TypeDef type, FieldPath path) {}

    private static final ClassValue<Map<Place, Optional<BlockFieldReader>>> WARM = new ClassValue<>() {
        @Override
        protected Map<Place, Optional<BlockFieldReader>> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    private final FieldAccessor[] holders;
    private final FieldAccessor leaf;

    private BlockFieldReader(List<FieldAccessor> chain) {
        holders = chain.subList(0, chain.size() - 1).toArray(FieldAccessor[]::new);
        leaf = chain.get(chain.size() - 1);
    }

    /** Returns a field's reader, or null. If one could be made, adds a task that makes it off the game's thread. */
    static @Nullable BlockFieldReader find(
            Registry registry, PoolAccess pool, QueryField field, List<Runnable> warming) {
        Class<?> owner = pool.javaType();
        if (owner == null || !field.rest().isEmpty() || !(hasKeys(field) || isText(field))) {
            return null;
        }
        Place place = new Place(field.type(), field.path());
        Map<Place, Optional<BlockFieldReader>> kept = WARM.get(owner);
        Optional<BlockFieldReader> known = kept.get(place);
        if (known != null) {
            return known.orElse(null);
        }
        if (pool.size() > 0) {

            warming.add(() -> {
                if (kept.size() > MAX_KEPT) {
                    kept.clear();
                }
                kept.put(place, Optional.ofNullable(make(registry, owner, field)));
            });
        }
        return null;
    }

    static boolean hasKeys(QueryField field) {
        return KINDS.containsValue(field.kind()) || !field.constants().isEmpty();
    }

    static boolean isText(QueryField field) {
        return field.kind() == Kind.Scalar.STRING;
    }

    /** Whether a Java field holds just what the schema says, with no box or codec in between. */
    private static boolean holds(Class<?> type, QueryField field) {
        if (type.isEnum()) {
            return field.constants()
                    .equals(Arrays.stream(type.getEnumConstants())
                            .map(each -> ((Enum<?>) each).name())
                            .toList());
        }
        return type == String.class ? isText(field) : field.kind().equals(KINDS.get(type));
    }

    /** Null if the path leads anywhere but through plain fields to a primitive, an enum or a string. */
    private static @Nullable BlockFieldReader make(Registry registry, Class<?> owner, QueryField field) {
        List<FieldAccessor> chain = StructLayout.chain(registry, owner, field.path());
        if (chain.isEmpty() || !holds(chain.get(chain.size() - 1).type(), field)) {
            return null;
        }
        return new BlockFieldReader(chain);
    }

    static long key(double number) {
        long bits = Double.doubleToLongBits(number);
        return bits ^ ((bits >> 63) >>> 1);
    }

    /** Puts the keys of some slots into {@link SlotBlock#keys}, in order, and returns the slots that have one. */
    long read(PoolAccess pool, SlotBlock block, long slots) {
        if (!leaf.type().isPrimitive()) {
            return ordinals(block, references(pool, block, slots));
        }
        long found = owners(pool, block, slots);
        keys(block.owners, Long.bitCount(found), block.bits, block.keys);
        return found;
    }

    /** Puts the strings or constants of some slots into {@link SlotBlock#references}, and gives the slots that it read. */
    long references(PoolAccess pool, SlotBlock block, long slots) {
        long found = owners(pool, block, slots);
        leaf.getReferences(block.owners, Long.bitCount(found), block.references);
        return found;
    }

    private long owners(PoolAccess pool, SlotBlock block, long slots) {
        long held = slots & pool.word(block.word());
        pool.rawWord(block.word(), held, block.owners);
        return holders.length == 0 ? held : descend(block.owners, held);
    }

    @SuppressWarnings("EnumOrdinal") // The order of declaration is what queries compare.
    private static long ordinals(SlotBlock block, long read) {
        long found = 0;
        int from = 0;
        int to = 0;
        for (long rest = read; rest != 0; rest &= rest - 1) {
            if (block.references[from++] instanceof Enum<?> constant) {
                block.keys[to++] = constant.ordinal();
                found |= Long.lowestOneBit(rest);
            }
        }
        return found;
    }

    /** Replaces each component by the object that has the field, and returns the slots that have such an object. */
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
