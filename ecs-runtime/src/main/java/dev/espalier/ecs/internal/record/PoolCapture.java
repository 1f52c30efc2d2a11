package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.access.Carrier;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.binding.Extras;
import dev.espalier.ecs.internal.binding.HiddenHandles;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.layout.StructLayout;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Copies the components of one type into a sheet, tick after tick. Making one is slow the first time for a class. */
final class PoolCapture {
    static final Value NOT_RECORDED =
            Value.struct().put(Trees.OPAQUE, "not recorded").build();

    private final TypeDef type;
    private final @Nullable Class<?> javaType;
    private final Registry registry;
    private final @Nullable Fields fields;
    private final Memo wholes = new Memo();
    private final Set<String> opaqueInUse = new HashSet<>();

    private record Fields(StructLayout layout, List<Field> all) {}

    /** @param inner set for an object that is nothing but numbers, such as a vector, which then gets a lane for each */
    private record Field(
            Lane lane,
            FieldAccessor accessor,
            boolean opaque,
            Memo memo,
            Last last,
            @Nullable Fields inner) {}

    /** A field's column at the tick before. Most have not changed, and are handed on in place of a new array. */
    private static final class Last {
        int[] ints = {};
        int[] spare = {};
        Value[] values = {};

        int[] ints(FieldAccessor field, Object[] owners) {
            int[] cells = spare.length == owners.length ? spare : new int[owners.length];
            field.getInts(owners, owners.length, cells, 0);
            boolean same = Arrays.equals(cells, ints);
            spare = same ? cells : new int[0];
            ints = same ? ints : cells;
            return ints;
        }
    }

    PoolCapture(Registry registry, TypeDef type, @Nullable Class<?> javaType) {
        this.type = type;
        this.javaType = javaType;
        this.registry = registry;
        fields = javaType == null || Carrier.class.isAssignableFrom(javaType)
                ? null
                : fieldsOf(registry.type(javaType), "");
    }

    TypeDef type() {
        return type;
    }

    /** The opaque fields that have held an object in some component. A snapshot does not say in which. */
    Set<String> opaqueInUse() {
        return opaqueInUse;
    }

    /** False once the pool's class has turned up, or its description has changed. */
    boolean isFor(PoolAccess pool) {
        return pool.javaType() == javaType && pool.type().equals(type);
    }

    private @Nullable Fields fieldsOf(TypeInfo<?> info, String outer) {
        StructLayout layout = HiddenHandles.occurIn(info) ? null : StructLayout.of(info);
        if (layout == null) {
            return null;
        }
        List<Field> all = new ArrayList<>();
        for (FieldDef field : info.def().fields()) {
            FieldAccessor accessor = layout.accessor(all.size());
            boolean plain = accessor.type().isPrimitive() || accessor.type() == Entity.class;
            Kind.Scalar kind = plain && field.kind() instanceof Kind.Scalar scalar ? scalar : Kind.Scalar.ANY;
            if (!outer.isEmpty() && kind == Kind.Scalar.ANY) {
                return null;
            }
            Lane lane = outer.isEmpty() ? new Lane(field.name(), "", kind) : new Lane(outer, field.name(), kind);
            all.add(new Field(
                    lane,
                    accessor,
                    field.kind() instanceof Kind.Opaque,
                    new Memo(),
                    new Last(),
                    inner(field, accessor)));
        }
        return new Fields(layout, all);
    }

    private @Nullable Fields inner(FieldDef field, FieldAccessor accessor) {
        TypeInfo<?> info = field.kind() instanceof Kind.Named named ? registry.find(named.type()) : null;
        return info == null
                        || info.javaType() != accessor.type()
                        || info.def().fields().isEmpty()
                ? null
                : fieldsOf(info, field.name());
    }

    Sheet read(PoolAccess pool) {
        int[] slots = pool.occupied();
        Object[] owners = new Object[slots.length];
        if (fields != null && pool.rawAll(slots, 0, slots.length, owners) && describesAll(fields, owners)) {
            Sheet sheet = new Sheet(new ArrayList<>(), slots, new ArrayList<>(), new ArrayList<>());
            read(fields, owners, sheet);
            for (Field field : fields.all) {
                if (field.opaque
                        && !opaqueInUse.contains(field.lane.field())
                        && Arrays.stream(references(field, owners)).anyMatch(Objects::nonNull)) {
                    opaqueInUse.add(field.lane.field());
                }
            }
            return sheet;
        }
        Value[] values = new Value[slots.length];
        Arrays.setAll(values, cell -> whole(pool, pool.next(slots[cell]), cell));
        return Sheet.of(slots, values);
    }

