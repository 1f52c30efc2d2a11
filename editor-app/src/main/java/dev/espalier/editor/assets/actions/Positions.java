package dev.espalier.editor.assets.actions;

import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.internal.prefab.Dialect;
import dev.espalier.ecs.internal.viewport.Aspect;
import dev.espalier.ecs.internal.viewport.Mapping;
import dev.espalier.ecs.internal.viewport.Slot;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.viewport.Viewport;
import dev.espalier.inspector.internal.client.Results;
import dev.espalier.inspector.internal.client.Results.Detail;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.geometry.Point2D;

/** Computes the edits that position a new entity, which no frame shows yet, at a point in the world. */
final class Positions {
    private static final String TRANSFORM = "Transform2D";

    private Positions() {}

    /** Uses the project's mapping if the entity has a mapped position, and otherwise a Transform2D. */
    static List<Edit> at(Detail entity, Point2D point, Viewport viewport, Mapping mapping, Schema schema) {
        Mapping.Type mapped = mapping.types().stream()
                .filter(type -> type.slots().keySet().containsAll(List.of(Aspect.X, Aspect.Y)))
                .filter(type -> entity.components().has(new Dialect(schema).shortName(type.name())))
                .findFirst()
                .orElse(null);
        boolean absolute = mapped != null && !mapped.options().contains(Mapping.Option.FROM_PARENT);
        Affine back = absolute ? Affine.IDENTITY : space(entity, viewport).inverse();
        Point2D local = back.isFinite()
                ? new Point2D(back.x(point.getX(), point.getY()), back.y(point.getX(), point.getY()))
                : point;
        List<Edit> edits = new ArrayList<>();
        if (mapped == null && !entity.components().has(TRANSFORM)) {
            edits.add(Edit.put(entity.entity(), TRANSFORM, Value.struct().build()));
        }
        for (Aspect axis : List.of(Aspect.X, Aspect.Y)) {
            Slot slot = mapped == null
                    ? Slot.standard(TRANSFORM, axis)
                    : Objects.requireNonNull(mapped.slots().get(axis));
            edits.add(slot.set(Handles.parse(entity.entity()), axis == Aspect.X ? local.getX() : local.getY()));
        }
        return edits;
    }

    /** The space of the nearest ancestor that the viewport knows; the other ancestors have no position. */
    private static Affine space(Detail entity, Viewport viewport) {
        Map<Long, Affine> spaces = new HashMap<>();
        viewport.frame().nodes().forEach(node -> spaces.put(node.entity(), node.world()));
        Affine space = Affine.IDENTITY;
        for (Results.Step above : entity.path().subList(0, entity.path().size() - 1)) {
            space = spaces.getOrDefault(Handles.parse(above.entity()), space);
        }
        return space;
    }
}
