package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Rewriter;
import dev.espalier.ecs.internal.archive.model.Table;
import dev.espalier.reflect.internal.layout.StructLayout;
import dev.espalier.reflect.schema.FieldDef;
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

/** One table on its way into one pool: first built, with its references relinked, and only then stored. */
final class PoolLoad {
    private static final String NO_SUCH_FIELD = " has no such field";

    private final Table table;
    private final PoolAccess pool;
    private final TypeDef type;
    private final Schema schema;
    private final Relinker relinker;
    private final boolean listsUnknown;
    private final Object[] components;
    private final Map<Integer, Value.Struct> extras = new HashMap<>();
    private boolean complete = true;

    PoolLoad(Table table, PoolAccess pool, Schema schema, Relinker relinker, boolean listsUnknown) {
        this.table = table;
        this.pool = pool;
        this.type = pool.type();
        this.schema = schema;
        this.relinker = relinker;
        this.listsUnknown = listsUnknown;
        this.components = new Object[table.size()];
    }

    PoolAccess pool() {
        return pool;
    }

    /** Builds every component and lists every misfit. False if one of them cannot even be kept. */
    boolean build(WorldAccess world) {
        Class<?> javaType = pool.javaType();
        if (javaType != null
                && buildFromColumns(StructLayout.of(world.registry().type(javaType)))) {
            return true;
        }
        for (int cell = 0; cell < components.length; cell++) {
            relinker.again(cell);
            Value value = relinker.component(type, table.value(cell));
            if (listsUnknown && type.form() == TypeDef.Form.STRUCT && value instanceof Value.Struct struct) {
                split(struct, Value.struct()).fields().keySet().forEach(this::listUnknown);
            }
            components[cell] = javaType == null ? conform(value, new ArrayList<>()) : decode(cell, value);
        }
        return complete;
    }

    private void listUnknown(String key) {
        relinker.warning(FieldPath.root().key(key), "the schema has no such field");
    }

    private boolean buildFromColumns(@Nullable StructLayout layout) {
        ColumnFiller filler = layout == null ? null : ColumnFiller.of(table, type, layout, relinker);
        try {
            if (filler != null) {
                filler.fill(components);
            }
            return filler != null;
        } catch (RuntimeException | AssertionError misfit) {
            // The slow way meets the same fault, and knows how to name its place and go on.
            return false;
        }
    }

    private Value conform(Value value, List<ValueException> misfits) {
        if (type.form() == TypeDef.Form.UNTYPED) {
            return value;
        }
        if (value.isNull() && type.form() != TypeDef.Form.VALUE) {
            misfits.add(ValueException.expected("a " + type.shortName(), value));
        }
        Value conformed = schema.conform(new Kind.Named(type.name()), value, misfits::add);
        misfits.forEach(misfit -> relinker.error(misfit.path(), misfit.problem()));
        return conformed;
    }

    /** Puts the type's fields into {@code known} under their present names, and gives the others. */
    private Value.Struct split(Value.Struct given, Value.Struct.Builder known) {
        Value.Struct.Builder unknown = Value.struct();
        given.fields().forEach((key, value) -> {
            FieldDef field = Rewriter.fieldOf(type, key);
            if (field == null || (!field.name().equals(key) && given.has(field.name()))) {
                unknown.put(key, value);
            } else {
                known.put(field.name(), value);
            }
        });
        return unknown.build();
    }

    private Object decode(int cell, Value given) {
        boolean hasFields = type.form() == TypeDef.Form.STRUCT && given instanceof Value.Struct;
        Value.Struct.Builder known = Value.struct();
        Value.Struct kept = hasFields ? split(given.asStruct(), known) : known.build();
        Value value = hasFields ? known.build() : given;
        List<ValueException> listed = null;
        while (true) {
            try {
                Object component = pool.decode(value, null);
                if (!kept.fields().isEmpty()) {
                    extras.put(cell, kept);
                }
                return component;
            } catch (ValueException e) {
                FieldPath path = e.path();
                Value without = e.problem().contains(NO_SUCH_FIELD) ? without(value, path) : null;
                if (without != null) {
                    relinker.warning(path, e.problem() + "; left out");
                    value = without;
                    continue;
                }
                // Decoding stops at the first misfit, and the schema finds them all, save what a constructor refuses.
                if (listed == null) {
                    listed = new ArrayList<>();
                    conform(value, listed);
                }
                if (listed.stream().noneMatch(misfit -> sameField(misfit.path(), path))) {
                    relinker.error(path, e.problem());
                }
                if (!hasFields
                        || path.isRoot()
                        || !(path.steps().get(0) instanceof FieldPath.Key key)
                        || !value.asStruct().has(key.name())) {
                    complete = false;
                    return value;
                }
                kept = kept.with(key.name(), value.asStruct().get(key.name()));
                value = value.asStruct().without(key.name());
            }
        }
    }

    private static boolean sameField(FieldPath a, FieldPath b) {
        return (a.isRoot() || b.isRoot()) ? a.equals(b) : a.prefix(1).equals(b.prefix(1));
    }

    /** The value without the key at the end of this path; null if it has no such key. */
    private static @Nullable Value without(Value value, FieldPath path) {
        int last = path.steps().size() - 1;
        if (last < 0 || !(path.steps().get(last) instanceof FieldPath.Key key)) {
            return null;
        }
        try {
            Value.Struct owner = path.prefix(last).get(value).asStruct();
            return owner.has(key.name()) ? path.prefix(last).set(value, owner.without(key.name())) : null;
        } catch (ValueException absent) {
            return null;
        }
    }

    /** Lists the entities that this table and an earlier one, of another name for the same type, both have. */
    boolean overlaps(PoolLoad earlier) {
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
        for (int cell = 0; cell < rows.length; cell++) {
            pool.putRaw(entity(targets, cell), components[cell]);
        }
        extras.forEach((cell, kept) -> pool.setExtras(entity(targets, cell), kept));
        // A pool that holds other entities too has an order of its own, which these cannot replace.
        if (table.sorted() && pool.size() == rows.length) {
            pool.setOrder(Arrays.stream(rows).mapToLong(row -> targets[row + 1]).toArray());
        }
    }

    private long entity(long[] targets, int cell) {
        int row = table.rows()[cell];
        return row == Table.GLOBAL ? WorldAccess.GLOBALS : targets[row + 1];
    }
}
