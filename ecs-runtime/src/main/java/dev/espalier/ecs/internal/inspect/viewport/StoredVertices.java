package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.level.Shape;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;

/** A stored list of points: objects with {@code x} and {@code y}, or bare numbers in pairs as libGDX has them. */
public final class StoredVertices {
    private StoredVertices() {}

    public static boolean isFlat(List<Value> items) {
        return !items.isEmpty() && items.get(0) instanceof Num;
    }

    /** A value that is not a number counts as 0. */
    public static List<Shape.Vertex> of(Value stored) {
        List<Value> items = stored instanceof Value.Items list ? list.items() : List.of();
        List<Shape.Vertex> points = new ArrayList<>();
        if (isFlat(items)) {
            for (int i = 0; i + 1 < items.size(); i += 2) {
                points.add(vertex(items.get(i), items.get(i + 1)));
            }
        } else {
            for (Value item : items) {
                points.add(item instanceof Value.Struct it ? vertex(it.get("x"), it.get("y")) : new Shape.Vertex(0, 0));
            }
        }
        return points;
    }

    private static Shape.Vertex vertex(Value x, Value y) {
        return new Shape.Vertex((float) ViewportValues.number(x, 0), (float) ViewportValues.number(y, 0));
    }
}
