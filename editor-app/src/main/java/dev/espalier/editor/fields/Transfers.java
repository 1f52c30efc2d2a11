package dev.espalier.editor.fields;

import dev.espalier.reflect.internal.kinds.Kinds;
import dev.espalier.reflect.internal.tree.Json;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import org.jspecify.annotations.Nullable;

/** Replaces a field's whole value: by its default, a blank, or pasted JSON. Read-only and opaque fields stay. */
public final class Transfers {
    private Transfers() {}

    public static String copy(Field field) {
        return field.value().toString();
    }

    /** Fields that pasted JSON leaves out keep their values. */
    public static void paste(Field field, String json) {
        Schema schema = field.host().schema();
        try {
            Value pasted = Json.parse(json.replaceFirst("^\uFEFF", ""));
            if (pasted.isNull() && !field.isNullable()) {
                throw Failures.refusal("this value cannot be null");
            }
            if (Trees.holdsOpaque(pasted)
                    && (structOf(schema, field.kind()) == null
                            || field.values().stream().anyMatch(Value::isNull))) {
                throw Failures.refusal("it stands for an object of the game's, which text cannot bring along");
            }
            Value fitted = schema.conform(field.kind(), pasted);
            if (field.shape().editor() == Shape.Editor.NUMBER && field.kind() != Kind.Scalar.ANY) {
                field.scale().requireInRange(fitted);
            }
            Value given = only(schema, field.kind(), fitted, pasted);
            field.change("Paste " + field.name(), old -> merged(schema, field.kind(), old, given));
        } catch (ValueException e) {
            field.explain("Cannot paste: " + e.getMessage());
        }
    }

    public static boolean canReset(Field field) {
        boolean declared = field.part().declared() != null || field.role() == Field.Role.ROOT;
        return declared && field.host().schema().bare(field.kind()) != Kind.Scalar.ANY;
    }

    /** False where the default is unknown, or would give a running game a null. */
    public static boolean hasDefault(Field field) {
        return FieldDefaults.of(field) != null;
    }

    public static void reset(Field field) {
        Schema schema = field.host().schema();
        Value value = FieldDefaults.of(field);
        if (value == null) {
            field.explain("The game gives this no default value");
        } else {
            field.change("Reset " + field.name(), old -> merged(schema, field.kind(), old, value));
        }
    }

    /** Gives a value to each entity that has null here. */
    public static void create(Field field) {
        FieldDef declared = field.part().declared();
        Value usual =
                declared == null ? null : FieldDefaults.ofDeclared(field.host().schema(), declared);
        Value blank = usual == null || usual.isNull() ? Blanks.of(field.host().schema(), field.kind()) : usual;
        field.change("Set " + field.name(), old -> old.isNull() ? blank : old);
    }

    /** Takes out again the defaults that fitting put in for fields which were not pasted, at any depth. */
    private static Value only(Schema schema, Kind kind, Value fitted, Value pasted) {
        TypeDef type = structOf(schema, kind);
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
        TypeDef type = structOf(schema, kind);
        if (type == null || !(old instanceof Value.Struct before) || !(given instanceof Value.Struct after)) {
            return given;
        }
        Value.Struct out = before;
        for (FieldDef field : type.fields()) {
            Value value = after.get(field.name());
            boolean fixed = field.isReadOnly() || field.kind() instanceof Kind.Opaque || Trees.holdsOpaque(value);
            if (after.has(field.name()) && !fixed) {
                try {
                    out = out.with(field.name(), merged(schema, field.kind(), before.get(field.name()), value));
                    if (Kinds.isNumber(field.kind()) && !value.equals(schema.defaultOf(field))) {
                        new NumberScale(field.kind(), Hints.of(field), value).requireInRange(value);
                    }
                } catch (ValueException e) {
                    throw e.under(FieldPath.root().key(field.name()));
                }
            }
        }
        return out;
    }

    private static @Nullable TypeDef structOf(Schema schema, Kind kind) {
        TypeDef type = Kinds.typeOf(schema, schema.bare(kind));
        return type != null && type.form() == TypeDef.Form.STRUCT ? type : null;
    }
}
