package dev.espalier.editor.panels.assets.actions;

import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PathStep;
import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.geometry.Point2D;

/** Computes the edits that position a new entity, which no frame shows yet, at a point in the world. */
final class PlacementEdits {
    private static final String TRANSFORM = "Transform2D";

    private PlacementEdits() {}

    /** Uses the project's mapping if the entity has a mapped position, and otherwise a Transform2D. */
    static List<Edit> at(
            EntityDetail entity, Point2D point, Viewport viewport, ViewportMapping mapping, Schema schema) {
        ViewportMapping.Type mapped = mapping.types().stream()
                .filter(type -> type.slots().keySet().containsAll(List.of(MappedAspect.X, MappedAspect.Y)))
                .filter(type -> entity.components().has(new ComponentNormalizer(schema).shortName(type.name())))
                .findFirst()
                .orElse(null);
        boolean absolute = mapped != null && !mapped.options().contains(ViewportMapping.Option.FROM_PARENT);
        Affine2D back = absolute ? Affine2D.IDENTITY : space(entity, viewport).inverse();
        Point2D local = back.isFinite()
                ? new Point2D(back.x(point.getX(), point.getY()), back.y(point.getX(), point.getY()))
                : point;
        List<Edit> edits = new ArrayList<>();
        if (mapped == null && !entity.components().has(TRANSFORM)) {
            edits.add(Edit.put(entity.entity(), TRANSFORM, Value.struct().build()));
        }
        for (MappedAspect axis : List.of(MappedAspect.X, MappedAspect.Y)) {
            AspectField slot = mapped == null
                    ? AspectField.standard(TRANSFORM, axis)
                    : Objects.requireNonNull(mapped.slots().get(axis));
            edits.add(
                    slot.set(HandleBits.parse(entity.entity()), axis == MappedAspect.X ? local.getX() : local.getY()));
        }
        return edits;
    }

    /** The space of the nearest ancestor that the viewport knows; the other ancestors have no position. */
    private static Affine2D space(EntityDetail entity, Viewport viewport) {
        Map<Long, Affine2D> spaces = new HashMap<>();
        viewport.frame().nodes().forEach(node -> spaces.put(node.entity(), node.world()));
        Affine2D space = Affine2D.IDENTITY;
        for (PathStep above : entity.path().subList(0, entity.path().size() - 1)) {
            space = spaces.getOrDefault(HandleBits.parse(above.entity()), space);
        }
        return space;
    }
}
