package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.archive.model.Column;
import dev.espalier.ecs.internal.archive.model.Rewriter;
import dev.espalier.ecs.internal.archive.model.Table;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.layout.StructLayout;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fast way to build components: straight from columns into a class's fields, with no value in between. */
final class ColumnFiller {
    /** Few enough components to stay in the cache while each of their fields is written in turn. */
    private static final int BATCH = 1024;

    private final StructLayout layout;
    private final List<FieldDef> fields;
    private final List<FieldAccessor> accessors;
    private final @Nullable Column[] columns;
    private final Relinker relinker;

    private ColumnFiller(StructLayout layout, TypeDef type, @Nullable Column[] columns, Relinker relinker) {
        this.layout = layout;
        this.fields = type.fields();
        this.accessors = layout.accessors();
        this.columns = columns;
        this.relinker = relinker;
    }

    /** Null unless the class has a field for all that the table holds. */
    static @Nullable ColumnFiller of(Table table, TypeDef type, StructLayout layout, Relinker relinker) {
        List<Column> stored = table.fields();
        if (stored == null || table.rest() != null) {
            return null;
        }
        @Nullable Column[] columns = new Column[layout.size()];
        for (int i = 0; i < stored.size(); i++) {
            FieldDef field = Rewriter.fieldOf(type, table.type().fields().get(i).name());
            int position = field == null ? -1 : type.fields().indexOf(field);
            if (position < 0 || columns[position] != null) {
                return null;
            }
            columns[position] = stored.get(i);
        }
        return new ColumnFiller(layout, type, columns, relinker);
    }

    /** Throws whatever a value that does not fit, or a constructor, throws. */
    void fill(Object[] components) {
        if (layout.isRecord()) {
            records(components);
            return;
        }
        for (int from = 0; from < components.length; from += BATCH) {
            int to = Math.min(components.length, from + BATCH);
            for (int cell = from; cell < to; cell++) {
                components[cell] = layout.newInstance();
            }
            for (int f = 0; f < columns.length; f++) {
                Column column = columns[f];
                if (column != null) {
                    write(f, column, components, from, to);
                }
            }
        }
    }

    /** Whether the column holds just what the field does. */
    private boolean isDirect(int f, Column column) {
        Kind kind = column instanceof Column.Ints ints
                ? ints.kind()
                : column instanceof Column.Longs longs ? longs.kind() : null;
        Class<?> stored = accessors.get(f).type();
        return fields.get(f).kind().equals(kind) && (stored.isPrimitive() || stored == Entity.class);
    }

    private void write(int f, Column column, Object[] components, int from, int to) {
        FieldAccessor field = accessors.get(f);
        if (!isDirect(f, column)) {
            for (int cell = from; cell < to; cell++) {
                field.set(components[cell], decode(f, column, cell, field.get(components[cell])));
            }
        } else if (column instanceof Column.Ints ints) {
            int[] cells = ints.cells();
            for (int cell = from; cell < to; cell++) {
                Object owner = components[cell];
                switch (ints.kind()) {
                    case FLOAT -> field.setFloat(owner, Float.intBitsToFloat(cells[cell]));
                    case INT -> field.setInt(owner, cells[cell]);
                    case BOOLEAN -> field.setBoolean(owner, cells[cell] != 0);
                    case BYTE -> field.setByte(owner, (byte) cells[cell]);
                    case SHORT -> field.setShort(owner, (short) cells[cell]);
                    case CHAR -> field.setChar(owner, (char) cells[cell]);
                    default -> field.set(owner, entity(f, cell, cells[cell]));
                }
            }
        } else if (column instanceof Column.Longs longs) {
            for (int cell = from; cell < to; cell++) {
                if (longs.kind() == Kind.Scalar.DOUBLE) {
                    field.setDouble(components[cell], Double.longBitsToDouble(longs.cells()[cell]));
                } else {
                    field.setLong(components[cell], longs.cells()[cell]);
                }
            }
        }
    }

    private void records(Object[] components) {
        boolean[] direct = new boolean[columns.length];
        boolean allDirect = true;
        for (int f = 0; f < direct.length; f++) {
            Column column = columns[f];
            direct[f] = column != null && isDirect(f, column);
            allDirect &= direct[f] || (column != null && fields.get(f).kind() == Kind.Scalar.STRING && isFull(column));
        }
        @Nullable Object[] row = new Object[columns.length];
        for (int cell = 0; cell < components.length; cell++) {
            // Defaults may be mutable, so each record gets its own.
            row = allDirect ? row : layout.defaults();
            for (int f = 0; f < row.length; f++) {
                Column column = columns[f];
                if (column != null) {
                    row[f] = direct[f] ? boxed(f, column, cell) : decode(f, column, cell, row[f]);
                }
            }
            components[cell] = layout.construct(row);
        }
    }

    private static boolean isFull(Column column) {
        return column instanceof Column.Values values
                && Arrays.stream(values.cells()).allMatch(Objects::nonNull);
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
        long handle = relinker.handle(link, fields.get(f));
        return handle == Handles.NONE ? null : Entity.of(handle);
    }

    private @Nullable Object decode(int f, Column column, int cell, @Nullable Object previous) {
        Value value = column.get(cell);
        if (value instanceof Value.Text text && accessors.get(f).type() == String.class) {
            return text.value();
        }
        relinker.at(cell);
        value = value == null ? null : relinker.field(fields.get(f), value);
        return value == null ? previous : layout.decode(f, value, previous);
    }
}
