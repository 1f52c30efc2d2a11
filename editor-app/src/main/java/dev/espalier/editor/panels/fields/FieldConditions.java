package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.Map;
import java.util.Set;

/** Says whether a field means anything, given the other fields of its object. */
final class FieldConditions {
    private static final Set<String> BOXES = Set.of("RECTANGLE", "ELLIPSE");

    /**
     * The values of {@code kind} that a standard type's field needs. These are not annotations, which would change the
     * types that every saved scene holds.
     */
    private static final Map<String, Set<String>> KINDS = Map.of(
            "Shape.width",
            BOXES,
            "Shape.height",
            BOXES,
            "Shape.pivotX",
            BOXES,
            "Shape.pivotY",
            BOXES,
            "Shape.points",
            Set.of("POLYGON", "POLYLINE"),
            "Shape.fill",
            Set.of("RECTANGLE", "ELLIPSE", "POINT", "POLYGON"),
            "TileGrid.stagger",
            Set.of("STAGGERED", "HEXAGONAL"),
            "TileGrid.hexSide",
            Set.of("HEXAGONAL"));

    private FieldConditions() {}

    static boolean applies(TypeDef type, FieldDef field, Value owner) {
        if (!(owner instanceof Value.Struct struct)) {
            return true;
        }
        Set<String> kinds = TypeNames.isStandard(type.name()) ? KINDS.get(type.shortName() + "." + field.name()) : null;
        return (kinds != null && struct.get("kind") instanceof Value.Text kind)
                ? kinds.contains(kind.value())
                : field.appliesTo(struct);
    }
}
