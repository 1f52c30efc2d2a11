package dev.espalier.samples.dungeon.window;

import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.level.Sprite;
import java.net.URL;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import javafx.geometry.Dimension2D;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Caches the tinted parts of sprite sheets. For the JavaFX thread, except for {@link #size}. */
final class SpriteImageCache {
    /** Dragging a colour in the editor makes a picture for each value that it passes. */
    private static final int MAX_KEPT = 512;

    record Cut(String image, int x, int y, int width, int height, Color tint) {
        static Cut of(Piece piece) {
            int argb = piece.color();
            Color tint = Color.rgb(argb >> 16 & 0xff, argb >> 8 & 0xff, argb & 0xff, (argb >>> 24) / 255.0);
            return new Cut(
                    piece.image(), piece.sourceX(), piece.sourceY(), piece.sourceWidth(), piece.sourceHeight(), tint);
        }
    }

    private final Function<String, @Nullable URL> files;
    private final Map<String, Optional<Image>> sheets = new ConcurrentHashMap<>();
    private final Map<Cut, Optional<Image>> cuts = new HashMap<>();

    SpriteImageCache(Function<String, @Nullable URL> files) {
        this.files = files;
    }

    /** The colour that this text names, or white. */
    static Color color(@Nullable String text) {
        try {
            return text == null ? Color.WHITE : Color.web(text);
        } catch (IllegalArgumentException e) {
            return Color.WHITE;
        }
    }

    /** Null if the image is missing, or the sprite's rectangle lies outside it. */
    @Nullable
    Image of(Sprite sprite) {
        return of(new Cut(
                Objects.toString(sprite.image, ""),
                sprite.sourceX,
                sprite.sourceY,
                sprite.sourceWidth,
                sprite.sourceHeight,
                color(sprite.tint)));
    }

    /** Any thread. A missing image has the size of one tile. */
    Dimension2D size(String image) {
        return sheets.computeIfAbsent(image, this::load)
                .map(it -> new Dimension2D(it.getWidth(), it.getHeight()))
                .orElse(new Dimension2D(16, 16));
    }

    @Nullable
    Image of(Cut cut) {
        if (cuts.size() > MAX_KEPT) {
            cuts.clear();
        }
        return cuts.computeIfAbsent(
                        cut,
                        key -> sheets.computeIfAbsent(key.image(), this::load).map(sheet -> cut(sheet, key)))
                .orElse(null);
    }

    private Optional<Image> load(String name) {
        return Optional.ofNullable(files.apply(name))
                .map(url -> new Image(url.toString()))
                .filter(image -> !image.isError());
    }

    private static @Nullable Image cut(Image sheet, Cut cut) {
        int width = Math.min((int) sheet.getWidth() - cut.x(), cut.width() > 0 ? cut.width() : Integer.MAX_VALUE);
        int height = Math.min((int) sheet.getHeight() - cut.y(), cut.height() > 0 ? cut.height() : Integer.MAX_VALUE);
        if (cut.x() < 0 || cut.y() < 0 || width <= 0 || height <= 0) {
            return null;
        }
        WritableImage part = new WritableImage(sheet.getPixelReader(), cut.x(), cut.y(), width, height);
        Color tint = cut.tint();
        for (int y = 0; y < height && !tint.equals(Color.WHITE); y++) {
            for (int x = 0; x < width; x++) {
                Color pixel = part.getPixelReader().getColor(x, y);
                part.getPixelWriter()
                        .setColor(
                                x,
                                y,
                                Color.color(
                                        pixel.getRed() * tint.getRed(), pixel.getGreen() * tint.getGreen(),
                                        pixel.getBlue() * tint.getBlue(), pixel.getOpacity() * tint.getOpacity()));
            }
        }
        return part;
    }
}
