package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.archive.model.Column;
import dev.espalier.ecs.internal.archive.model.Table;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.layout.StructLayout;
import dev.espalier.reflect.internal.model.Decoder;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds components by copying columns straight into a class's fields. This fast path creates no intermediate values.
 */
final class ColumnFiller {
    private final StructLayout layout;
    private final List<FieldDef> fields;
    private final List<FieldAccessor> accessors;
    private final @Nullable Column[] columns;
    private final Relinker relinker;
    private final Decoder decoder;
    private long[] handles = {};
    private @Nullable Object[] references = {};

    private ColumnFiller(
            StructLayout layout, TypeDef type, @Nullable Column[] columns, Relinker relinker, Decoder decoder) {
        this.decoder = decoder;
        this.layout = layout;
        this.fields = type.fields();
        this.accessors = layout.accessors();
        this.columns = columns;
        this.relinker = relinker;
    }

    /** Returns null unless the class has a field for everything in the table. */
    static @Nullable ColumnFiller of(
            Table table, TypeDef type, StructLayout layout, Relinker relinker, Decoder decoder) {
        List<Column> stored = table.fields();
        if (stored == null || table.rest() != null || layout.hasViews()) {
            return null;
        }
        @Nullable Column[] columns = new Column[layout.size()];
        for (int i = 0; i < stored.size(); i++) {
            FieldDef field = type.fieldKnownAs(table.type().fields().get(i).name());
            int position = field == null ? -1 : type.fields().indexOf(field);
            if (position < 0 || columns[position] != null) {
                return null;
            }
            columns[position] = stored.get(i);
        }
        return new ColumnFiller(layout, type, columns, relinker, decoder);
    }

    /** Builds the components from this cell onwards. Exceptions from a mismatched value or a constructor propagate. */
    void fill(Object[] batch, int from) {
        if (layout.isRecord()) {
            records(batch, from);
            return;
        }
        layout.newInstances(batch);
        for (int f = 0; f < columns.length; f++) {
            Column column = columns[f];
            if (column != null) {
                write(f, column, batch, from);
            }
        }
    }

    /** Whether the column has exactly the field's type. */
    private boolean isDirect(int f, Column column) {
        Kind kind = column instanceof Column.Ints ints
                ? ints.kind()
                : column instanceof Column.Longs longs ? longs.kind() : null;
        Class<?> stored = accessors.get(f).type();
        return fields.get(f).kind().equals(kind) && (stored.isPrimitive() || stored == Entity.class);
    }

    private void write(int f, Column column, Object[] batch, int from) {
        FieldAccessor field = accessors.get(f);
        if (!isDirect(f, column)) {
            for (int i = 0; i < batch.length; i++) {
                field.set(batch[i], decode(f, column, from + i, field.get(batch[i])));
            }
        } else if (column instanceof Column.Ints links && links.kind() == Kind.Scalar.ENTITY) {
            field.setReferences(batch, entities(f, links.cells(), from, batch.length));
        } else if (column instanceof Column.Ints ints) {
            field.setInts(batch, ints.cells(), from);
        } else {
            field.setLongs(batch, ((Column.Longs) column).cells(), from);
        }
    }

    private @Nullable Object[] entities(int f, int[] links, int from, int count) {
        if (handles.length < count) {
            handles = new long[count];
            references = new Object[count];
        }
        // The look-ups run first, in their own loop, so that their cache misses overlap.
        relinker.handles(links, from, count, handles);
        for (int i = 0; i < count; i++) {
            references[i] = handles[i] != Handles.NONE ? Entity.of(handles[i]) : entity(f, from + i, links[from + i]);
        }
        return references;
    }

    private void records(Object[] batch, int from) {
        boolean[] direct = new boolean[columns.length];
        boolean allDirect = true;
        for (int f = 0; f < direct.length; f++) {
            Column column = columns[f];
            direct[f] = column != null && isDirect(f, column);
            allDirect &= direct[f]
                    || (column != null
                            && fields.get(f).kind() == Kind.Scalar.STRING
                            && isFull(column, from, from + batch.length));
        }
        @Nullable Object[] row = new Object[columns.length];
        for (int i = 0; i < batch.length; i++) {
            // Defaults may be mutable, so each record gets its own.
            row = allDirect ? row : layout.defaults();
            for (int f = 0; f < row.length; f++) {
                Column column = columns[f];
                if (column != null) {
                    row[f] = direct[f] ? boxed(f, column, from + i) : decode(f, column, from + i, row[f]);
                }
            }
            batch[i] = layout.construct(row);
        }
    }

    private static boolean isFull(Column column, int from, int to) {
        return column instanceof Column.Values values
                && Arrays.stream(values.cells(), from, to).allMatch(Objects::nonNull);
    }

    private @Nullable Object boxed(int f, Column column, int cell) {
        if (column instanceof Column.Longs longs) {
            long bits = longs.cells()[cell];
            return longs.kind() == Kind.Scalar.DOUBLE ? (Object) Double.longBitsToDouble(bits) : (Object) bits;
        }
        Column.Ints ints = (Column.Ints) column;
        int bits = ints.cells()[cell];
        return switch (ints.kind()) {
            case FLOAT -> Float.intBitsToFloat(bits);
            case INT -> bits;
            case BOOLEAN -> bits != 0;
            case BYTE -> (byte) bits;
            case SHORT -> (short) bits;
            case CHAR -> (char) bits;
            default -> entity(f, cell, bits);
        };
    }

    private @Nullable Entity entity(int f, int cell, int link) {
        relinker.at(cell);
        return relinker.entity(link, fields.get(f));
    }

    private @Nullable Object decode(int f, Column column, int cell, @Nullable Object previous) {
        if (column instanceof Column.Ints links && links.kind() == Kind.Scalar.ENTITY) {
            // As a value a link is decimal, which in a scene would be taken for an id.
            Entity entity = entity(f, cell, links.cells()[cell]);
            return layout.decode(
                    f,
                    entity == null
                            ? Value.ofNull()
                            : entity.equals(Entity.NONE) ? Trees.NO_ENTITY : new Value.Ref(Handles.text(entity.bits())),
                    previous,
                    decoder);
        }
        Value value = column.get(cell);
        if (value instanceof Value.Text text && accessors.get(f).type() == String.class) {
            return text.value();
        }
        relinker.at(cell);
        value = value == null ? null : relinker.field(fields.get(f), value);
        return value == null ? previous : layout.decode(f, value, previous, decoder);
    }
}
