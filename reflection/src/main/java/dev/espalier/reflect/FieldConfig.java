package dev.espalier.reflect;

import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.ShownWhen;
import dev.espalier.reflect.annotation.Spatial;
import dev.espalier.reflect.annotation.Step;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Tooltip;
import dev.espalier.reflect.internal.catalog.AnnotationHints;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;

/** Configures one field in code, in place of annotations. Valid only inside {@link TypeConfig#field}. */
public final class FieldConfig {
    private final String owner;
    private final Map<String, Value> hints;

    FieldConfig(String owner, Map<String, Value> hints) {
        this.owner = owner;
        this.hints = hints;
    }

    /** As {@link StoredName}. */
    public FieldConfig storedName(String name) {
        return hint(AnnotationHints.NAME, AnnotationHints.name(name, owner));
    }

    /** As {@link FormerNames}. */
    public FieldConfig formerNames(String... names) {
        return hint(AnnotationHints.FORMER_NAMES, AnnotationHints.texts(List.of(names)));
    }

    /** As {@link Range}; an infinite bound means no limit. */
    public FieldConfig range(double min, double max) {
        hints.putAll(AnnotationHints.range(min, max, owner));
        return this;
    }

    /** As {@link Step}. */
    public FieldConfig step(double step) {
        return hint("step", AnnotationHints.step(step, owner));
    }

    /** As {@link Tooltip}. */
    public FieldConfig tooltip(String text) {
        return hint("tooltip", Value.of(text));
    }

    /** As {@link Color}. */
    public FieldConfig color() {
        return hint("color", Value.of(true));
    }

    /** As {@link AssetPath}. */
    public FieldConfig assetPath() {
        return hint("assetPath", Value.of(true));
    }

    /** As {@link Angle}. */
    public FieldConfig angle(Angle.Unit unit) {
        return hint("angle", AnnotationHints.angle(unit));
    }

    /** As {@link Spatial}, in units. */
    public FieldConfig spatial(Spatial.Form form, boolean relative) {
        hints.putAll(AnnotationHints.spatial(form, relative, 0, owner));
        return this;
    }

    /** As {@link ShownWhen}. */
    public FieldConfig shownWhen(String field, String... values) {
        return hint("shownWhen", AnnotationHints.shownWhen(field, List.of(values)));
    }

    /** As {@link ReadOnly}. */
    public FieldConfig readOnly() {
        return hint("readOnly", Value.of(true));
    }

    /** As {@link Hidden}. */
    public FieldConfig hidden() {
        return hint("hidden", Value.of(true));
    }

    /** As {@link Opaque}. */
    public FieldConfig opaque() {
        return hint(AnnotationHints.OPAQUE, Value.of(true));
    }

    private FieldConfig hint(String key, Value value) {
        hints.put(key, value);
        return this;
    }
}
