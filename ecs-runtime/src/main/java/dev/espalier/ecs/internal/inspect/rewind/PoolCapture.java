package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.access.ComponentCarrier;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.binding.HiddenHandles;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.access.layout.StructLayout;
import dev.espalier.reflect.internal.mapping.ObjectGraph;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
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
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies the components of one type into a table each tick. Creating the first one for a class is slow. */
final class PoolCapture {
    static final Value NOT_RECORDED =
            Value.struct().put(ValueTrees.OPAQUE, "not recorded").build();

    private final TypeDef type;
    private final @Nullable Class<?> javaType;
    private final Registry registry;
    private final @Nullable Fields fields;
    private final EncodedValueCache wholes = new EncodedValueCache();
    private final Set<String> opaqueInUse = new HashSet<>();

    private record Fields(StructLayout layout, TypeModel model, List<Field> all) {}

    /**
     * The components of one tick.
     *
     * @param walked whether all that they hold was scanned
     */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    private record Rows(PoolAccess pool, int[] slots, Object[] owners, boolean walked, ObjectCapture objects) {
        Value encode(Fields of, int field, String name, int cell) {
            return objects.field(of.layout, field, name, pool.next(slots[cell]), owners[cell]);
        }
    }

    /**
     * @param leaf whether it holds nothing that could be shared
     * @param inner set for an object that is nothing but numbers, such as a vector, which then gets a column for each
     */
    private record Field(
            SnapshotColumn column,
            FieldAccessor accessor,
            boolean opaque,
            boolean leaf,
            EncodedValueCache memo,
            Last last,
            @Nullable Fields inner) {}

    /** A field's column at the previous tick. Most are unchanged, and are reused instead of a new array. */
    private static final class Last {
        int[] ints = {};
        int[] spare = {};
        Value[] values = {};
        boolean overridden;

        @SuppressWarnings("ReferenceEquality") // A cached value is the same instance, and equals would cost too much.
        Value[] values(int count, IntFunction<Value> cell) {
            Value[] before = values;
            Value[] cells = before.length == count ? before : new Value[count];
            for (int i = 0; i < count; i++) {
                Value value = cell.apply(i);
                if (value != cells[i]) {
                    cells = cells == before ? before.clone() : cells;
                    cells[i] = value;
                }
            }
            values = cells;
            return cells;
        }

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
        fields = javaType == null || ComponentCarrier.class.isAssignableFrom(javaType)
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

