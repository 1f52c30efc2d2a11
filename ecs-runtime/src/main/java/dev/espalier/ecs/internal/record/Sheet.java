package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.internal.archive.model.Column;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table of a {@link Snapshot}, such as one pool. Its arrays never change, so tables can share them.
 *
 * @param rows by cell, a slot or a position; ascending
 * @param numbers the arrays of the columns that are not values, in their order
 * @param values the arrays of the other columns
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
record Sheet(List<Lane> lanes, int[] rows, List<int[]> numbers, List<Value[]> values) {
    static final Sheet EMPTY = new Sheet(List.of(), new int[0], List.of(), List.of());

    /** Receives each row that differs. A cell is negative on the side that lacks the row. */
    @FunctionalInterface
    interface Difference {
        void at(int row, int before, int after);
    }

    static Sheet of(int[] rows, Value[] wholes) {
        return new Sheet(List.of(Lane.WHOLE), rows, List.of(), List.<Value[]>of(wholes));
    }

    /** A table of numbers, indexed by position. */
    static Sheet list(int[] numbers) {
        return new Sheet(
                Snapshot.LIST_LANES, IntStream.range(0, numbers.length).toArray(), List.of(numbers), List.of());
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
        if (lanes.size() == 1 && lanes.get(0).equals(Lane.WHOLE)) {
            return values.get(0)[cell];
        }
        Value.Struct.Builder whole = Value.struct();
        Value.Struct.Builder inner = null;
        int number = 0;
        int other = 0;
        for (int i = 0; i < lanes.size(); i++) {
            Lane lane = lanes.get(i);
            Value value = lane.words() == 0 ? values.get(other++)[cell] : scalar(lane, number, cell);
            number += lane.words();
            if (lane.isOverride()) {
                if (!value.isNull()) {
                    whole.put(lane.field(), value);
                }
            } else if (lane.part().isEmpty()) {
                whole.put(lane.field(), value);
            } else {
                inner = (inner == null ? Value.struct() : inner).put(lane.part(), value);
                if (i + 1 == lanes.size()
                        || lanes.get(i + 1).isOverride()
                        || !lanes.get(i + 1).field().equals(lane.field())) {
                    whole.put(lane.field(), inner.build());
                    inner = null;
                }
            }
        }
        return whole.build();
    }

    private Value scalar(Lane lane, int at, int cell) {
        if (lane.words() == 1) {
            return new Column.Ints(lane.kind(), numbers.get(at)).get(cell);
        }
        long bits = (long) numbers.get(at + 1)[cell] << Integer.SIZE | Integer.toUnsignedLong(numbers.get(at)[cell]);
        if (lane.kind() == Kind.Scalar.ENTITY) {
            return bits == Handles.NONE ? Value.ofNull() : new Value.Ref(Handles.text(bits));
        }
        return lane.kind() == Kind.Scalar.DOUBLE ? Value.of(Double.longBitsToDouble(bits)) : Value.of(bits);
    }

    /** Whether a later table holds the same data in the same columns. */
    boolean isSameAs(Sheet later) {
        boolean same = lanes.equals(later.lanes) && Arrays.equals(rows, later.rows);
        for (int i = 0; same && i < numbers.size(); i++) {
            same = Arrays.equals(numbers.get(i), later.numbers.get(i));
        }
        for (int i = 0; same && i < values.size(); i++) {
            same = Arrays.equals(values.get(i), later.values.get(i));
        }
        return same;
    }

    /** Reports every row that a later table has gained, lost or changed, lowest first. */
    void compare(Sheet later, Difference found) {
        if (isSameAs(later)) {
            return;
        }
        boolean alike = lanes.equals(later.lanes);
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

    private boolean sameCells(int mine, Sheet later, int theirs) {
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
