package dev.espalier.ecs.internal.record;

import dev.espalier.reflect.internal.limit.Heap;
import dev.espalier.reflect.internal.limit.Limit;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Delta-encodes one table from tick to tick. The writer and the reader each keep one, so they predict alike. */
final class Track {
    /** A cell, its last delta, and the copies that reading the next tick makes. */
    private static final int BYTES_A_CELL = 24;

    private static final int SAME = 0;
    private static final int CELLS = 1;
    private static final int ROWS = 2;

    private final String key;
    private final List<Lane> lanes;
    private final int[] @Nullable [] steps;

    /** For each column of values, how many levels inside its component a cell lies. */
    private final int[] depths;

    private @Nullable Sheet last;

    Track(String key, List<Lane> lanes) {
        this.key = key;
        this.lanes = lanes;
        steps = new int[lanes.stream().mapToInt(Lane::words).sum()][];
        depths = lanes.stream()
                .filter(lane -> lane.words() == 0)
                .mapToInt(lane ->
                        lanes.equals(List.of(Lane.WHOLE)) ? 0 : lane.part().isEmpty() ? 1 : 2)
                .toArray();
    }

    String key() {
        return key;
    }

    List<Lane> lanes() {
        return lanes;
    }

    static boolean fits(Sheet sheet) {
        return sheet.size() == 0 || sheet.rows()[sheet.size() - 1] < Limit.ENTITIES.value();
    }

    void write(Out out, Sheet now) {
        Sheet before = last;
        last = now;
        if (before != null && before.isSameAs(now)) {
            out.u8(SAME);
            Arrays.fill(steps, null);
            return;
        }
        boolean sameRows = before != null && Arrays.equals(before.rows(), now.rows());
        out.u8(sameRows ? CELLS : ROWS);
        if (!sameRows) {
            out.varint(now.size());
            int[] gaps = new int[now.size()];
            Arrays.setAll(gaps, cell -> now.rows()[cell] - (cell == 0 ? 0 : now.rows()[cell - 1] + 1));
            Steps.write(out, gaps.length, gaps, null);
        }
        int[] from = before == null || sameRows ? null : match(before, now.rows());
        for (int i = 0; i < steps.length; i++) {
            int[] cells = now.numbers().get(i);
            int[] moved = before == null
                    ? minus(cells, shifted(cells))
                    : minus(cells, aligned(before.numbers().get(i), from));
            Steps.write(out, cells.length, moved, lastSteps(i, from));
            steps[i] = before == null ? null : moved;
        }
        for (int i = 0; i < depths.length; i++) {
            ValueChanges.write(
                    out, valuesBefore(before, i, from, now.size()), now.values().get(i), depths[i]);
        }
    }

    /** Refuses a table that is too large, with the tick's {@code earlier} cells, before it allocates for it. */
    Sheet read(In in, long earlier) {
        Sheet before = last;
        int change = in.upTo(ROWS, "a sheet's change");
        in.require(before != null || change == ROWS, "a new table has no rows");
        int size = before == null || change == ROWS ? in.upTo(Integer.MAX_VALUE, "the number of rows") : before.size();
        long cells = earlier + (long) size * (1 + steps.length + depths.length);
        if (size > Limit.ENTITIES.value() || cells > Limit.RECORDED_CELLS.value()) {
            throw in.tooLarge((size > Limit.ENTITIES.value() ? Limit.ENTITIES : Limit.RECORDED_CELLS).refusal("it"));
        }
        if (Heap.cannotHold(cells, BYTES_A_CELL)) {
            throw in.tooLarge(Heap.refusal("it"));
        }
        if (before != null && change == SAME) {
            Arrays.fill(steps, null);
            return before;
        }
        int[] rows = before == null || change == ROWS ? rows(in, size) : before.rows();
        int[] from = before == null || change == CELLS ? null : match(before, rows);
        List<int[]> numbers = new ArrayList<>();
        for (int i = 0; i < steps.length; i++) {
            int[] moved = Steps.read(in, size, lastSteps(i, from));
            numbers.add(
                    before == null
                            ? summed(moved, size)
                            : plus(aligned(before.numbers().get(i), from), moved));
            steps[i] = before == null ? null : moved;
        }
        List<Value[]> values = new ArrayList<>();
        for (int i = 0; i < depths.length; i++) {
            values.add(ValueChanges.read(in, valuesBefore(before, i, from, size), depths[i]));
        }
        Sheet now = new Sheet(lanes, rows, numbers, values);
        last = now;
        return now;
    }

    private static int[] rows(In in, int size) {
        int[] gaps = Steps.read(in, size, null);
        int[] rows = new int[size];
        int most = Limit.ENTITIES.value();
        for (int cell = 0, next = 0; cell < size; next = rows[cell++] + 1) {
            int gap = gaps == null ? 0 : gaps[cell];
            in.require(gap >= 0, "a row is out of range");
            if (gap >= most - next) {
                throw in.tooLarge(Limit.ENTITIES.refusal("it"));
            }
            rows[cell] = next + gap;
        }
        return rows;
    }

    /** For each cell of these rows, the cell that the row had before, or -1. */
    private static int[] match(Sheet before, int[] rows) {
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

    private static @Nullable Value[] valuesBefore(@Nullable Sheet before, int column, int @Nullable [] from, int size) {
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
