package dev.espalier.editor.panels.fields;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.level.Shape;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.schema.FieldDef;
import java.util.List;
import org.junit.jupiter.api.Test;

class FieldConditionsTest {
    private static List<String> shown(Shape.Kind kind) {
        Shape shape = new Shape();
        shape.kind = kind;
        TypeInfo<Shape> type = new Registry().type(Shape.class);
        return type.def().fields().stream()
                .filter(field -> FieldConditions.applies(type.def(), field, type.toValue(shape)))
                .map(FieldDef::name)
                .toList();
    }

    @Test
    void aShapeShowsOnlyTheFieldsOfItsKind() {
        assertThat(shown(Shape.Kind.ELLIPSE))
                .contains("width", "pivotY", "fill")
                .doesNotContain("points");
        assertThat(shown(Shape.Kind.POLYLINE)).contains("points", "stroke").doesNotContain("width", "pivotX", "fill");
    }
}
