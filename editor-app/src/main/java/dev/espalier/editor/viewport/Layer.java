package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.raster.Raster;
import java.util.List;

/** A large picture that draws itself, in draw order among the sprites and shapes. It is never picked by a click. */
public interface Layer {
    long entity();

    int order();

    /** Its extent in its entity's space. */
    Box extent();

    boolean isVisible();

    TileGrid grid();

    /** The URIs of the images that its tiles are cut from. */
    List<String> images();

    /** Takes the transform from its entity's space to the raster's pixels. With y up, pictures are to stay upright. */
    void paint(Raster raster, Affine toPixels, boolean yUp);
}
