package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import java.util.List;

/** A large picture that draws itself, in draw order among the sprites and shapes. It is never picked by a click. */
public interface ViewportLayer {
    long entity();

    int order();

    /** Its extent in its entity's space. */
    BoundingRect extent();

    boolean isVisible();

    TileGrid grid();

    /** The URIs of the images that its tiles are cut from. */
    List<String> images();

    /** Takes the transform from its entity's space to the raster's pixels. With y up, pictures are to stay upright. */
    void paint(PixelRaster raster, Affine2D toPixels, boolean yUp);
}
