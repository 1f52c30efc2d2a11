package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.ecs.internal.core.binding.ClassBinding;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.binding.HiddenHandles;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.access.layout.StructLayout;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Loads one table into one pool. It builds every component and relinks its references before it stores any. */
final class PoolLoader {

    /** Few enough components to stay in the cache while each of their fields is written in turn. */
    private static final int BATCH = 1024;

    private final ComponentTable table;
    private final PoolAccess pool;
    private final TypeDef type;
    private final Kind kind;
    private final Schema schema;
    private final ReferenceRelinker relinker;
    private final TypeMatcher matcher;
    private final NestedUpgrades nested;
    private final SharedObjectLoader shared;

    /** One long array would start in the old generation, and every store into it would cost a write barrier. */
    private final Object[][] batches;

    private final Map<Integer, Value.Struct> extras = new HashMap<>();
    private boolean complete = true;

    PoolLoader(
            ComponentTable table,
            PoolAccess pool,
            Schema schema,
            ReferenceRelinker relinker,
            TypeMatcher matcher,
            NestedUpgrades nested,
            SharedObjectLoader shared) {
        this.shared = shared;
        this.nested = nested;
        this.table = table;
        this.pool = pool;
        this.type = pool.type();
        this.kind = new Kind.Named(type.name());
        this.schema = schema;
        this.relinker = relinker;
        this.matcher = matcher;
        this.batches = new Object[(table.size() + BATCH - 1) / BATCH][];
        Arrays.setAll(batches, b -> new Object[Math.min(BATCH, table.size() - b * BATCH)]);
    }

    PoolAccess pool() {
        return pool;
    }

    /**
     * Builds every component and reports each mismatched value. A value pool keeps such values; a class cannot, and
     * then this returns false.
     */
    boolean build(WorldAccess world, SceneColumnCache cuts) {
        Class<?> javaType = pool.javaType();
        TypeInfo<?> info = javaType == null ? null : world.registry().type(javaType);
        relinker.at(0);
        TableMigrator drift;
        try {
            drift = matcher.drift(table.type(), type, relinker);
        } catch (ValueException e) {
            return refuse(e);
        }
        drift.checkTypes();
        if (info == null && matcher.isStrict()) {
            relinker.error(FieldPath.root(), "no registered class has this name, and this load is strict");
        }
        if (drift.needsGameMigration()
                || (info != null
                        && !drift.touchesValues()
                        && !NestedUpgrades.appliesTo(type)
                        && buildFromColumns(StructLayout.of(info), cuts))) {
            return true;
        }
        for (int cell = 0; cell < table.size(); cell++) {
            relinker.again(cell);
            try {
                Value stored = table.value(cell);
                Value migrated = drift.migrate(stored);
                if (drift.runsMigrations()) {
                    nested.remember(table, cell, stored, migrated);
                }
                Value value = relinker.component(type, nested.apply(type, migrated, relinker));
                batches[cell / BATCH][cell % BATCH] =
                        info == null ? conform(drift, value, new ArrayList<>()) : decode(info, drift, cell, value);
                if (extras.containsKey(cell)) {
                    drift.listKept(value);
                }
            } catch (ValueException e) {
                refuse(e);
            }
        }
        return complete;
    }

    private boolean refuse(ValueException cause) {
        relinker.error(cause.path(), cause.problem());
        complete = false;
        return false;
    }

    private boolean buildFromColumns(@Nullable StructLayout layout, SceneColumnCache cuts) {
        ColumnFiller filler =
                layout == null ? null : ColumnFiller.of(cuts.of(table, type), type, layout, relinker, shared.decoder());
        try {
            for (int b = 0; filler != null && b < batches.length; b++) {
                filler.fill(batches[b], b * BATCH);
            }
            return filler != null;
        } catch (RuntimeException | AssertionError misfit) {
            // The slow path hits the same error, and can report its location and continue.
            return false;
        }
    }

