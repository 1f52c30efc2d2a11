package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.Arrays;
import java.util.List;

/**
 * A picture of a level's rectangle, as premultiplied pixels.
 *
 * @param area that rectangle in the file's space, mirrored if need be so that y points down
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record LevelThumbnail(BoundingRect area, int width, int height, int[] pixels) {
    /** The rectangle of a level that has no bounds and draws nothing. */
    public static final BoundingRect USUAL_AREA =
            BoundingRect.sized(0, 0, new LevelBounds().width, new LevelBounds().height);

    /** A picture that is smaller than the art is drawn larger and averaged, up to this size. */
    private static final int MAX_OVERSAMPLED_SIDE = 1024;

    /**
     * Draws one level of a file, or all of the file for no entity.
     *
     * @param side the pixels of the longer side
     */
    public static LevelThumbnail of(DrawableLevel level, long entity, int side) {
        WorldAccess world = WorldInternals.inside(level.world);
        List<BoundingRect> outlines = LevelOutline.in(world).stream()
                .filter(outline -> entity == HandleBits.NONE || outline.entity() == entity)
                .map(LevelOutline::area)
                .toList();
        BoundingRect area = outlines.stream().reduce(BoundingRect::union).orElseGet(level::area);
        if (!(area.width() > 0 && area.height() > 0)) {
            area = USUAL_AREA;
        }
        double longest = Math.max(area.width(), area.height());
        int drawn = side;
        while (drawn < longest && drawn < MAX_OVERSAMPLED_SIDE) {
            drawn *= 2;
        }
        LevelBands bands = new LevelBands(level, area, drawn / longest);
        if (entity != HandleBits.NONE) {
            long[] parts = WorldLookup.subtrees(world.tree(), entity);
            Arrays.sort(parts);
            bands.drawOnly(part -> Arrays.binarySearch(parts, part.bits()) >= 0);
        }
        int[] pixels = new int[bands.width * bands.height];
        for (int y = 0; y < bands.height; y++) {
            bands.copyRow(y, pixels, y * bands.width);
        }
        int ground = PixelRaster.scaled(level.omittedBackground | 0xff000000, level.omittedBackground >>> 24);
        for (int i = 0; i < pixels.length && ground != 0; i++) {
            pixels[i] += PixelRaster.scaled(ground, 0xff - (pixels[i] >>> 24));
        }
        LevelThumbnail picture = new LevelThumbnail(
                level.isYUp() ? BoundingRect.between(area.left(), -area.top(), area.right(), -area.bottom()) : area,
                bands.width,
                bands.height,
                pixels);
        for (; drawn > side; drawn /= 2) {
            picture = picture.halved();
        }
        return picture;
    }

    /** Half as wide and high, with each pixel the mean of four. */
    public LevelThumbnail halved() {
        int across = (width + 1) / 2;
        int down = (height + 1) / 2;
        int[] means = new int[across * down];
        for (int y = 0; y < down; y++) {
            int upper = 2 * y * width;
            int lower = Math.min(2 * y + 1, height - 1) * width;
            for (int x = 0; x < across; x++) {
                int right = Math.min(2 * x + 1, width - 1);
                means[y * across + x] = mean(
                        pixels[upper + 2 * x], pixels[upper + right], pixels[lower + 2 * x], pixels[lower + right]);
            }
        }
        return new LevelThumbnail(area, across, down, means);
    }

    /** Two channels are summed at a time, each with room for its carry. */
    private static int mean(int a, int b, int c, int d) {
        int mask = 0x00ff00ff;
        int low = (a & mask) + (b & mask) + (c & mask) + (d & mask);
        int high = (a >>> 8 & mask) + (b >>> 8 & mask) + (c >>> 8 & mask) + (d >>> 8 & mask);
        return (low >>> 2 & mask) | (high >>> 2 & mask) << 8;
    }
}
