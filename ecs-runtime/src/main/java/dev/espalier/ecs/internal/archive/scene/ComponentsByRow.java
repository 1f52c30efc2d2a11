package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns columns into rows: each row's components become one run of (table, cell) pairs. */
final class ComponentsByRow {
    /** One component. */
    record Cell(ComponentTable table, int index) {
        String type() {
            return table.type().name();
        }

        Value value() {
            return table.value(index);
        }
    }

    private final List<ComponentTable> pools;
    private final int[] starts;
    private final int[] tables;
    private final int[] cells;

    ComponentsByRow(List<ComponentTable> pools, int rows) {
        this.pools = pools;
        starts = new int[rows + 1];
        pools.forEach(pool -> Arrays.stream(pool.rows()).forEach(row -> starts[row + 1]++));
        for (int row = 0; row < rows; row++) {
            starts[row + 1] += starts[row];
        }
        int[] next = starts.clone();
        tables = new int[starts[rows]];
        cells = new int[tables.length];
        for (int table = 0; table < pools.size(); table++) {
            int[] members = pools.get(table).rows();
            for (int cell = 0; cell < members.length; cell++) {
                int at = next[members[cell]]++;
                tables[at] = table;
                cells[at] = cell;
            }
        }
    }

    /** A row's components, in the order of the pools. */
    List<Cell> of(int row) {
        List<Cell> found = new ArrayList<>(starts[row + 1] - starts[row]);
        for (int at = starts[row]; at < starts[row + 1]; at++) {
            found.add(new Cell(pools.get(tables[at]), cells[at]));
        }
        return found;
    }
}