    private Value conform(TableMigrator drift, Value value, List<ValueException> misfits) {
        if (type.form() == TypeDef.Form.UNTYPED) {
            return value;
        }
        if (value.isNull() && type.form() != TypeDef.Form.VALUE) {
            misfits.add(ValueException.expected("a " + type.shortName(), value));
        }
        Value conformed = schema.conform(kind, drift.checkRenames(value, misfits::add), misfits::add);
        misfits.forEach(misfit -> relinker.error(misfit.path(), misfit.problem()));
        return conformed;
    }

    private ExtraFields split(Value conformed) {
        return ExtraFields.split(schema, kind, conformed);
    }

    private Object decode(TypeInfo<?> info, TableMigrator drift, int cell, Value value) {
        try {
            return ClassBinding.decode(info, value, shared.decoder());
        } catch (ValueException drifted) {
            return decodeDrifted(info, drift, cell, value);
        }
    }

    /** The slow path, for a value that has fields which the class lacks, or that does not fit. */
    private Object decodeDrifted(TypeInfo<?> info, TableMigrator drift, int cell, Value value) {
        List<ValueException> misfits = new ArrayList<>();
        ExtraFields parts = split(conform(drift, value, misfits));
        try {
            if (misfits.isEmpty()) {
                Object component = ClassBinding.decode(info, parts.knownIn(type, value), shared.decoder());
                Value.Struct unknown = parts.unknown().without(HiddenHandles.KEY);
                if (!unknown.fields().isEmpty()) {
                    extras.put(cell, unknown);
                }
                return HiddenHandles.restore(info, component, parts.unknown());
            }
        } catch (ValueException refused) {
            relinker.error(refused.path(), refused.problem());
        }
        complete = false;
        return value;
    }

    /** Replaces each component that is also a shared object with the instance that its other users refer to. */
    void adoptShared(WorldAccess world, long[] targets) {
        if (pool.javaType() == null || !complete || !shared.store().hasAliases()) {
            return;
        }
        TypeModel model = world.modelOf(pool);
        for (int cell = 0; cell < table.size(); cell++) {
            Object[] batch = batches[cell / BATCH];
            if (batch[cell % BATCH] != null) {
                batch[cell % BATCH] = shared.store()
                        .adopt(entity(targets, cell), type, table.globalName(), model, batch[cell % BATCH]);
            }
        }
    }

    /** Lists the entities that this table and an earlier one, of another name for the same type, both have. */
    boolean overlaps(PoolLoader earlier) {
        BitSet taken = new BitSet();
        Arrays.stream(earlier.table.rows()).forEach(row -> taken.set(row + 1));
        boolean found = false;
        for (int cell = 0; cell < table.size(); cell++) {
            if (taken.get(table.rows()[cell] + 1) && Objects.equals(table.globalName(), earlier.table.globalName())) {
                relinker.at(cell);
                relinker.error(FieldPath.root(), "this and " + earlier.table.type() + " are both a " + type);
                found = true;
            }
        }
        return found;
    }

    /** @param targets by link, the entity's handle in the world */
    void store(long[] targets) {
        int[] rows = table.rows();
        long[] entities = new long[Math.min(BATCH, rows.length)];
        for (int b = 0; b < batches.length; b++) {
            for (int i = 0; i < batches[b].length; i++) {
                entities[i] = entity(targets, b * BATCH + i);
            }
            pool.putAllRaw(entities, batches[b]);
        }
        extras.forEach((cell, kept) -> pool.setExtras(entity(targets, cell), kept));
        // A pool that holds other entities too has an order of its own, which these cannot replace.
        if (table.sorted() && pool.size() == rows.length) {
            pool.setOrder(Arrays.stream(rows).mapToLong(row -> targets[row + 1]).toArray());
        }
    }

    private long entity(long[] targets, int cell) {
        int row = table.rows()[cell];
        return row == ComponentTable.GLOBAL ? WorldAccess.GLOBALS : targets[row + 1];
    }
}
