package dev.espalier.editor.panels.viewport.placement;

import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;

/**
 * An entity's components, and where the game drew it just before and just after they were read.
 *
 * @param degrees how far its picture is turned
 * @param declared whether a standard component or a given mapping already puts it there
 * @param carriesBody whether a drag moves its body along with its other position
 */
record DrawnSample(
        Value.Struct components,
        BoundingRect before,
        BoundingRect after,
        double degrees,
        boolean declared,
        boolean carriesBody) {

    /** The number at a path of a component, or NaN. */
    double number(String component, FieldPath path) {
        return ValueTrees.at(components.get(component), path) instanceof Num number ? number.asDouble() : Double.NaN;
    }

    private double size() {
        return Math.max(Double.MIN_NORMAL, Math.max(after.width(), after.height()));
    }

    /** Whether a point is on the picture, or within half its size of it. */
    boolean isNear(double x, double y) {
        return before.union(after).grown(size() / 2).contains(x, y);
    }

    /** How far a point is from the picture's nearest corner, middle of an edge or centre, as a part of its size. */
    double error(double x, double y) {
        return Math.hypot(
                        error(x, before.left(), before.width(), after.left(), after.width()),
                        error(y, before.top(), before.height(), after.top(), after.height()))
                / size();
    }

    private static double error(double at, double from, double fromLength, double to, double toLength) {
        double least = Double.POSITIVE_INFINITY;
        for (int halves = 0; halves <= 2; halves++) {
            double first = from + fromLength * halves / 2;
            double second = to + toLength * halves / 2;
            least = Math.min(least, Math.max(0, Math.max(Math.min(first, second) - at, at - Math.max(first, second))));
        }
        return least;
    }
}
