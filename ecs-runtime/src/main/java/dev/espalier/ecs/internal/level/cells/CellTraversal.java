package dev.espalier.ecs.internal.level.cells;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Visits cells in various orders. The time depends on the chunks that exist, however large the box is. */
public final class CellTraversal {
    private static final int BOTH = -1;

    private CellTraversal() {}

    /** Chunks that lie side by side, from the top and from the left. */
    static List<List<CellChunk>> bands(List<CellChunk> chunks) {
        Map<Integer, List<CellChunk>> bands = new TreeMap<>();
        chunks.stream()
                .sorted(Comparator.comparingInt(chunk -> chunk.left))
                .forEach(chunk -> bands.computeIfAbsent(chunk.top, top -> new ArrayList<>())
                        .add(chunk));
        return new ArrayList<>(bands.values());
    }

    public static void rows(Cells cells, CellBox box, boolean leftwards, boolean upwards, Cells.Visitor visitor) {
        List<List<CellChunk>> bands = bands(cells.chunksIn(box));
        if (upwards) {
            Collections.reverse(bands);
        }
        for (List<CellChunk> band : bands) {
            int top = Math.max(box.top(), band.get(0).top);
            int bottom = Math.min(box.bottom(), band.get(0).top + CellChunk.MASK);
            for (int y = top; y <= bottom; y++) {
                row(band, box, upwards ? bottom - (y - top) : y, leftwards, BOTH, visitor);
            }
        }
    }

    /** Each row in two passes: the columns of this parity, which stand higher, and then the others. */
    public static void zigzags(Cells cells, CellBox box, int firstParity, Cells.Visitor visitor) {
        for (List<CellChunk> band : bands(cells.chunksIn(box))) {
            int bottom = Math.min(box.bottom(), band.get(0).top + CellChunk.MASK);
            for (int y = Math.max(box.top(), band.get(0).top); y <= bottom; y++) {
                row(band, box, y, false, firstParity, visitor);
                row(band, box, y, false, 1 - firstParity, visitor);
            }
        }
    }

    private static void row(
            List<CellChunk> band, CellBox box, int y, boolean leftwards, int parity, Cells.Visitor visitor) {
        for (int i = 0; i < band.size(); i++) {
            CellChunk chunk = band.get(leftwards ? band.size() - 1 - i : i);
            @Nullable CellContent[] row = chunk.rows[y & CellChunk.MASK];
            int left = Math.max(box.left(), chunk.left);
            int right = Math.min(box.right(), chunk.left + CellChunk.MASK);
            for (int step = 0; row != null && step <= right - left; step++) {
                int x = leftwards ? right - step : left + step;
                CellContent content = row[x & CellChunk.MASK];
                if (content != null && (parity == BOTH || (x & 1) == parity)) {
                    visitor.visit(x, y, content);
                }
            }
        }
    }

    /** By rising x + y and then rising x, which on an isometric grid is row by row of the screen. */
    public static void diagonals(Cells cells, CellBox box, Cells.Visitor visitor) {
        // A chunk's diagonals span two bands of a chunk's side each.
        Map<Integer, List<CellChunk>> bands = new TreeMap<>();
        List<CellChunk> chunks = cells.chunksIn(box);
        chunks.sort(Comparator.<CellChunk>comparingInt(chunk -> chunk.left).thenComparingInt(chunk -> -chunk.top));
        for (CellChunk chunk : chunks) {
            bands.computeIfAbsent(chunk.left + chunk.top, sum -> new ArrayList<>())
                    .add(chunk);
            bands.computeIfAbsent(chunk.left + chunk.top + CellChunk.SIDE, sum -> new ArrayList<>())
                    .add(chunk);
        }
        bands.forEach((first, band) -> {
            for (int sum = first; sum < first + CellChunk.SIDE; sum++) {
                for (CellChunk chunk : band) {
                    diagonal(chunk, box, sum, visitor);
                }
            }
        });
    }

    private static void diagonal(CellChunk chunk, CellBox box, long sum, Cells.Visitor visitor) {
        long from =
                Math.max(Math.max(chunk.left, box.left()), sum - Math.min(chunk.top + CellChunk.MASK, box.bottom()));
        long to = Math.min(Math.min(chunk.left + CellChunk.MASK, box.right()), sum - Math.max(chunk.top, box.top()));
        for (long x = from; x <= to; x++) {
            CellContent content = chunk.get((int) x, (int) (sum - x));
            if (content != null) {
                visitor.visit((int) x, (int) (sum - x), content);
            }
        }
    }
}
