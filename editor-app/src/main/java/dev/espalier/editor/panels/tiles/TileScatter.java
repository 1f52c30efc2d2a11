package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The random brush. It gives each cell one of a stamp's cells, by the tiles' weights, and the same one when asked again. */
final class TileScatter {
    private final List<CellContent> choices = new ArrayList<>();
    private final double[] sums;
    private final long seed;

    /** If every weight is 0, all are equally likely. */
    TileScatter(TileStamp stamp, ToDoubleFunction<CellContent> weights, long seed) {
        this.seed = seed;
        stamp.cells().forEach((x, y, content) -> choices.add(content));
        boolean weighted = choices.stream().anyMatch(it -> weights.applyAsDouble(it) > 0);
        choices.removeIf(it -> weighted && !(weights.applyAsDouble(it) > 0));
        sums = new double[choices.size()];
        for (int i = 0; i < sums.length; i++) {
            sums[i] = (i == 0 ? 0 : sums[i - 1]) + (weighted ? weights.applyAsDouble(choices.get(i)) : 1);
        }
    }

    @Nullable
    CellContent at(int x, int y) {
        if (choices.isEmpty()) {
            return null;
        }
        double draw = new SplittableRandom(seed ^ Cells.key(x, y) ^ (Cells.key(y, x) >>> 29)).nextDouble()
                * sums[sums.length - 1];
        int found = Arrays.binarySearch(sums, draw);
        return choices.get(Math.min(sums.length - 1, found < 0 ? -found - 1 : found));
    }
}
