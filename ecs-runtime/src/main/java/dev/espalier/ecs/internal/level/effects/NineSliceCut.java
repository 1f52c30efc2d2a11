package dev.espalier.ecs.internal.level.effects;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.NineSlice;
import java.util.ArrayList;
import java.util.List;

/**
 * One part of a nine-slice picture.
 *
 * @param x from the picture's left edge, in its pixels
 * @param place from the part's unit square to that of the whole
 */
public record NineSliceCut(int x, int y, int width, int height, Affine2D place) {
    /** A side that would take more copies than this is stretched. */
    private static final int MAX_REPEATS = 256;

    private record Span(int start, int length, double from, double to) {}

    /** Cuts a picture of some pixels that is drawn at some size. Borders that do not fit shrink together. */
    public static List<NineSliceCut> of(
            NineSlice slices, int width, int height, double drawnWidth, double drawnHeight) {
        double pixel = slices.pixelSize > 0 ? slices.pixelSize : 1;
        List<Span> columns = spans(width, slices.left, slices.right, drawnWidth / pixel, slices.repeat);
        List<NineSliceCut> cuts = new ArrayList<>();
        for (Span row : spans(height, slices.top, slices.bottom, drawnHeight / pixel, slices.repeat)) {
            for (Span column : columns) {
                Affine2D place = new Affine2D(column.to - column.from, 0, 0, row.to - row.from, column.from, row.from);
                cuts.add(new NineSliceCut(column.start, row.start, column.length, row.length, place));
            }
        }
        return cuts;
    }

    private static List<Span> spans(int pixels, int before, int after, double drawn, boolean repeat) {
        int first = Math.max(0, Math.min(pixels, before));
        int last = Math.max(0, Math.min(pixels - first, after));
        int middle = pixels - first - last;
        double whole = middle == 0 ? pixels : Math.max(drawn, first + last);
        double gap = whole - first - last;
        List<Span> spans = new ArrayList<>();
        spans.add(new Span(0, first, 0, first / whole));
        if (repeat && middle > 0 && gap / middle <= MAX_REPEATS) {
            for (int done = 0; done < gap - 1e-3; done += middle) {
                double length = Math.min(middle, gap - done);
                spans.add(new Span(
                        first,
                        Math.max(1, (int) Math.round(length)),
                        (first + done) / whole,
                        (first + done + length) / whole));
            }
        } else {
            spans.add(new Span(first, middle, first / whole, 1 - last / whole));
        }
        spans.add(new Span(pixels - last, last, 1 - last / whole, 1));
        spans.removeIf(span -> span.length <= 0 || !(span.to > span.from));
        return spans;
    }
}
