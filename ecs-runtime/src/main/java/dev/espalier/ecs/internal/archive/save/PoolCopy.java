package dev.espalier.ecs.internal.archive.save;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.access.ComponentCarrier;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.ArchiveColumn;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.archive.model.HandleIndex;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.access.layout.StructLayout;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One pool's components, copied on the world's thread so that they share nothing mutable with it. References are still
 * handles: in a column of longs, or as text in values.
 *
 * @param hasClass whether the components were objects, so that an opaque marker means that data was left out
 * @param slots by cell, the entity's slot
 * @param fields a column for each field; null if {@code values} holds whole components
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
record PoolCopy(
        TypeDef type,
        @Nullable String globalName,
        boolean hasClass,
        int[] slots,
        boolean sorted,
        @Nullable List<ArchiveColumn> fields,
        Value[] values) {

    /** Few enough components to stay in the cache while each of their fields is read in turn. */
    private static final int BATCH = 1024;

    /** In a column of references, {@code Entity.NONE}, which is not null. No entity has this handle. */
    static final long NO_ENTITY = -1;

    static PoolCopy ofGlobal(ComponentEncoder encoder, PoolAccess pool) {
        Value value = encoder.component(
                pool, WorldAccess.GLOBALS, pool.raw(WorldAccess.GLOBALS), pool.extras(WorldAccess.GLOBALS));
        return new PoolCopy(
                pool.type(),
                pool.globalName(),
                pool.javaType() != null,
                new int[] {ComponentTable.GLOBAL},
                false,
                null,
                new Value[] {value});
    }

    boolean isGlobal() {
        return slots.length == 1 && slots[0] == ComponentTable.GLOBAL;
    }

    /** @param chosen the entities that are saved, in order of slot; null for all */
    static PoolCopy of(WorldAccess world, ComponentEncoder encoder, PoolAccess pool, long @Nullable [] chosen) {
        long[] order = pool.order();
        int[] slots = order == null && chosen == null ? pool.occupied() : slotsOf(members(pool, order, chosen));
        Class<?> javaType = pool.javaType();
        StructLayout layout = javaType == null || slots.length == 0 || encoder.hidesHandles(pool)
                ? null
                : StructLayout.of(world.registry().type(javaType));
        List<ArchiveColumn> fields = layout == null ? null : columns(encoder, pool, layout, slots);
        return fields == null
                ? whole(encoder, pool, entitiesIn(pool, slots), order != null, Map.of())
                : new PoolCopy(pool.type(), null, true, slots, order != null, fields, new Value[0]);
    }

    private static int[] slotsOf(long[] entities) {
        return Arrays.stream(entities).mapToInt(HandleBits::index).toArray();
    }

    private static long[] entitiesIn(PoolAccess pool, int[] slots) {
        return Arrays.stream(slots).mapToLong(pool::next).toArray();
    }

    /** A pool together with the components of its type that unloaded entities hold. */
    static PoolCopy withUnloaded(
            ComponentEncoder encoder,
            PoolAccess pool,
            long @Nullable [] chosen,
            Map<Long, ComponentCarrier.Carried> unloaded) {
        long[] order = pool.order();
        long[] entities = LongStream.concat(
                        Arrays.stream(members(pool, order, chosen)),
                        unloaded.keySet().stream().mapToLong(Long::longValue).filter(entity -> !pool.has(entity)))
                .toArray();
        entities = order == null ? HandleIndex.bySlot(entities) : entities;
        return whole(encoder, pool, entities, order != null, unloaded);
    }

    /** One component. A reference in a column of its own is the handle's number. */
    Value value(int cell) {
        return new ComponentTable(type, null, new int[0], false, fields, fields == null ? values : null).value(cell);
    }

    private static long[] members(PoolAccess pool, long @Nullable [] order, long @Nullable [] chosen) {
        if (chosen != null) {
            if (order == null) {
                return Arrays.stream(chosen).filter(pool::has).toArray();
            }
            HandleIndex index = new HandleIndex(chosen);
            return Arrays.stream(order)
                    .filter(entity -> index.link(entity) != 0)
                    .toArray();
        }
        return order != null ? order : entitiesIn(pool, pool.occupied());
    }

    private static PoolCopy whole(
            ComponentEncoder encoder,
            PoolAccess pool,
            long[] entities,
            boolean sorted,
            Map<Long, ComponentCarrier.Carried> unloaded) {
        encoder.addSubclasses(pool);
        int[] slots = slotsOf(entities);
        Value[] values = new Value[entities.length];
        for (int cell : encoder.inFileOrder(slots)) {
            long entity = entities[cell];
            ComponentCarrier.Carried held = unloaded.isEmpty() || pool.has(entity) ? null : unloaded.get(entity);
            values[cell] = held == null
                    ? encoder.component(pool, entity, pool.raw(entity), pool.extras(entity))
                    : encoder.component(pool, entity, held.raw(), held.extras());
        }
        return new PoolCopy(pool.type(), null, pool.javaType() != null, slots, sorted, null, values);
    }

    /** Returns null if some component holds more than its class's fields. */
    private static @Nullable List<ArchiveColumn> columns(
            ComponentEncoder encoder, PoolAccess pool, StructLayout layout, int[] slots) {
        boolean flat = !encoder.canShare(pool);
        List<ArchiveColumn> columns = new ArrayList<>();
        List<FieldAccessor> accessors = layout.accessors();
        for (int f = 0; f < layout.size(); f++) {
            columns.add(
                    empty(pool.type().fields().get(f).kind(), accessors.get(f).type(), slots.length));
        }
        Object[] batch = new Object[Math.min(BATCH, slots.length)];
        @Nullable Object[] references = new Object[batch.length];
        for (int from = 0; from < slots.length; from += BATCH) {
            int count = Math.min(BATCH, slots.length - from);
            if (!pool.rawAll(slots, from, count, batch) || !layout.describesAll(batch, count)) {
                return null;
            }
            for (int f = 0; f < columns.size(); f++) {
                ArchiveColumn column = columns.get(f);
                FieldAccessor field = accessors.get(f);
                if (column instanceof ArchiveColumn.Ints ints) {
                    field.getInts(batch, count, ints.cells(), from);
                } else if (column instanceof ArchiveColumn.Longs handles && handles.kind() == Kind.Scalar.ENTITY) {
                    field.getReferences(batch, count, references);
                    unbox(references, count, handles.cells(), from);
                } else if (column instanceof ArchiveColumn.Longs longs) {
                    field.getLongs(batch, count, longs.cells(), from);
                } else if (flat) {
                    for (int i = 0; i < count; i++) {
                        ((ArchiveColumn.Values) column).cells()[from + i] = encode(layout, f, field, batch[i]);
                    }
                }
            }
        }
        if (!flat) {
            fillValues(encoder, pool, layout, slots, columns);
        }
        return columns;
    }

    private static void fillValues(
            ComponentEncoder encoder, PoolAccess pool, StructLayout layout, int[] slots, List<ArchiveColumn> columns) {
        TypeDef type = pool.type();
        List<String> names = type.fields().stream()
                .map(field -> type.shortName() + "." + field.name())
                .toList();
        for (int cell : encoder.inFileOrder(slots)) {
            long entity = pool.next(slots[cell]);
            Object component = pool.raw(entity);
            for (int f = 0; f < columns.size(); f++) {
                if (columns.get(f) instanceof ArchiveColumn.Values values) {
                    values.cells()[cell] = encoder.field(layout, f, names.get(f), entity, component);
                }
            }
        }
    }

    private static ArchiveColumn empty(Kind kind, Class<?> stored, int size) {
        if (!(kind instanceof Kind.Scalar scalar) || !(stored.isPrimitive() || stored == Entity.class)) {
            return new ArchiveColumn.Values(new Value[size]);
        }
        return scalar == Kind.Scalar.ENTITY || ArchiveColumn.width(scalar) == Long.BYTES
                ? new ArchiveColumn.Longs(scalar, new long[size])
                : new ArchiveColumn.Ints(scalar, new int[size]);
    }

    private static Value encode(StructLayout layout, int field, FieldAccessor accessor, Object owner) {
        return accessor.type() == String.class ? Value.of((String) accessor.get(owner)) : layout.encode(field, owner);
    }

    /** Each handle is a separate heap object. A loop that only unboxes them lets their cache misses overlap. */
    private static void unbox(@Nullable Object[] references, int count, long[] handles, int from) {
        for (int i = 0; i < count; i++) {
            long bits = references[i] instanceof Entity entity ? entity.bits() : HandleBits.NONE;
            handles[from + i] = bits == HandleBits.NONE && references[i] != null ? NO_ENTITY : bits;
        }
    }
}
