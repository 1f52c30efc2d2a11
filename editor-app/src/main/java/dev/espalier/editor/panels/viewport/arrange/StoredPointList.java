package dev.espalier.editor.panels.viewport.arrange;

import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.StoredVertices;
import dev.espalier.ecs.level.Shape;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The stored list behind a path or a polygon. A point keeps its other fields, such as how long a guard waits there.
 *
 * @param axis what the keys of a point's numbers start with, before their x and y
 */
public record StoredPointList(AspectField slot, List<Value> items, String axis) {
    StoredPointList(AspectField slot, List<Value> items) {
        this(slot, items, "");
    }

    static StoredPointList of(AspectField slot, List<Shape.Vertex> points) {
        return new StoredPointList(
                slot,
                points.stream()
                        .<Value>map(point -> Value.struct()
                                .put("x", Value.of(point.x()))
                                .put("y", Value.of(point.y()))
                                .build())
                        .toList());
    }

    private int stride() {
        return StoredVertices.isFlat(items) ? 2 : 1;
    }

    public StoredPointList moved(int point, double x, double y) {
        List<Value> changed = new ArrayList<>(items);
        if (stride() == 2) {
            changed.set(2 * point, slot.value(x));
            changed.set(2 * point + 1, slot.value(y));
        } else {
            Value.Struct old = items.get(point) instanceof Value.Struct it
                    ? it
                    : Value.struct().build();
            changed.set(point, old.with(axis + "x", slot.value(x)).with(axis + "y", slot.value(y)));
        }
        return new StoredPointList(slot, changed, axis);
    }

    /**
     * With a new point at this place in the list, which is a copy of its neighbour.
     *
     * @param flat whether an empty list holds bare numbers
     */
    public StoredPointList inserted(int point, boolean flat) {
        List<Value> changed = new ArrayList<>(items);
        if (items.isEmpty()) {
            changed.addAll(Collections.nCopies(flat ? 2 : 1, flat ? slot.value(0) : Value.ofNull()));
        } else {
            int neighbour = Math.max(0, point - 1) * stride();
            changed.addAll(point * stride(), items.subList(neighbour, neighbour + stride()));
        }
        return new StoredPointList(slot, changed, axis);
    }

    public StoredPointList without(int point) {
        List<Value> changed = new ArrayList<>(items);
        changed.subList(point * stride(), (point + 1) * stride()).clear();
        return new StoredPointList(slot, changed, axis);
    }
}
