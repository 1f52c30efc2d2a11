package dev.espalier.ecs.internal.inspect.viewport;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Maps a game's own types to viewport aspects. Only the {@link MappedFieldProbes} are sent to the game; the reader does the rest.
 *
 * @param types where two give an entity the same aspect, the earlier counts
 * @param assets the URI of the folder that a game loads images from, with its closing slash
 * @param unitsPerMetre the scale of Box2D bodies, or 0 to measure it from the other positions
 */
public record ViewportMapping(List<Type> types, @Nullable String assets, double pixelsPerUnit, double unitsPerMetre) {
    public static final ViewportMapping NONE = new ViewportMapping(List.of(), null, 1, 0);

    /** An option that changes how a type's fields are interpreted. */
    public enum Option {
        /** Its position is measured from the parent, not in the world. */
        FROM_PARENT,
        /** Its position is the corner with the least x and y, not the middle. */
        AT_CORNER,
        /** Its image is not stretched over the bounds. */
        NATURAL_SIZE,
        /** Its image's path starts at the entity's scene, not in the asset folder. */
        BESIDE_SCENE
    }

    /**
     * One type.
     *
     * @param name as the world's schema has it
     * @param image the image or atlas of entities that name none; or empty
     * @param icon the name of an icon; or empty
     */
    public record Type(
            String name, Map<MappedAspect, AspectField> slots, Set<Option> options, String image, String icon) {}

    /** Whether this type gives its entities their position. */
    public boolean places(String type) {
        return types.stream().anyMatch(each -> each.name.equals(type) && each.slots.containsKey(MappedAspect.X));
    }
}
