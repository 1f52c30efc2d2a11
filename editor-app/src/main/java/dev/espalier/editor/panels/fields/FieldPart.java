package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A field's place in its parent. A field is kept for as long as its parent has an equal part.
 *
 * @param step the path from the holder
 * @param key the kind of the key that is edited beside this value
 * @param box the kind that is declared, where the value is edited inside the object that names its class
 */
record FieldPart(
        FieldModel.Role role,
        String label,
        FieldPath step,
        Kind kind,
        FieldHints hints,
        @Nullable FieldDef declared,
        @Nullable Kind key,
        @Nullable Kind box) {

    static FieldPart of(FieldModel.Role role, String label, FieldPath step, Kind kind, FieldHints hints) {
        return new FieldPart(role, label, step, kind, hints, null, null, null);
    }

    static FieldPart declared(FieldModel.Role role, FieldPath step, FieldDef field) {
        return new FieldPart(role, field.name(), step, field.kind(), FieldHints.of(field), field, null, null);
    }

    FieldPart keyed(Kind keyKind) {
        return new FieldPart(role, label, step, kind, hints, declared, keyKind, box);
    }

    /** This place, edited as the collection or plain value that lies beside its {@code $type}. */
    FieldPart boxing(Kind inner) {
        return new FieldPart(role, label, step, inner, hints, declared, key, kind);
    }

    int maxItems() {
        return declared == null ? Integer.MAX_VALUE : declared.maxItems();
    }

    boolean isBoxed() {
        return box != null;
    }

    /** The kind that the holder declares. */
    Kind placeKind() {
        return box != null ? box : kind;
    }

    Value in(Value holder) {
        return Objects.requireNonNullElse(ValueTrees.at(holder, step), Value.ofNull());
    }

    /** The position in a list, a set or a list of pairs, or -1. */
    int index() {
        return !step.isRoot() && step.steps().get(0) instanceof FieldPath.Index index ? index.position() : -1;
    }

    /** The key in an object, as stored, or the empty string. */
    String name() {
        return !step.isRoot() && step.steps().get(0) instanceof FieldPath.Key name ? name.name() : "";
    }
}
