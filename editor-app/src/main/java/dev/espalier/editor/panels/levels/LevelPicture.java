package dev.espalier.editor.panels.levels;

import dev.espalier.editor.panels.viewport.offscreen.LevelThumbnail;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/**
 * A level's thumbnail in several sizes, each half the one before.
 *
 * @param area the level's rectangle around its origin, with y down; empty if it cannot be drawn
 * @param problem why it cannot be drawn, or the empty text
 */
public record LevelPicture(BoundingRect area, List<Image> sizes, String problem) {
    private static final int SMALLEST_SIDE = 48;

    /** For any thread. */
    static LevelPicture of(LevelThumbnail largest) {
        List<Image> sizes = new ArrayList<>();
        for (LevelThumbnail next = largest; ; next = next.halved()) {
            WritableImage image = new WritableImage(next.width(), next.height());
            image.getPixelWriter()
                    .setPixels(
                            0,
                            0,
                            next.width(),
                            next.height(),
                            PixelFormat.getIntArgbPreInstance(),
                            next.pixels(),
                            0,
                            next.width());
            sizes.add(image);
            if (sideOf(image) < 2 * SMALLEST_SIDE) {
                return new LevelPicture(largest.area(), List.copyOf(sizes), "");
            }
        }
    }

    private static double sideOf(Image image) {
        return Math.max(image.getWidth(), image.getHeight());
    }

    /** The smallest image whose longer side has this many pixels, or else the largest; null if there is none. */
    public @Nullable Image image(double side) {
        for (int i = sizes.size() - 1; i >= 0; i--) {
            if (i == 0 || sideOf(sizes.get(i)) >= side) {
                return sizes.get(i);
            }
        }
        return null;
    }

    LevelPicture atMost(int side) {
        return new LevelPicture(
                area, sizes.stream().filter(image -> sideOf(image) <= side).toList(), problem);
    }
}
