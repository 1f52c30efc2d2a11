package dev.espalier.editor.panels.viewport.mapping;

import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.editor.document.project.TypeMapping;
import dev.espalier.reflect.value.Value;
import java.util.EnumMap;
import java.util.Map;

/**
 * The fields of one component that put an entity where the game draws it.
 *
 * @param scale how far the picture moves when a field grows by 1
 * @param body whether the fields are a Box2D body's
 * @param others further keys of the type's mapping, such as {@code rotation}
 */
public record PositionBinding(PositionFields fields, double scale, boolean body, Value.Struct others) {

    public PositionBinding {
        if (!(scale > 0 && Double.isFinite(scale))) {
            throw new IllegalArgumentException("the scale must be a number above 0, not " + scale);
        }
    }

    TypeMapping mapping() {
        return new TypeMapping(fields.type(), others)
                .with("x", fields.x().toString())
                .with("y", fields.y().toString());
    }

    /** A type's fields, with its position in the picture's units. */
    static ViewportMapping.Type scaled(ViewportMapping.Type type, double scale) {
        Map<MappedAspect, AspectField> slots = new EnumMap<>(MappedAspect.class);
        type.slots()
                .forEach((aspect, slot) -> slots.put(
                        aspect,
                        aspect == MappedAspect.X || aspect == MappedAspect.Y
                                ? new AspectField(slot.component(), slot.path(), slot.kind(), scale)
                                : slot));
        return new ViewportMapping.Type(type.name(), slots, type.options(), type.image(), type.icon());
    }
}
