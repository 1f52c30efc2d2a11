package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.schema.FieldDef;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The editing hints from a field's declaration. The items of a collection share its hints. */
public record FieldHints(
        OptionalDouble min,
        OptionalDouble max,
        OptionalDouble step,
        boolean color,
        boolean assetPath,
        Angle.@Nullable Unit angleUnit,
        boolean readOnly) {
    static final FieldHints NONE = new FieldHints(
            OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.empty(), false, false, null, false);

    static FieldHints of(FieldDef field) {
        return new FieldHints(
                finite(field.min()),
                finite(field.max()),
                field.step().orElse(0) > 0 ? finite(field.step()) : OptionalDouble.empty(),
                field.isColor(),
                field.isAssetPath(),
                field.angleUnit(),
                field.isReadOnly());
    }

    private static OptionalDouble finite(OptionalDouble number) {
        return Double.isFinite(number.orElse(0)) ? number : OptionalDouble.empty();
    }

    public boolean hasSlider() {
        return min.isPresent() && max.isPresent() && min.getAsDouble() < max.getAsDouble();
    }

    public boolean isAngle() {
        return angleUnit != null;
    }

    /** Whether a number with these hints needs nothing but a box. */
    boolean isPlain() {
        return !hasSlider() && !isAngle() && !color;
    }
}
