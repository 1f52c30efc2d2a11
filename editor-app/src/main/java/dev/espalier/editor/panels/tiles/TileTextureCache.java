package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.draw.Piece;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.RasterTexture;
import dev.espalier.editor.panels.viewport.render.TileRasters;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.ui.theme.FxColors;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/** Caches the pixels of tiles. A lookup allocates nothing, since one drawing of a large map makes a million of them. */
final class TileTextureCache {
    private static final int SLOTS = 4096;

    private record Entry(
            String image,
            int x,
            int y,
            int width,
            int height,
            int rgb,
            @Nullable RasterTexture texture) {}

    private final ViewportImageCache images;
    private @Nullable Entry[] entries = new Entry[SLOTS];
    private int version;

    TileTextureCache(ViewportImageCache images) {
        this.images = images;
    }

    /** Changes when any image has been loaded. */
    int version() {
        if (version != images.version()) {
            version = images.version();
            entries = new Entry[SLOTS];
        }
        return version;
    }

    /** Tinted, and not faded; null if there is none, or none yet. */
    @Nullable
    Image picture(Piece piece) {
        return piece.image().isEmpty()
                ? null
                : images.picture(piece.image(), source(piece), FxColors.of(piece.color() | 0xff000000));
    }

    private static BoundingRect source(Piece it) {
        return BoundingRect.sized(it.sourceX(), it.sourceY(), it.sourceWidth(), it.sourceHeight());
    }

    /** Null while its image is loading. */
    @Nullable
    RasterTexture of(Piece piece) {
        int rgb = piece.color() & 0xffffff;
        int slot = ((piece.image().hashCode() + rgb + piece.sourceX() * 4099 + piece.sourceY()) * 0x9e3779b9) >>> 20;
        Entry entry = entries[slot];
        if (entry == null
                || entry.x != piece.sourceX()
                || entry.y != piece.sourceY()
                || entry.rgb != rgb
                || entry.width != piece.sourceWidth()
                || entry.height != piece.sourceHeight()
                || !entry.image.equals(piece.image())) {
            Image picture = picture(piece);
            boolean lost = piece.image().isEmpty() || images.problem(piece.image(), source(piece)) != null;
            RasterTexture texture = picture != null ? images.texture(picture) : lost ? TileRasters.MISSING : null;
            entry = new Entry(
                    piece.image(),
                    piece.sourceX(),
                    piece.sourceY(),
                    piece.sourceWidth(),
                    piece.sourceHeight(),
                    rgb,
                    texture);
            entries[slot] = entry;
        }
        return entry.texture;
    }
}
