package dev.espalier.editor.panels.viewport.mapping;

import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.value.FieldPath;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Guesses what fields mean from the names that games usually give them. */
public final class FieldRoleGuesser {
    /** Each matches a whole path in lower case. */
    private static final Map<MappedAspect, String> NAMES = Map.ofEntries(
            Map.entry(MappedAspect.X, "((pos|position|location|translation)[._]?)?x"),
            Map.entry(MappedAspect.Y, "((pos|position|location|translation)[._]?)?y"),
            Map.entry(MappedAspect.ROTATION, "rotation|rot|angle|heading"),
            Map.entry(MappedAspect.SCALE_X, "scale([._]?x)?"),
            Map.entry(MappedAspect.SCALE_Y, "scale[._]?y"),
            Map.entry(MappedAspect.ORDER, "((pos|position)\\.)?z|z_?(index|order)|order|layer"),
            Map.entry(MappedAspect.WIDTH, "(.*\\.)?(width|w)|size([._]?x)?"),
            Map.entry(MappedAspect.HEIGHT, "(.*\\.)?(height|h)|size[._]?y"),
            Map.entry(MappedAspect.IMAGE, "(image|texture|sprite|atlas)_?(path|file|name)?"),
            Map.entry(MappedAspect.REGION, "(region|frame)_?(name)?"),
            Map.entry(MappedAspect.PATH, "path|route|waypoints|stops"),
            Map.entry(MappedAspect.POLYGON, "polygon|vertices|points|outline"));

    private FieldRoleGuesser() {}

    public static Map<MappedAspect, FieldPath> among(List<MappingTarget> targets) {
        Map<MappedAspect, FieldPath> found = new EnumMap<>(MappedAspect.class);
        NAMES.forEach((aspect, names) -> targets.stream()
                .filter(target -> target.suits(aspect)
                        && target.path().toString().toLowerCase(Locale.ROOT).matches(names))
                .findFirst()
                .ifPresent(target -> found.put(aspect, target.path())));
        // A libGDX region names its own image, whatever its field is called.
        targets.stream()
                .filter(target -> KindQueries.isArt(KindQueries.typeOf(target.schema(), target.kind())))
                .filter(target -> target.suits(MappedAspect.IMAGE) && !found.containsKey(MappedAspect.IMAGE))
                .findFirst()
                .ifPresent(target -> {
                    found.remove(MappedAspect.REGION, target.path());
                    found.put(MappedAspect.IMAGE, target.path());
                });
        return found;
    }
}
