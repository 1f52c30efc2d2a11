package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.archive.model.ArchiveColumn;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.access.layout.StructLayout;
import dev.espalier.reflect.internal.mapping.ObjectDecoder;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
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
    private final @Nullable ArchiveColumn[] columns;
    private final ReferenceRelinker relinker;
    private final ObjectDecoder decoder;
    private long[] handles = {};
    private @Nullable Object[] references = {};

    private ColumnFiller(
            StructLayout layout,
            TypeDef type,
            @Nullable ArchiveColumn[] columns,
            ReferenceRelinker relinker,
            ObjectDecoder decoder) {
        this.decoder = decoder;
        this.layout = layout;
        this.fields = type.fields();
        this.accessors = layout.accessors();
        this.columns = columns;
        this.relinker = relinker;
    }

    /** Returns null unless the class has a field for everything in the table. */
    static @Nullable ColumnFiller of(
            ComponentTable table,
            TypeDef type,
            StructLayout layout,
            ReferenceRelinker relinker,
            ObjectDecoder decoder) {
        List<ArchiveColumn> stored = table.fields();
        if (stored == null || table.rest() != null || layout.hasViews()) {
            return null;
        }
        @Nullable ArchiveColumn[] columns = new ArchiveColumn[layout.size()];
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
            ArchiveColumn column = columns[f];
            if (column != null) {
                write(f, column, batch, from);
            }
        }
    }

    /** Whether the column has exactly the field's type. */
    private boolean isDirect(int f, ArchiveColumn column) {
        Kind kind = column instanceof ArchiveColumn.Ints ints
                ? ints.kind()
                : column instanceof ArchiveColumn.Longs longs ? longs.kind() : null;
        Class<?> stored = accessors.get(f).type();
        return fields.get(f).kind().equals(kind) && (stored.isPrimitive() || stored == Entity.class);
    }

    private void write(int f, ArchiveColumn column, Object[] batch, int from) {
        FieldAccessor field = accessors.get(f);
        if (!isDirect(f, column)) {
            for (int i = 0; i < batch.length; i++) {
                field.set(batch[i], decode(f, column, from + i, field.get(batch[i])));
            }
        } else if (column instanceof ArchiveColumn.Ints links && links.kind() == Kind.Scalar.ENTITY) {
            field.setReferences(batch, entities(f, links.cells(), from, batch.length));
        } else if (column instanceof ArchiveColumn.Ints ints) {
            field.setInts(batch, ints.cells(), from);
        } else {
            field.setLongs(batch, ((ArchiveColumn.Longs) column).cells(), from);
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
            references[i] =
                    handles[i] != HandleBits.NONE ? Entity.of(handles[i]) : entity(f, from + i, links[from + i]);
        }
        return references;
    }

    private void records(Object[] batch, int from) {
        boolean[] direct = new boolean[columns.length];
        boolean allDirect = true;
        for (int f = 0; f < direct.length; f++) {
            ArchiveColumn column = columns[f];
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
                ArchiveColumn column = columns[f];
                if (column != null) {
                    row[f] = direct[f] ? boxed(f, column, from + i) : decode(f, column, from + i, row[f]);
                }
            }
            batch[i] = layout.construct(row);
        }
    }

    private static boolean isFull(ArchiveColumn column, int from, int to) {
        return column instanceof ArchiveColumn.Values values
                && Arrays.stream(values.cells(), from, to).allMatch(Objects::nonNull);
    }

    private @Nullable Object boxed(int f, ArchiveColumn column, int cell) {
        if (column instanceof ArchiveColumn.Longs longs) {
            long bits = longs.cells()[cell];
            return longs.kind() == Kind.Scalar.DOUBLE ? (Object) Double.longBitsToDouble(bits) : (Object) bits;
        }
        ArchiveColumn.Ints ints = (ArchiveColumn.Ints) column;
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

    private @Nullable Object decode(int f, ArchiveColumn column, int cell, @Nullable Object previous) {
        if (column instanceof ArchiveColumn.Ints links && links.kind() == Kind.Scalar.ENTITY) {
            // As a value a link is decimal, which in a scene would be taken for an id.
            Entity entity = entity(f, cell, links.cells()[cell]);
            return layout.decode(
                    f,
                    entity == null
                            ? Value.ofNull()
                            : entity.equals(Entity.NONE)
                                    ? ValueTrees.NO_ENTITY
                                    : new Value.Ref(HandleBits.text(entity.bits())),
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
