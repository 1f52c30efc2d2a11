package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.archive.model.ArchiveColumn;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table of a {@link TickSnapshot}, such as one pool. Its arrays never change, so tables can share them.
 *
 * @param rows by cell, a slot or a position; ascending
 * @param numbers the arrays of the columns that are not values, in their order
 * @param values the arrays of the other columns
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
record SnapshotTable(List<SnapshotColumn> columns, int[] rows, List<int[]> numbers, List<Value[]> values) {
    static final SnapshotTable EMPTY = new SnapshotTable(List.of(), new int[0], List.of(), List.of());

    /** Receives each row that differs. A cell is negative on the side that lacks the row. */
    @FunctionalInterface
    interface Difference {
        void at(int row, int before, int after);
    }

    static SnapshotTable of(int[] rows, Value[] wholes) {
        return new SnapshotTable(List.of(SnapshotColumn.WHOLE), rows, List.of(), List.<Value[]>of(wholes));
    }

    /** A table of numbers, indexed by position. */
    static SnapshotTable list(int[] numbers) {
        return new SnapshotTable(
                TickSnapshot.LIST_COLUMNS, IntStream.range(0, numbers.length).toArray(), List.of(numbers), List.of());
    }

    int size() {
        return rows.length;
    }

    /** Negative if there is no such row. */
    int cellOf(int row) {
        return Arrays.binarySearch(rows, row);
    }

    long cells() {
        return (long) rows.length * (1 + numbers.size() + values.size());
    }

    /** Reassembles one row as a value. */
    Value value(int cell) {
        if (columns.size() == 1 && columns.get(0).equals(SnapshotColumn.WHOLE)) {
            return values.get(0)[cell];
        }
        Value.Struct.Builder whole = Value.struct();
        Value.Struct.Builder inner = null;
        int number = 0;
        int other = 0;
        for (int i = 0; i < columns.size(); i++) {
            SnapshotColumn column = columns.get(i);
            Value value = column.words() == 0 ? values.get(other++)[cell] : scalar(column, number, cell);
            number += column.words();
            if (column.isOverride()) {
                if (!value.isNull()) {
                    whole.put(column.field(), value);
                }
            } else if (column.part().isEmpty()) {
                whole.put(column.field(), value);
            } else {
                inner = (inner == null ? Value.struct() : inner).put(column.part(), value);
                if (i + 1 == columns.size()
                        || columns.get(i + 1).isOverride()
                        || !columns.get(i + 1).field().equals(column.field())) {
                    whole.put(column.field(), inner.build());
                    inner = null;
                }
            }
        }
        return whole.build();
    }

    private Value scalar(SnapshotColumn column, int at, int cell) {
        if (column.words() == 1) {
            return new ArchiveColumn.Ints(column.kind(), numbers.get(at)).get(cell);
        }
        long bits = (long) numbers.get(at + 1)[cell] << Integer.SIZE | Integer.toUnsignedLong(numbers.get(at)[cell]);
        if (column.kind() == Kind.Scalar.ENTITY) {
            return bits == HandleBits.NONE ? Value.ofNull() : new Value.Ref(HandleBits.text(bits));
        }
        return column.kind() == Kind.Scalar.DOUBLE ? Value.of(Double.longBitsToDouble(bits)) : Value.of(bits);
    }

    /** Whether a later table holds the same data in the same columns. */
    boolean isSameAs(SnapshotTable later) {
        boolean same = columns.equals(later.columns) && Arrays.equals(rows, later.rows);
        for (int i = 0; same && i < numbers.size(); i++) {
            same = Arrays.equals(numbers.get(i), later.numbers.get(i));
        }
        for (int i = 0; same && i < values.size(); i++) {
            same = Arrays.equals(values.get(i), later.values.get(i));
        }
        return same;
    }

    /** Reports every row that a later table has gained, lost or changed, lowest first. */
    void compare(SnapshotTable later, Difference found) {
        if (isSameAs(later)) {
            return;
        }
        boolean alike = columns.equals(later.columns);
        int mine = 0;
        int theirs = 0;
        while (mine < size() || theirs < later.size()) {
            if (theirs == later.size() || (mine < size() && rows[mine] < later.rows[theirs])) {
                found.at(rows[mine], mine++, -1);
            } else if (mine == size() || later.rows[theirs] < rows[mine]) {
                found.at(later.rows[theirs], -1, theirs++);
            } else {
                if (!(alike ? sameCells(mine, later, theirs) : value(mine).equals(later.value(theirs)))) {
                    found.at(rows[mine], mine, theirs);
                }
                mine++;
                theirs++;
            }
        }
    }

    private boolean sameCells(int mine, SnapshotTable later, int theirs) {
        for (int i = 0; i < numbers.size(); i++) {
            if (numbers.get(i)[mine] != later.numbers.get(i)[theirs]) {
                return false;
            }
        }
        for (int i = 0; i < values.size(); i++) {
            if (!values.get(i)[mine].equals(later.values.get(i)[theirs])) {
                return false;
            }
        }
        return true;
    }
}
