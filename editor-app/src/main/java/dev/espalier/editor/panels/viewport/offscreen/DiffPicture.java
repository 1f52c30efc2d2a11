package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.editor.scene.merge.SceneDifference;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Two versions of a level side by side. What has changed is outlined in both, and the rest is dimmed. */
public final class DiffPicture {
    /** Changes are marked in squares of this many pixels. */
    private static final int BLOCK = 8;

    private static final int GAP = 16;
    private static final int LINE = 2;
    private static final int BEFORE = 0xfff85149;
    private static final int AFTER = 0xff3fb950;
    private static final int GROUND = 0xff30363d;
    private static final int DIMMED = 110;

    private final LevelBands before;
    private final LevelBands after;
    private final int columns;
    private final int rows;
    private final BitSet changed = new BitSet();

    private DiffPicture(LevelBands before, LevelBands after) {
        this.before = before;
        this.after = after;
        columns = (before.width + BLOCK - 1) / BLOCK;
        rows = (before.height + BLOCK - 1) / BLOCK;
    }

    /** Marks the pixels that differ, and the entities that the differences name even if they look the same. */
    public static PngPicture draw(DrawableLevel older, DrawableLevel newer, List<SceneDifference> found, double scale) {
        BoundingRect area = older.area().union(newer.area());
        DiffPicture picture = new DiffPicture(new LevelBands(older, area, scale), new LevelBands(newer, area, scale));
        int width = 2 * picture.before.width + GAP;
        PngPicture.checkSize(width, picture.before.height);
        Set<String> ids = new HashSet<>();
        found.stream().map(SceneDifference::entity).filter(Objects::nonNull).forEach(ids::add);
        older.placesOf(ids).values().forEach(place -> picture.mark(place.through(picture.before.toPicture)));
        newer.placesOf(ids).values().forEach(place -> picture.mark(place.through(picture.after.toPicture)));
        picture.markPixels();
        return PngPicture.of(width, picture.before.height, picture::row);
    }

    private void markPixels() {
        int width = before.width;
        int[] both = new int[2 * width];
        for (int y = 0; y < before.height; y++) {
            before.copyRow(y, both, 0);
            after.copyRow(y, both, width);
            for (int x = 0; x < width; x++) {
                if (both[x] != both[width + x]) {
                    changed.set(y / BLOCK * columns + x / BLOCK);
                }
            }
        }
    }

    private void mark(BoundingRect pixels) {
        BoundingRect box = pixels.intersection(new BoundingRect(0, 0, before.width - 1, before.height - 1));
        for (int row = (int) box.top() / BLOCK; !box.isEmpty() && row <= (int) box.bottom() / BLOCK; row++) {
            changed.set(row * columns + (int) box.left() / BLOCK, row * columns + (int) box.right() / BLOCK + 1);
        }
    }

    private void row(int y, int[] into) {
        int right = before.width + GAP;
        before.copyRow(y, into, 0);
        after.copyRow(y, into, right);
        Arrays.fill(into, before.width, right - GAP / 2, BEFORE);
        Arrays.fill(into, right - GAP / 2, right, AFTER);
        for (int x = 0; x < before.width; x++) {
            boolean inside = isChanged(x, y);
            // The line lies outside a change, so that it hides none of it.
            boolean line = !inside
                    && (isChanged(x - LINE, y - LINE)
                            || isChanged(x + LINE, y - LINE)
                            || isChanged(x - LINE, y + LINE)
                            || isChanged(x + LINE, y + LINE));
            into[x] = line ? BEFORE : onGround(into[x], inside);
            into[right + x] = line ? AFTER : onGround(into[right + x], inside);
        }
    }

    private boolean isChanged(int x, int y) {
        return (x | y) >= 0 && x / BLOCK < columns && y / BLOCK < rows && changed.get(y / BLOCK * columns + x / BLOCK);
    }

    private int onGround(int pixel, boolean marked) {
        int shown = marked || changed.isEmpty() ? pixel : PixelRaster.scaled(pixel, DIMMED);
        return shown + PixelRaster.scaled(GROUND, PixelRaster.SOLID - (shown >>> 24));
    }
}
