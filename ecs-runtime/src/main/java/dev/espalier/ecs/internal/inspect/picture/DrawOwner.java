package dev.espalier.ecs.internal.inspect.picture;

import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import org.jspecify.annotations.Nullable;

/**
 * Whose a shape is.
 *
 * @param entity its handle in the world that was asked, or 0
 * @param actor the name or else the class of the scene2d actor that was drawing
 * @param tileLayer the id of the map's layer that was being drawn, or 0
 * @param at the innermost place in the game's own code, if the frame was taken with sources
 */
public record DrawOwner(
        long entity,
        @Nullable String system,
        @Nullable String actor,
        int tileLayer,
        @Nullable SourcePlace at) {
    public static final DrawOwner NOBODY = new DrawOwner(0, null, null, 0, null);
}
