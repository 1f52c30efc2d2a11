package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.reflect.value.Value;
import java.util.Map;

/**
 * The aspects that an entity gets from a game's own types.
 *
 * @param slots only those in effect, since a standard component takes precedence
 * @param icon empty for none
 * @param points the stored list behind its path or polygon, or the null value
 * @param hasSprite whether its node's sprite comes from the mapping
 * @param hasShape whether its node's shape does
 */
public record MappedAspects(
        Map<MappedAspect, AspectField> slots,
        String icon,
        double order,
        Value points,
        boolean hasSprite,
        boolean hasShape) {
    public MappedAspects withPoints(Value list) {
        return new MappedAspects(slots, icon, order, list, hasSprite, hasShape);
    }
}
