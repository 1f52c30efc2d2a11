package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.effects.ShownFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Caches a layer's pixels at one zoom in square pages. A pan draws only new pages, and a stroke only touched ones. */
final class LayerPixelCache {
    private static final int SIDE = 128;
    private static final BoundingRect WHOLE = new BoundingRect(0, 0, SIDE, SIDE);

    /** Draws the part of a layer that falls in a box of a raster. */
    @FunctionalInterface
    interface Painter {
        /** Says whether it drew anything. */
        boolean paint(PixelRaster raster, Affine2D toPixels, BoundingRect part);
    }

    private static final class Page {
        final double left;
        final double top;

        @Nullable
        PixelRaster raster;

        BoundingRect stale = WHOLE;

        /** The part that holds animated tiles, and the time at which the first of them changes. */
        BoundingRect animated = BoundingRect.EMPTY;

        long changesAt = ShownFrame.NEVER;
        boolean opaque;

        Page(double left, double top) {
            this.left = left;
            this.top = top;
        }
    }

    private Map<Long, Page> pages = new HashMap<>();
    private @Nullable PixelRaster spare;
    private @Nullable Page painting;
    private long paintedAt;

    /** From the layer's space to the plane that the pages tile. */
    private Affine2D map = Affine2D.IDENTITY;

    void clear() {
        pages.clear();
    }

    /** Takes a box of the layer's own space. */
    void invalidate(BoundingRect changed) {
        BoundingRect onPlane = changed.through(map).grown(1);
        for (Page page : pages.values()) {
            BoundingRect part = onPlane.through(Affine2D.IDENTITY.shifted(-page.left, -page.top))
                    .intersection(WHOLE);
            page.stale = part.isEmpty() ? page.stale : page.stale.union(part);
        }
    }

    /** For a painter: says that a box of its raster will be out of date at some time. */
    void expire(BoundingRect box, long time) {
        BoundingRect part = box.grown(1).intersection(WHOLE);
        if (painting != null && !part.isEmpty()) {
            painting.animated = painting.animated.union(part);
            painting.changesAt = Math.min(painting.changesAt, time);
        }
    }

    /**
     * Draws the layer as it is at a time, and returns the next time at which something in view changes. Nothing is drawn
     * outside the extent, which is in the layer's own space.
     */
    long paint(PixelRaster target, Affine2D toPixels, BoundingRect extent, long millis, Painter painter) {
        double shiftX = Math.rint(toPixels.tx() - map.tx());
        double shiftY = Math.rint(toPixels.ty() - map.ty());
        boolean alike = toPixels.xx() == map.xx()
                && toPixels.yx() == map.yx()
                && toPixels.xy() == map.xy()
                && toPixels.yy() == map.yy();
        if (pages.isEmpty() || !alike || Math.abs(shiftX) + Math.abs(shiftY) > Integer.MAX_VALUE) {
            pages.clear();
            map = toPixels;
            shiftX = 0;
            shiftY = 0;
        }
        BoundingRect due = new BoundingRect(-shiftX, -shiftY, target.width() - 1 - shiftX, target.height() - 1 - shiftY)
                .intersection(extent.through(map).grown(1));
        Map<Long, Page> kept = new HashMap<>();
        long next = ShownFrame.NEVER;
        for (int y = (int) Math.floor(due.top() / SIDE); !due.isEmpty() && y <= due.bottom() / SIDE; y++) {
            for (int x = (int) Math.floor(due.left() / SIDE); x <= due.right() / SIDE; x++) {
                Page page = pages.get(Cells.key(x, y));
                page = page == null ? new Page((double) x * SIDE, (double) y * SIDE) : page;
                kept.put(Cells.key(x, y), page);
                if (page.changesAt <= millis || millis < paintedAt) {
                    page.stale = page.stale.union(page.animated);
                    page.animated = BoundingRect.EMPTY;
                    page.changesAt = ShownFrame.NEVER;
                }
                refresh(page, painter);
                if (page.changesAt < next
                        && page.animated
                                .through(Affine2D.IDENTITY.shifted(page.left, page.top))
                                .touches(due)) {
                    next = page.changesAt;
                }
                if (page.raster != null) {
                    target.draw(page.raster, (int) (page.left + shiftX), (int) (page.top + shiftY), page.opaque);
                }
            }
        }
        pages = kept;
        paintedAt = millis;
        return next;
    }

    private void refresh(Page page, Painter painter) {
        BoundingRect stale = page.stale;
        if (stale.isEmpty()) {
            return;
        }
        page.stale = BoundingRect.EMPTY;
        PixelRaster raster = page.raster != null ? page.raster : spare != null ? spare : new PixelRaster(SIDE, SIDE);
        BoundingRect part = page.raster == null
                ? WHOLE
                : new BoundingRect(
                        Math.floor(stale.left()),
                        Math.floor(stale.top()),
                        Math.ceil(stale.right()),
                        Math.ceil(stale.bottom()));
        raster.restart((int) part.left(), (int) part.top(), (int) part.right(), (int) part.bottom());
        painting = page;
        boolean drew = painter.paint(raster, map.shifted(-page.left, -page.top), part.grown(1));
        if (page.raster == null) {
            page.raster = drew ? raster : null;
            spare = drew ? null : raster;
        }
        page.opaque = page.raster != null && raster.isOpaque();
    }
}
