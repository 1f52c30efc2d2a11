package dev.espalier.editor.panels.fields;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.function.UnaryOperator;

/** Replaces a field's whole value: by its default, a blank, or pasted JSON. Read-only and opaque fields stay. */
public final class ValueReplacer {
    private ValueReplacer() {}

    public static String copy(FieldModel field) {
        return field.value().toString();
    }

    /** Fields that pasted JSON leaves out keep their values. */
    public static void paste(FieldModel field, String json) {
        if (field.isFixed()) {
            field.explain("Cannot paste: other fields refer to these objects; paste into their fields");
            return;
        }
        Schema schema = field.host().schema();
        try {
            Value pasted = JsonValueReader.parse(json.replaceFirst("^\uFEFF", ""));
            if (pasted.isNull() && !field.isNullable()) {
                throw EditFailures.refusal("this value cannot be null");
            }
            if (ValueTrees.holdsOpaque(pasted)
                    && (schema.structOf(field.kind(), pasted) == null
                            || field.values().stream()
                                    .anyMatch(old -> old.isNull()
                                            || !FieldPartLister.tag(old).equals(FieldPartLister.tag(pasted))))) {
                throw EditFailures.refusal("it stands for an object of the game's, which text cannot bring along");
            }
            // A boxed value takes text for itself, and null or a value that names a class for its whole place.
            boolean whole = pasted.isNull() || (pasted instanceof Value.Struct struct && struct.has(ValueTrees.TYPE));
            Kind kind = whole ? field.part().placeKind() : field.kind();
            Value fitted = schema.conform(kind, pasted);
            String refusal = JdkTextValues.refusal(schema, kind, fitted);
            if (refusal != null) {
                throw EditFailures.refusal(refusal);
            }
            if (field.shape().editor() == FieldShape.Editor.NUMBER && field.kind() != Kind.Scalar.ANY && !whole) {
                field.scale().requireInRange(fitted);
            }
            Value given = only(schema, kind, fitted, pasted);
            UnaryOperator<Value> change = old -> merged(schema, kind, old, given);
            if (ValueTrees.holdsOpaque(pasted)
                    && field.values().stream().allMatch(old -> !old.equals(pasted) && old.equals(change.apply(old)))) {
                throw EditFailures.refusal(
                        "the fields that differ hold objects of the game's, which text cannot bring along");
            }
            if (whole) {
                field.replace("Paste " + field.name(), change);
            } else {
                field.change("Paste " + field.name(), change);
            }
        } catch (ValueException e) {
            field.explain("Cannot paste: " + e.getMessage());
        }
    }

    public static boolean canReset(FieldModel field) {
        boolean declared = field.part().declared() != null || field.role() == FieldModel.Role.ROOT;
        return declared && field.host().schema().bare(field.part().placeKind()) != Kind.Scalar.ANY && !field.isFixed();
    }

    /** False where the default is unknown, or would give a running game a null. */
    public static boolean hasDefault(FieldModel field) {
        return FieldDefaults.of(field) != null;
    }

    public static void reset(FieldModel field) {
        Schema schema = field.host().schema();
        Value value = FieldDefaults.of(field);
        if (value == null) {
            field.explain("The game gives this no default value");
        } else {
            field.replace(
                    "Reset " + field.name(), old -> merged(schema, field.part().placeKind(), old, value));
        }
    }

    /** Gives a value to each entity that has null here. */
    public static void create(FieldModel field) {
        FieldDef declared = field.part().declared();
        Value usual =
                declared == null ? null : FieldDefaults.ofDeclared(field.host().schema(), declared);
        Value blank =
                usual == null || usual.isNull() ? BlankValues.of(field.host().schema(), field.kind()) : usual;
        field.change("Set " + field.name(), old -> old.isNull() ? blank : old);
    }

    /** Removes, at any depth, the defaults that fitting added for fields which were not pasted. */
    private static Value only(Schema schema, Kind kind, Value fitted, Value pasted) {
        TypeDef type = schema.structOf(kind, fitted);
        if (type == null || !(fitted instanceof Value.Struct whole) || !(pasted instanceof Value.Struct given)) {
            return fitted;
        }
        Value.Struct kept = whole;
        for (FieldDef field : type.fields()) {
            String name = field.name();
            if (given.has(name) && whole.has(name)) {
                kept = kept.with(name, only(schema, field.kind(), whole.get(name), given.get(name)));
            } else if (field.formerNames().stream().noneMatch(given::has)) {
                kept = kept.without(name);
            }
        }
        return kept;
    }

    private static Value merged(Schema schema, Kind kind, Value old, Value given) {
        TypeDef type = schema.structOf(kind, given);
        if (type == null
                || !(old instanceof Value.Struct before)
                || !(given instanceof Value.Struct after)
                || !ValueTrees.areAlike(before, after)
                || ValueTrees.isOpaque(before)
                || before.has(ValueTrees.KIND)) {
            return given;
        }
        Value.Struct out = before;
        for (FieldDef field : type.fields()) {
            Value value = after.get(field.name());
            boolean fixed = field.isReadOnly() || field.kind() instanceof Kind.Opaque || ValueTrees.holdsOpaque(value);
            if (after.has(field.name()) && !fixed) {
                try {
                    out = out.with(field.name(), merged(schema, field.kind(), before.get(field.name()), value));
                    if (KindQueries.isNumber(field.kind()) && !value.equals(schema.defaultOf(field))) {
                        new NumberScale(field.kind(), FieldHints.of(field), value).requireInRange(value);
                    }
                } catch (ValueException e) {
                    throw e.under(FieldPath.root().key(field.name()));
                }
            }
        }
        return out;
    }
}