    /** False once the pool's class has become available, or its description has changed. */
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
            SnapshotColumn column = outer.isEmpty()
                    ? new SnapshotColumn(field.name(), "", kind)
                    : new SnapshotColumn(outer, field.name(), kind);
            all.add(new Field(
                    column,
                    accessor,
                    field.kind() instanceof Kind.Opaque,
                    isLeaf(field),
                    new EncodedValueCache(),
                    new Last(),
                    inner(field, accessor)));
        }
        return new Fields(layout, ObjectCapture.modelOf(info), all);
    }

    private boolean isLeaf(FieldDef field) {
        TypeInfo<?> info = field.kind() instanceof Kind.Named named ? registry.find(named.type()) : null;
        TypeDef.Form form = info == null ? null : info.def().form();
        return form == TypeDef.Form.ENUM
                || form == TypeDef.Form.ASSET
                || (field.kind() instanceof Kind.OptionalOf optional ? optional.inner() : field.kind())
                        instanceof Kind.Scalar;
    }

    private @Nullable Fields inner(FieldDef field, FieldAccessor accessor) {
        TypeInfo<?> info = field.kind() instanceof Kind.Named named ? registry.find(named.type()) : null;
        return info == null
                        || info.javaType() != accessor.type()
                        || info.def().fields().isEmpty()
                ? null
                : fieldsOf(info, field.name());
    }

    /** Adds the pool's objects to a tick's scan. The result supplies the table once that scan has ended. */
    Supplier<SnapshotTable> scan(PoolAccess pool, ObjectCapture objects) {
        int[] slots = pool.occupied();
        Object[] owners = new Object[slots.length];
        Fields columns = fields;
        if (columns == null
                || !pool.rawAll(slots, 0, slots.length, owners)
                || !columns.layout.describesAll(owners, owners.length)) {
            for (int cell = 0; cell < slots.length && javaType != null && objects.isExact(); cell++) {
                scanWhole(pool, pool.next(slots[cell]), cell, objects);
            }
            return () -> {
                Value[] values = new Value[slots.length];
                Arrays.setAll(values, cell -> whole(pool, pool.next(slots[cell]), cell, objects));
                return SnapshotTable.of(slots, values);
            };
        }
        Object[] @Nullable [] held = new Object[columns.all.size()][];
        boolean walked = false;
        for (int f = 0; f < held.length; f++) {
            Field field = columns.all.get(f);
            if (field.opaque) {
                noteOpaque(field, owners);
            } else if (!field.accessor.type().isPrimitive()) {
                held[f] = references(field, owners);
                walked |= !field.leaf && !(field.inner != null && holdsOnly(field.inner, held[f]));
            }
        }
        boolean flat = !walked;
        for (int f = 0; f < held.length && !walked; f++) {
            Field field = columns.all.get(f);
            if (field.inner != null) {
                objects.noteVectors(field.last, field.inner.model, slots, Objects.requireNonNull(held[f]));
                flat = false;
            }
        }
        for (int cell = 0; walked && cell < owners.length; cell++) {
            objects.scan(columns.model, owners[cell]);
        }
        Rows rows = new Rows(pool, slots, owners, walked, objects);
        // Nothing of a flat component is shared, so it is read while it is in the cache.
        SnapshotTable early = flat ? read(columns, rows, held) : null;
        return () -> early != null ? early : read(columns, rows, held);
    }

    private void noteOpaque(Field field, Object[] owners) {
        if (!opaqueInUse.contains(field.column.field())
                && Arrays.stream(references(field, owners)).anyMatch(Objects::nonNull)) {
            opaqueInUse.add(field.column.field());
        }
    }

    private static boolean holdsOnly(Fields of, @Nullable Object[] held) {
        for (Object each : held) {
            if (each != null && !of.layout.describes(each)) {
                return false;
            }
        }
        return true;
    }

    private SnapshotTable read(Fields of, Rows rows, Object[] @Nullable [] references) {
        SnapshotTable table = new SnapshotTable(new ArrayList<>(), rows.slots, new ArrayList<>(), new ArrayList<>());
        for (int f = 0; f < of.all.size(); f++) {
            Field field = of.all.get(f);
            Object[] held = references[f];
            if (field.inner != null && held != null && field.inner.layout.describesAll(held, held.length)) {
                for (Field part : field.inner.all) {
                    numbers(part, held, part.accessor.type().isPrimitive() ? null : references(part, held), table);
                }
            } else if (field.column.words() > 0) {
                numbers(field, rows.owners, held, table);
            } else {
                table.columns().add(field.column);
                table.values().add(values(of, f, rows, held));
                continue;
            }
            if (held != null && rows.objects.isExact()) {
                overrides(of, f, rows, held, table);
            }
        }
        return table;
    }

    private static void numbers(Field field, Object[] owners, Object @Nullable [] entities, SnapshotTable into) {
        into.columns().add(field.column);
        if (field.column.words() == 1) {
            into.numbers().add(field.last.ints(field.accessor, owners));
        } else {
            split(wide(field, owners, entities), into);
        }
    }

    /** Adds the values that a field's numbers cannot express: a vector that is shared, and {@code Entity.NONE}. */
    private void overrides(Fields of, int f, Rows rows, Object[] held, SnapshotTable into) {
        Field field = of.all.get(f);
        ObjectGraph graph = rows.objects.graph();
        boolean mayBeShared = field.inner != null
                && (rows.walked ? graph.hasShared() : rows.objects.sharesVectors(field.inner.model.type()));
        List<Field> entities = field.inner == null
                ? List.of()
                : field.inner.all.stream()
                        .filter(part -> part.column.kind() == Kind.Scalar.ENTITY)
                        .toList();
        IntPredicate needsValue = cell -> field.inner == null
                ? isNone(held[cell])
                : (mayBeShared && graph.isShared(held[cell])) || holdsNone(entities, held[cell]);
        if (field.inner == null || mayBeShared || !entities.isEmpty()) {
            for (int cell = 0; cell < held.length && !field.last.overridden; cell++) {
                field.last.overridden = needsValue.test(cell);
            }
        }
        // The column is kept once it exists, since a change of columns would store the whole table again.
        if (field.last.overridden) {
            String name = type.shortName() + "." + field.column.field();
            into.columns().add(SnapshotColumn.override(field.column.field()));
            into.values()
                    .add(field.last.values(
                            held.length,
                            cell -> !needsValue.test(cell)
                                    ? Value.ofNull()
                                    : field.inner == null ? ValueTrees.NO_ENTITY : rows.encode(of, f, name, cell)));
        }
    }

    private static boolean isNone(@Nullable Object reference) {
        return reference instanceof Entity entity && entity.bits() == HandleBits.NONE;
    }

    private static boolean holdsNone(List<Field> references, Object owner) {
        for (int i = 0; i < references.size(); i++) {
            if (isNone(references.get(i).accessor.get(owner))) {
                return true;
            }
        }
        return false;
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
            cells[i] = entities[i] instanceof Entity entity ? entity.bits() : HandleBits.NONE;
        }
        return cells;
    }

    private static void split(long[] cells, SnapshotTable into) {
        int[] low = new int[cells.length];
        int[] high = new int[cells.length];
        for (int i = 0; i < cells.length; i++) {
            low[i] = (int) cells[i];
            high[i] = (int) (cells[i] >>> Integer.SIZE);
        }
        into.numbers().add(low);
        into.numbers().add(high);
    }

    private Value[] values(Fields of, int f, Rows rows, Object @Nullable [] held) {
        Field field = of.all.get(f);
        String name = type.shortName() + "." + field.column.field();
        return field.last.values(rows.owners.length, cell -> {
            Object object = held == null ? null : held[cell];
            boolean remembers = held != null
                    && EncodedValueCache.canRemember(object)
                    && !(object instanceof Cells && rows.objects.graph().isShared(object));
            Value value = field.opaque ? NOT_RECORDED : remembers ? field.memo.find(cell, object) : null;
            if (value == null) {
                value = rows.encode(of, f, name, cell);
                if (remembers) {
                    field.memo.remember(cell, object, value);
                }
            }
            return value;
        });
    }

    private void scanWhole(PoolAccess pool, long entity, int cell, ObjectCapture objects) {
        Object raw = pool.raw(entity);
        if (!(raw instanceof ComponentCarrier carrier)) {
            objects.scan(pool, raw);
        } else if (wholes.find(cell, carrier.carried()) == null) {
            objects.scanUnloaded(entity, carrier);
        }
    }

    @SuppressWarnings("ReferenceEquality") // A value that names no shared object is given back as it is.
    private Value whole(PoolAccess pool, long entity, int cell, ObjectCapture objects) {
        Object raw = pool.raw(entity);
        if (!(raw instanceof ComponentCarrier carrier)) {
            return valueOf(pool, entity, raw, pool.extras(entity), objects);
        }
        // Only through a shared object can anything reach the components of an unloaded entity. Without one they are
        // as they were while the list is the same.
        boolean reached = objects.reachesUnloaded(entity);
        Value known = wholes.find(cell, carrier.carried());
        if (known != null && !reached) {
            return known;
        }
        Value.Struct.Builder held = Value.struct();
        carrier.carried()
                .forEach(one ->
                        held.put(one.type().name(), valueOf(one.pool(), entity, one.raw(), one.extras(), objects)));
        Value mark = Value.struct().put(TickSnapshot.HELD, held.build()).build();
        boolean settled = !reached && ValueTrees.mapShared(mark, reference -> Value.ofNull()) == mark;
        return wholes.remember(cell, settled ? carrier.carried() : null, mark);
    }

    private Value valueOf(
            PoolAccess pool, long entity, Object raw, Value.@Nullable Struct extras, ObjectCapture objects) {
        Class<?> stored = pool.javaType();
        if (stored == null) {
            return ExtraFields.merge((Value) raw, extras);
        }
        TypeInfo<?> info = registry.type(stored);
        Value value =
                objects.hidesHandles(pool) ? HiddenHandles.expose(info, raw) : objects.component(info, entity, raw);
        for (FieldDef field : info.def().fields()) {
            if (field.kind() instanceof Kind.Opaque && value instanceof Value.Struct whole && whole.has(field.name())) {
                if (!whole.get(field.name()).isNull()) {
                    opaqueInUse.add(field.name());
                }
                value = whole.with(field.name(), NOT_RECORDED);
            }
        }
        return ExtraFields.merge(value, extras);
    }
}
