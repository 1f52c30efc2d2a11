package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.Tooltip;

/**
 * A colour that is drawn as transparent in the images of this entity's {@link Sprite} or {@link Tileset}, for art that
 * has no alpha channel. Write the field freely on the world's thread.
 */
@Tooltip("A colour of this entity's sprite or tileset that is drawn as transparent")
public final class ColorKey {
    /** {@code #rrggbb}, which is compared with each pixel before any tint. */
    @Color
    @Tooltip("Pixels of exactly this colour are left out")
    public String color = "#ff00ff";

    /** Magenta. */
    public ColorKey() {}

    /** Takes {@code #rrggbb}. */
    public ColorKey(String color) {
        this.color = color;
    }
}
