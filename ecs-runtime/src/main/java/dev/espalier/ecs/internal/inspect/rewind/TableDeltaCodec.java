package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.reflect.internal.io.HeapSpace;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Delta-encodes one table from tick to tick. The writer and the reader each keep one, so they predict alike. */
final class TableDeltaCodec {
    /** A cell, its last delta, and the copies that reading the next tick makes. */
    private static final int BYTES_A_CELL = 24;

    private static final int SAME = 0;
    private static final int CELLS = 1;
    private static final int ROWS = 2;

    private final String key;
    private final List<SnapshotColumn> columns;
    private final int[] @Nullable [] steps;

    /** For each column of values, how many levels inside its component a cell lies. */
    private final int[] depths;

    private @Nullable SnapshotTable last;

    TableDeltaCodec(String key, List<SnapshotColumn> columns) {
        this.key = key;
        this.columns = columns;
        steps = new int[columns.stream().mapToInt(SnapshotColumn::words).sum()][];
        depths = columns.stream()
                .filter(tableColumn -> tableColumn.words() == 0)
                .mapToInt(tableColumn -> columns.equals(List.of(SnapshotColumn.WHOLE))
                        ? 0
                        : tableColumn.part().isEmpty() ? 1 : 2)
                .toArray();
    }

    String key() {
        return key;
    }

    List<SnapshotColumn> columns() {
        return columns;
    }

    static boolean fits(SnapshotTable table) {
        return table.size() == 0 || table.rows()[table.size() - 1] < ResourceLimit.ENTITIES.value();
    }

    /** Returns whether it wrote a value that needs version 2 of the file. */
    boolean write(ByteWriter out, SnapshotTable now) {
        SnapshotTable before = last;
        last = now;
        if (before != null && before.isSameAs(now)) {
            out.u8(SAME);
            Arrays.fill(steps, null);
            return false;
        }
        boolean sameRows = before != null && Arrays.equals(before.rows(), now.rows());
        out.u8(sameRows ? CELLS : ROWS);
        if (!sameRows) {
            out.varint(now.size());
            int[] gaps = new int[now.size()];
            Arrays.setAll(gaps, cell -> now.rows()[cell] - (cell == 0 ? 0 : now.rows()[cell - 1] + 1));
            NumberDeltaCodec.write(out, gaps.length, gaps, null);
        }
        int[] from = before == null || sameRows ? null : match(before, now.rows());
        for (int i = 0; i < steps.length; i++) {
            int[] cells = now.numbers().get(i);
            int[] moved = before == null
                    ? minus(cells, shifted(cells))
                    : minus(cells, aligned(before.numbers().get(i), from));
            NumberDeltaCodec.write(out, cells.length, moved, lastSteps(i, from));
            steps[i] = before == null ? null : moved;
        }
        boolean hasObjects = false;
        for (int i = 0; i < depths.length; i++) {
            hasObjects |= ValueDeltaCodec.write(
                    out, valuesBefore(before, i, from, now.size()), now.values().get(i), depths[i]);
        }
        return hasObjects;
    }

    /** Refuses a table that is too large, with the tick's {@code earlier} cells, before it allocates for it. */
    SnapshotTable read(ByteReader in, long earlier) {
        SnapshotTable before = last;
        int change = in.upTo(ROWS, "a sheet's change");
        in.require(before != null || change == ROWS, "a new table has no rows");
        int size = before == null || change == ROWS ? in.upTo(Integer.MAX_VALUE, "the number of rows") : before.size();
        long cells = earlier + (long) size * (1 + steps.length + depths.length);
        if (size > ResourceLimit.ENTITIES.value() || cells > ResourceLimit.RECORDED_CELLS.value()) {
            throw in.tooLarge(
                    (size > ResourceLimit.ENTITIES.value() ? ResourceLimit.ENTITIES : ResourceLimit.RECORDED_CELLS)
                            .refusal("it"));
        }
        if (HeapSpace.cannotHold(cells, BYTES_A_CELL)) {
            throw in.tooLarge(HeapSpace.refusal("it"));
        }
        if (before != null && change == SAME) {
            Arrays.fill(steps, null);
            return before;
        }
        int[] rows = before == null || change == ROWS ? rows(in, size) : before.rows();
        int[] from = before == null || change == CELLS ? null : match(before, rows);
        List<int[]> numbers = new ArrayList<>();
        for (int i = 0; i < steps.length; i++) {
            int[] moved = NumberDeltaCodec.read(in, size, lastSteps(i, from));
            numbers.add(
                    before == null
                            ? summed(moved, size)
                            : plus(aligned(before.numbers().get(i), from), moved));
            steps[i] = before == null ? null : moved;
        }
        List<Value[]> values = new ArrayList<>();
        for (int i = 0; i < depths.length; i++) {
            values.add(ValueDeltaCodec.read(in, valuesBefore(before, i, from, size), depths[i]));
        }
        SnapshotTable now = new SnapshotTable(columns, rows, numbers, values);
        last = now;
        return now;
    }

