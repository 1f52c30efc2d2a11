package dev.espalier.editor.mapping;

import dev.espalier.ecs.internal.viewport.Aspect;
import dev.espalier.reflect.value.FieldPath;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Guesses what fields mean from the names that games usually give them. */
public final class Guesses {
    /** Each matches a whole path in lower case. */
    private static final Map<Aspect, String> NAMES = Map.ofEntries(
            Map.entry(Aspect.X, "((pos|position|location|translation)[._]?)?x"),
            Map.entry(Aspect.Y, "((pos|position|location|translation)[._]?)?y"),
            Map.entry(Aspect.ROTATION, "rotation|rot|angle|heading"),
            Map.entry(Aspect.SCALE_X, "scale([._]?x)?"),
            Map.entry(Aspect.SCALE_Y, "scale[._]?y"),
            Map.entry(Aspect.ORDER, "((pos|position)\\.)?z|z_?(index|order)|order|layer"),
            Map.entry(Aspect.WIDTH, "(.*\\.)?(width|w)|size([._]?x)?"),
            Map.entry(Aspect.HEIGHT, "(.*\\.)?(height|h)|size[._]?y"),
            Map.entry(Aspect.IMAGE, "(image|texture|sprite|atlas)_?(path|file|name)?"),
            Map.entry(Aspect.REGION, "(region|frame)_?(name)?"),
            Map.entry(Aspect.PATH, "path|route|waypoints|stops"),
            Map.entry(Aspect.POLYGON, "polygon|vertices|points|outline"));

    private Guesses() {}

    public static Map<Aspect, FieldPath> among(List<Target> targets) {
        Map<Aspect, FieldPath> found = new EnumMap<>(Aspect.class);
        NAMES.forEach((aspect, names) -> targets.stream()
                .filter(target -> target.suits(aspect)
                        && target.path().toString().toLowerCase(Locale.ROOT).matches(names))
                .findFirst()
                .ifPresent(target -> found.put(aspect, target.path())));
        return found;
    }
}
