package dev.espalier.ecs.draw;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.ecs.level.WorldTransform;

/** A game's drawing callbacks. A {@link Scenery} calls it on the world's thread; it must not change the world. */
public interface Renderer {
    /** The width in pixels, or 0 if unknown. Asked only for a sprite whose rectangle reaches its image's edge. */
    int imageWidth(String image);

    /** As {@link #imageWidth}. */
    int imageHeight(String image);

    /** Says whose tiles, sprite or shape the next calls draw. */
    default void startEntity(Entity entity) {}

    /** Draws a tile or a sprite over all that came before. */
    void draw(Piece piece);

    /** Draws a shape over all that came before. Shapes come whether or not they are in view. */
    default void draw(Shape shape, WorldTransform place) {}

    /** Draws words in the box around a shape, just after that shape and with its opacity. */
    default void draw(TextBlock text, Shape box, WorldTransform place) {}
}
