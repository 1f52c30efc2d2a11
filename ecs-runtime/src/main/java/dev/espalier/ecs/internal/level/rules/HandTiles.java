package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.internal.level.cells.Cells;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cells of an {@code AutoTiles}. Each holds the tiles that were set by hand. Before them it may hold <em>kept</em>
 * tiles, and then a negative number: the checksum of the terrain for which the kept tiles stand in for the terrain set's
 * own choice. That is how a map that was made elsewhere keeps its exact tiles until it is painted over.
 */
public final class HandTiles {
    private HandTiles() {}

    /** The position of the checksum, or -1. */
    static int checksumAt(@Nullable CellContent cell) {
        for (int i = 0; cell != null && i < cell.parts().size(); i++) {
            if (cell.parts().get(i).id() < 0) {
                return i;
            }
        }
        return -1;
    }

    /** The tiles of a cell that were set by hand. */
    static List<Part> above(@Nullable CellContent cell) {
        return cell == null
                ? List.of()
                : cell.parts().subList(checksumAt(cell) + 1, cell.parts().size());
    }

    /** A cell with other tiles set by hand. Null empties it, of its kept tiles too if it has no others. */
    public static @Nullable CellContent painted(@Nullable CellContent cell, @Nullable CellContent tiles) {
        int checksum = checksumAt(cell);
        if (cell == null || checksum < 0) {
            return tiles;
        }
        if (tiles == null && checksum == cell.parts().size() - 1) {
            // A cell that is kept empty must not gain a tile by being erased.
            return checksum == 0 ? cell : null;
        }
        List<Part> parts = new ArrayList<>(cell.parts().subList(0, checksum + 1));
        parts.addAll(above(tiles));
        return new CellContent(parts);
    }

    /** The tiles that were set by hand, without the kept ones. */
    public static Cells withoutKept(Cells cells) {
        Cells out = cells.copy();
        cells.forEach((x, y, cell) -> {
            if (checksumAt(cell) >= 0) {
                out.set(x, y, above(cell).isEmpty() ? null : new CellContent(above(cell)));
            }
        });
        return out;
    }
}
