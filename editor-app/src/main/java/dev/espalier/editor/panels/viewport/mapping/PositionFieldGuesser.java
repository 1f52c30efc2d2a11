package dev.espalier.editor.panels.viewport.mapping;

import dev.espalier.ecs.internal.inspect.viewport.NumericComponentType;
import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a game's own position among its components, by their {@code x} and {@code y} fields and their names. */
public final class PositionFieldGuesser {
    private static final Set<String> SURE = Set.of("position", "pos", "location", "loc", "translation");
    private static final Set<String> LIKELY = Set.of("transform", "coords", "coordinate", "coordinates", "spatial");
    private static final Set<String> SECOND_BEST =
            Set.of("previous", "prev", "last", "old", "next", "target", "spawn", "start", "home", "local", "screen");
    private static final Set<String> NOT_A_PLACE = Set.of(
            "velocity",
            "vel",
            "speed",
            "acceleration",
            "accel",
            "force",
            "impulse",
            "gravity",
            "direction",
            "dir",
            "facing",
            "heading",
            "scale",
            "size",
            "offset",
            "pivot",
            "origin",
            "anchor",
            "input",
            "motion",
            "movement",
            "delta",
            "rotation",
            "knockback",
            "aim");
    /** The least score of fields that are named like a position. */
    public static final int NAMED_AS_A_PLACE = 4;

    private PositionFieldGuesser() {}

    /** Every pair of {@code x} and {@code y} fields, the likeliest first. */
    public static List<PositionFields> candidates(List<NumericComponentType> types) {
        List<PositionFields> found = new ArrayList<>();
        for (NumericComponentType type : types) {
            for (FieldPath x : type.fields().keySet()) {
                for (FieldPath y : type.fields().keySet()) {
                    if (is(x, "x") && is(y, "y") && holder(x).equals(holder(y))) {
                        found.add(new PositionFields(type.name(), x, y));
                    }
                }
            }
        }
        found.sort(Comparator.comparingInt(PositionFieldGuesser::score).reversed());
        return found;
    }

    /** What to plot by default. Beside the standard components, only something named like a position counts. */
    public static @Nullable PositionFields best(ViewportFrame frame) {
        int needed = frame.nodes().isEmpty() ? 0 : NAMED_AS_A_PLACE;
        return candidates(frame.types()).stream()
                .filter(candidate ->
                        score(candidate) >= needed && !frame.mapping().places(candidate.type()))
                .findFirst()
                .orElse(null);
    }

    /** Such as {@code Position}, {@code Body.center} or {@code Cell (column, row)}. */
    public static String title(PositionFields fields, ViewportFrame frame) {
        NumericComponentType type = frame.type(fields.type());
        String name = type == null ? shortName(fields) : type.title();
        FieldPath holder = holder(fields.x());
        if (is(fields.x(), "x") && is(fields.y(), "y") && holder.equals(holder(fields.y()))) {
            return holder.isRoot() ? name : name + "." + holder;
        }
        return name + " (" + fields.x() + ", " + fields.y() + ")";
    }

    /** Ranks fields that all fit a picture. One named like a velocity, a target or an earlier position is below 0. */
    public static int scoreAmongFitting(PositionFields fields) {
        return words(shortName(fields) + " " + fields.x()).stream()
                        .anyMatch(word -> SECOND_BEST.contains(word) && !word.equals("screen"))
                ? -1
                : score(fields);
    }

    private static int score(PositionFields fields) {
        int type = nameScore(shortName(fields));
        int field = nameScore(holder(fields.x()).toString());
        // The field's name is the closer description: Movement.position is a place, and Transform.scale is not.
        return field < 0 ? field : field > 0 ? Math.max(0, type) / 4 + field - 1 : type;
    }

    private static List<String> words(String name) {
        return List.of(name.replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT)
                .split("[^a-z]+", -1));
    }

    private static int nameScore(String name) {
        List<String> words = words(name);
        if (words.stream().anyMatch(NOT_A_PLACE::contains)) {
            return -1;
        }
        int score = words.stream().anyMatch(SURE::contains) ? 8 : words.stream().anyMatch(LIKELY::contains) ? 6 : 0;
        return words.stream().anyMatch(SECOND_BEST::contains) ? score / 4 : score;
    }

    private static String shortName(PositionFields fields) {
        return fields.type().substring(fields.type().lastIndexOf('.') + 1);
    }

    private static boolean is(FieldPath path, String name) {
        return path.steps().get(path.steps().size() - 1) instanceof FieldPath.Key key
                && key.name().equalsIgnoreCase(name);
    }

    private static FieldPath holder(FieldPath path) {
        return path.prefix(path.steps().size() - 1);
    }
}