    private static boolean describesAll(Fields of, @Nullable Object[] owners) {
        for (Object owner : owners) {
            if (owner == null || !of.layout.describes(owner)) {
                return false;
            }
        }
        return true;
    }

    private static void read(Fields of, Object[] owners, Sheet into) {
        for (int f = 0; f < of.all.size(); f++) {
            Field field = of.all.get(f);
            Object[] held = field.opaque || field.accessor.type().isPrimitive() ? null : references(field, owners);
            if (field.inner != null && held != null && describesAll(field.inner, held)) {
                read(field.inner, held, into);
                continue;
            }
            into.lanes().add(field.lane);
            if (field.lane.words() == 0) {
                into.values().add(values(of, f, owners, held));
            } else if (field.lane.words() == 1) {
                into.numbers().add(field.last.ints(field.accessor, owners));
            } else {
                split(wide(field, owners, held), into);
            }
        }
    }

    private static Object[] references(Field field, Object[] owners) {
        Object[] held = new Object[owners.length];
        field.accessor.getReferences(owners, owners.length, held);
        return held;
    }

    private static long[] wide(Field field, Object[] owners, Object @Nullable [] entities) {
        long[] cells = new long[owners.length];
        if (entities == null) {
            field.accessor.getLongs(owners, owners.length, cells, 0);
        }
        for (int i = 0; entities != null && i < cells.length; i++) {
            cells[i] = entities[i] instanceof Entity entity ? entity.bits() : Handles.NONE;
        }
        return cells;
    }

    private static void split(long[] cells, Sheet into) {
        int[] low = new int[cells.length];
        int[] high = new int[cells.length];
        for (int i = 0; i < cells.length; i++) {
            low[i] = (int) cells[i];
            high[i] = (int) (cells[i] >>> Integer.SIZE);
        }
        into.numbers().add(low);
        into.numbers().add(high);
    }

    @SuppressWarnings("ReferenceEquality") // A remembered value is the very one, and comparing others costs too much.
    private static Value[] values(Fields of, int f, Object[] owners, Object @Nullable [] held) {
        Field field = of.all.get(f);
        Value[] before = field.last.values;
        Value[] cells = before.length == owners.length ? before : new Value[owners.length];
        for (int i = 0; i < cells.length; i++) {
            Value value = field.opaque ? NOT_RECORDED : held == null ? null : field.memo.find(i, held[i]);
            if (value == null) {
                value = of.layout.encode(f, owners[i]);
                if (held != null && Memo.canRemember(held[i])) {
                    field.memo.remember(i, held[i], value);
                }
            }
            if (value != cells[i]) {
                cells = cells == before ? before.clone() : cells;
                cells[i] = value;
            }
        }
        field.last.values = cells;
        return cells;
    }

    private Value whole(PoolAccess pool, long entity, int cell) {
        Object raw = pool.raw(entity);
        if (!(raw instanceof Carrier carrier)) {
            return valueOf(pool, raw, pool.extras(entity));
        }
        // Nothing reaches the components of an unloaded entity, so they are as they were while the list is the same.
        Value known = wholes.find(cell, carrier.carried());
        if (known != null) {
            return known;
        }
        Value.Struct.Builder held = Value.struct();
        carrier.carried().forEach(one -> held.put(one.type().name(), valueOf(one.pool(), one.raw(), one.extras())));
        return wholes.remember(
                cell,
                carrier.carried(),
                Value.struct().put(Snapshot.HELD, held.build()).build());
    }

    private Value valueOf(PoolAccess pool, Object raw, Value.@Nullable Struct extras) {
        Class<?> stored = pool.javaType();
        return Extras.merge(stored == null ? (Value) raw : valueOf(registry.type(stored), raw), extras);
    }

    private <T> Value valueOf(TypeInfo<T> info, Object raw) {
        Value value = HiddenHandles.occurIn(info)
                ? HiddenHandles.reveal(info, raw)
                : info.toValue(info.javaType().cast(raw));
        for (FieldDef field : info.def().fields()) {
            if (field.kind() instanceof Kind.Opaque && value instanceof Value.Struct whole && whole.has(field.name())) {
                if (!whole.get(field.name()).isNull()) {
                    opaqueInUse.add(field.name());
                }
                value = whole.with(field.name(), NOT_RECORDED);
            }
        }
        return value;
    }
}