    private static int[] rows(ByteReader in, int size) {
        int[] gaps = NumberDeltaCodec.read(in, size, null);
        int[] rows = new int[size];
        int most = ResourceLimit.ENTITIES.value();
        for (int cell = 0, next = 0; cell < size; next = rows[cell++] + 1) {
            int gap = gaps == null ? 0 : gaps[cell];
            in.require(gap >= 0, "a row is out of range");
            if (gap >= most - next) {
                throw in.tooLarge(ResourceLimit.ENTITIES.refusal("it"));
            }
            rows[cell] = next + gap;
        }
        return rows;
    }

    /** For each cell of these rows, the cell that the row had before, or -1. */
    private static int[] match(SnapshotTable before, int[] rows) {
        int[] from = new int[rows.length];
        int old = 0;
        for (int cell = 0; cell < rows.length; cell++) {
            while (old < before.size() && before.rows()[old] < rows[cell]) {
                old++;
            }
            from[cell] = old < before.size() && before.rows()[old] == rows[cell] ? old : -1;
        }
        return from;
    }

    private int @Nullable [] lastSteps(int column, int @Nullable [] from) {
        int[] known = steps[column];
        return known == null ? null : aligned(known, from);
    }

    private static int[] aligned(int[] cells, int @Nullable [] from) {
        if (from == null) {
            return cells;
        }
        int[] moved = new int[from.length];
        for (int cell = 0; cell < moved.length; cell++) {
            moved[cell] = from[cell] < 0 ? 0 : cells[from[cell]];
        }
        return moved;
    }

    private static @Nullable Value[] valuesBefore(
            @Nullable SnapshotTable before, int column, int @Nullable [] from, int size) {
        if (before != null && from == null) {
            return before.values().get(column);
        }
        @Nullable Value[] moved = new Value[size];
        for (int cell = 0; before != null && from != null && cell < size; cell++) {
            moved[cell] = from[cell] < 0 ? null : before.values().get(column)[from[cell]];
        }
        return moved;
    }

    /** Without a previous tick, each cell is predicted from the one above it. */
    private static int[] shifted(int[] cells) {
        int[] above = new int[cells.length];
        System.arraycopy(cells, 0, above, Math.min(1, cells.length), Math.max(0, cells.length - 1));
        return above;
    }

    private static int[] summed(int @Nullable [] moved, int size) {
        int[] cells = moved == null ? new int[size] : moved;
        for (int cell = 1; cell < size; cell++) {
            cells[cell] += cells[cell - 1];
        }
        return cells;
    }

    private static int @Nullable [] minus(int[] now, int[] before) {
        if (Arrays.equals(now, before)) {
            return null;
        }
        int[] moved = new int[now.length];
        for (int cell = 0; cell < moved.length; cell++) {
            moved[cell] = now[cell] - before[cell];
        }
        return moved;
    }

    private static int[] plus(int[] before, int @Nullable [] moved) {
        if (moved == null) {
            return before;
        }
        int[] now = new int[before.length];
        for (int cell = 0; cell < now.length; cell++) {
            now[cell] = before[cell] + moved[cell];
        }
        return now;
    }
}
