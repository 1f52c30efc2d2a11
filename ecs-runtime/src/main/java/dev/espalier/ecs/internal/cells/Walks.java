package dev.espalier.ecs.internal.cells;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Visits cells in various orders. The time depends on the chunks that exist, however large the box is. */
public final class Walks {
    private static final int BOTH = -1;

    private Walks() {}

    /** Chunks that lie side by side, from the top and from the left. */
    static List<List<Chunk>> bands(List<Chunk> chunks) {
        Map<Integer, List<Chunk>> bands = new TreeMap<>();
        chunks.stream()
                .sorted(Comparator.comparingInt(chunk -> chunk.left))
                .forEach(chunk -> bands.computeIfAbsent(chunk.top, top -> new ArrayList<>())
                        .add(chunk));
        return new ArrayList<>(bands.values());
    }

    public static void rows(Cells cells, CellBox box, boolean leftwards, boolean upwards, Cells.Visitor visitor) {
        List<List<Chunk>> bands = bands(cells.chunksIn(box));
        if (upwards) {
            Collections.reverse(bands);
        }
        for (List<Chunk> band : bands) {
            int top = Math.max(box.top(), band.get(0).top);
            int bottom = Math.min(box.bottom(), band.get(0).top + Chunk.MASK);
            for (int y = top; y <= bottom; y++) {
                row(band, box, upwards ? bottom - (y - top) : y, leftwards, BOTH, visitor);
            }
        }
    }

    /** Each row in two passes: the columns of this parity, which stand higher, and then the others. */
    public static void zigzags(Cells cells, CellBox box, int firstParity, Cells.Visitor visitor) {
        for (List<Chunk> band : bands(cells.chunksIn(box))) {
            int bottom = Math.min(box.bottom(), band.get(0).top + Chunk.MASK);
            for (int y = Math.max(box.top(), band.get(0).top); y <= bottom; y++) {
                row(band, box, y, false, firstParity, visitor);
                row(band, box, y, false, 1 - firstParity, visitor);
            }
        }
    }

    private static void row(
            List<Chunk> band, CellBox box, int y, boolean leftwards, int parity, Cells.Visitor visitor) {
        for (int i = 0; i < band.size(); i++) {
            Chunk chunk = band.get(leftwards ? band.size() - 1 - i : i);
            @Nullable Content[] row = chunk.rows[y & Chunk.MASK];
            int left = Math.max(box.left(), chunk.left);
            int right = Math.min(box.right(), chunk.left + Chunk.MASK);
            for (int step = 0; row != null && step <= right - left; step++) {
                int x = leftwards ? right - step : left + step;
                Content content = row[x & Chunk.MASK];
                if (content != null && (parity == BOTH || (x & 1) == parity)) {
                    visitor.visit(x, y, content);
                }
            }
        }
    }

    /** By rising x + y and then rising x, which on an isometric grid is row by row of the screen. */
    public static void diagonals(Cells cells, CellBox box, Cells.Visitor visitor) {
        // A chunk's diagonals span two bands of a chunk's side each.
        Map<Integer, List<Chunk>> bands = new TreeMap<>();
        List<Chunk> chunks = cells.chunksIn(box);
        chunks.sort(Comparator.<Chunk>comparingInt(chunk -> chunk.left).thenComparingInt(chunk -> -chunk.top));
        for (Chunk chunk : chunks) {
            bands.computeIfAbsent(chunk.left + chunk.top, sum -> new ArrayList<>())
                    .add(chunk);
            bands.computeIfAbsent(chunk.left + chunk.top + Chunk.SIDE, sum -> new ArrayList<>())
                    .add(chunk);
        }
        bands.forEach((first, band) -> {
            for (int sum = first; sum < first + Chunk.SIDE; sum++) {
                for (Chunk chunk : band) {
                    diagonal(chunk, box, sum, visitor);
                }
            }
        });
    }

    private static void diagonal(Chunk chunk, CellBox box, long sum, Cells.Visitor visitor) {
        long from = Math.max(Math.max(chunk.left, box.left()), sum - Math.min(chunk.top + Chunk.MASK, box.bottom()));
        long to = Math.min(Math.min(chunk.left + Chunk.MASK, box.right()), sum - Math.max(chunk.top, box.top()));
        for (long x = from; x <= to; x++) {
            Content content = chunk.get((int) x, (int) (sum - x));
            if (content != null) {
                visitor.visit((int) x, (int) (sum - x), content);
            }
        }
    }
}
