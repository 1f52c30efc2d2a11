package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.geometry.Affine2D;

/**
 * What a game drew for one entity.
 *
 * @param space the transform from the units of the camera that drew it to the world's
 * @param whole its extent in those units, with any transparent margins
 * @param degrees how far its first quad is turned in those units
 * @param outline transforms the unit square to a box in the world around its visible pixels
 * @param backdrop whether it fills much of the game's window
 */
public record DrawnThing(Affine2D space, BoundingRect whole, double degrees, Affine2D outline, boolean backdrop) {

    static final BoundingRect UNIT = new BoundingRect(0, 0, 1, 1);

    /** The extent of its visible pixels in the world. */
    public BoundingRect bounds() {
        return UNIT.through(outline);
    }
}
