package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.ecs.internal.archive.model.ArchiveColumn;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes and reads the body of a pool's section: its rows, then its columns. */
final class PackTableCodec {
    /** A step of one, as a signed varint. */
    private static final int NEXT_ROW = 2;

    private PackTableCodec() {}

    static void write(ComponentTable table, ByteWriter out, boolean compact) {
        List<ArchiveColumn> fields = table.fields();
        @Nullable Value[] rest = table.rest();
        out.u8((table.sorted() ? PackFormat.SORTED : 0)
                | (fields != null ? PackFormat.BY_FIELD : 0)
                | (rest != null ? PackFormat.HAS_REST : 0));
        out.varint(table.size());
        out.rows(table.rows());
        PackValueWriter values = new PackValueWriter(out, true, compact);
        if (fields != null) {
            fields.forEach(column -> write(column, out, values));
        }
        if (rest != null) {
            for (Value cell : rest) {
                values.write(cell);
            }
        }
    }

    private static void write(ArchiveColumn column, ByteWriter out, PackValueWriter values) {
        if (column instanceof ArchiveColumn.Ints ints) {
            out.u8(PackFormat.COLUMNS.indexOf(ints.kind()));
            int width = ArchiveColumn.width(ints.kind());
            ByteBuffer block = out.take((long) width * ints.cells().length);
            if (width == Integer.BYTES) {
                block.asIntBuffer().put(ints.cells());
                return;
            }
            for (int cell : ints.cells()) {
                if (width == 1) {
                    block.put((byte) cell);
                } else {
                    block.putShort((short) cell);
                }
            }
        } else if (column instanceof ArchiveColumn.Longs longs) {
            out.u8(PackFormat.COLUMNS.indexOf(longs.kind()));
            out.take((long) Long.BYTES * longs.cells().length).asLongBuffer().put(longs.cells());
        } else {
            out.u8(PackFormat.COLUMNS.indexOf(Kind.Scalar.ANY));
            for (Value cell : ((ArchiveColumn.Values) column).cells()) {
                values.write(cell, 1);
            }
        }
    }

    static ComponentTable read(TypeDef type, ByteReader in, PackValueReader values, int entities, int highestLink) {
        int flags = in.within(in.u8(), PackFormat.SORTED | PackFormat.BY_FIELD | PackFormat.HAS_REST, "a pool's flags");
        boolean byField = (flags & PackFormat.BY_FIELD) != 0;
        boolean hasRest = (flags & PackFormat.HAS_REST) != 0;
        if (byField ? type.form() != TypeDef.Form.STRUCT : !hasRest) {
            throw in.broken("the layout of " + type + " does not fit its type");
        }
        int[] rows = rows(in, entities);
        List<ArchiveColumn> fields = null;
        if (byField) {
            fields = new ArrayList<>();
            for (FieldDef field : type.fields()) {
                fields.add(column(field, rows.length, in, values, highestLink));
            }
        }
        @Nullable Value[] rest = hasRest ? new Value[rows.length] : null;
        for (int i = 0; rest != null && i < rest.length; i++) {
            rest[i] = byField ? values.optional(0) : values.read();
            if (byField && rest[i] != null && !(rest[i] instanceof Value.Struct)) {
                throw in.broken("the undeclared fields of a " + type + " are not an object");
            }
        }
        return new ComponentTable(type, null, rows, (flags & PackFormat.SORTED) != 0, fields, rest);
    }

    private static int[] rows(ByteReader in, int entities) {
        int[] rows = new int[in.within(in.count(), entities, "a pool's size")];
        int row = -1;
        boolean rising = true;
        for (int i = 0; i < rows.length; ) {
            int run = in.repeats(NEXT_ROW, Math.min(rows.length - i, entities - 1 - row));
            for (int k = 0; k < run; k++) {
                rows[i + k] = row + 1 + k;
            }
            i += run;
            row += run;
            for (long number : in.varints(rows.length - i)) {
                long step = ByteReader.signed(number);
                rising &= step > 0;
                row = in.within(row + step, entities - 1, "a component's row");
                rows[i++] = row;
            }
        }
        if (!rising) {
            BitSet seen = new BitSet();
            Arrays.stream(rows).forEach(seen::set);
            if (seen.cardinality() < rows.length) {
                throw in.broken("an entity is in a pool twice");
            }
        }
        return rows;
    }

    private static ArchiveColumn column(
            FieldDef field, int size, ByteReader in, PackValueReader values, int highestLink) {
        Kind.Scalar kind = PackFormat.COLUMNS.get(in.within(in.u8(), PackFormat.COLUMNS.size() - 1, "a column's code"));
        if (kind == Kind.Scalar.ANY) {
            in.requireBytes(size);
            @Nullable Value[] cells = new Value[size];
            for (int i = 0; i < size; i++) {
                cells[i] = values.optional(1);
            }
            return new ArchiveColumn.Values(cells);
        }
        if (kind != field.kind()) {
            throw in.broken("the column of \"" + field + "\" holds " + kind);
        }
        ByteBuffer block = in.take((long) ArchiveColumn.width(kind) * size);
        if (ArchiveColumn.width(kind) == Long.BYTES) {
            long[] cells = new long[size];
            block.asLongBuffer().get(cells);
            return new ArchiveColumn.Longs(kind, cells);
        }
        int[] cells = new int[size];
        if (ArchiveColumn.width(kind) == Integer.BYTES) {
            block.asIntBuffer().get(cells);
        } else {
            for (int i = 0; i < size; i++) {
                cells[i] = kind == Kind.Scalar.CHAR
                        ? block.getChar()
                        : kind == Kind.Scalar.SHORT ? block.getShort() : block.get();
            }
        }
        for (int i = 0; kind == Kind.Scalar.ENTITY && i < size; i++) {
            in.within(cells[i], highestLink, "a reference");
        }
        return new ArchiveColumn.Ints(kind, cells);
    }
}
