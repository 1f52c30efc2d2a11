package dev.espalier.editor.panels.viewport.mapping;

import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.editor.document.project.TypeMapping;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Maps a component that holds only a scale or an angle, as many games keep them apart from the position. */
final class ScaleAndAngleGuesser {
    private ScaleAndAngleGuesser() {}

    /** Null for any other type, and for an angle whose unit nothing tells. */
    static @Nullable TypeMapping mappingOf(Schema schema, TypeDef type) {
        String name = type.name().toLowerCase(Locale.ROOT);
        TypeMapping empty = new TypeMapping(type.name(), Value.struct().build());
        if (name.matches("(.*[.$])?scale(component)?")) {
            List<MappingTarget> fields = MappingTarget.allIn(schema, type);
            String y = find(fields, "((scale|value)[._]?)?y")
                    .map(it -> it.path().toString())
                    .orElse("");
            return find(fields, "scale|value|factor|((scale|value)[._]?)?x")
                    .map(x -> empty.with("scaleX", x.path().toString()).with("scaleY", y))
                    .orElse(null);
        }
        if (name.matches("(.*[.$])?(angle|rotation)(component)?")) {
            List<MappingTarget> fields = MappingTarget.allIn(schema, type);
            return find(fields, "(rotation|rot|angle|value)?_?(deg|degrees|rad|radians)?")
                    .filter(angle -> !unitOf(angle, fields).isEmpty())
                    .map(angle ->
                            empty.with("rotation", angle.path().toString()).with("angle", unitOf(angle, fields)))
                    .orElse(null);
        }
        return null;
    }

    /** An angle with an origin beside it goes to {@code Batch.draw}, which takes degrees. */
    private static String unitOf(MappingTarget angle, List<MappingTarget> fields) {
        String name = nameOf(angle);
        if (!angle.angleUnit().isEmpty()) {
            return angle.angleUnit();
        } else if (name.matches(".*rad(ians)?")) {
            return "radians";
        }
        return name.matches(".*deg(rees)?") || find(fields, "(o|origin[._]?)x").isPresent() ? "degrees" : "";
    }

    private static Optional<MappingTarget> find(List<MappingTarget> fields, String names) {
        return fields.stream()
                .filter(it -> it.suits(MappedAspect.X) && nameOf(it).matches(names))
                .findFirst();
    }

    private static String nameOf(MappingTarget field) {
        return field.path().toString().toLowerCase(Locale.ROOT);
    }
}
