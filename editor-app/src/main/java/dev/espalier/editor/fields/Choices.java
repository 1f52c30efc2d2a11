package dev.espalier.editor.fields;

import dev.espalier.editor.fields.Shape.Editor;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;

/** Fields that are picked from a list: an enum's constants, a type's assets, a sealed type's cases. */
public final class Choices {
    private Choices() {}

    public static List<String> of(Field field) {
        TypeDef type = typeOf(field);
        if (field.shape().editor() != Editor.SEALED) {
            return type.constants();
        }
        Schema schema = field.host().schema();
        return type.cases().stream()
                .map(schema::find)
                .filter(Objects::nonNull)
                .map(option -> schema.caseName(type, option))
                .toList();
    }

    /** Whether the entities differ in their choice. Values of one case may differ without that. */
    public static boolean isMixed(Field field) {
        return field.shape().editor() == Editor.SEALED
                ? field.values().stream().map(Parts::tag).distinct().count() > 1
                : field.isMixed();
    }

    /** The first entity's choice, which need not be one of {@link #of}. */
    public static String current(Field field) {
        Value value = field.shape().editor() == Editor.SEALED ? Parts.tag(field.value()) : field.value();
        return FieldText.format(field.host().schema(), field.kind(), value);
    }

    public static void choose(Field field, String choice) {
        switch (field.shape().editor()) {
            case ASSET -> field.set(Blanks.asset(choice));
            case SEALED -> {
                Schema schema = field.host().schema();
                TypeDef sealed = typeOf(field);
                field.change("Set " + field.name(), old -> asCase(schema, sealed, choice, old));
            }
            default -> field.set(Value.of(choice));
        }
    }

    /** Fields of the same name and kind keep their values. */
    private static Value asCase(Schema schema, TypeDef sealed, String choice, Value old) {
        TypeDef option = Objects.requireNonNull(schema.caseOf(sealed, choice));
        TypeDef before = Parts.tag(old) instanceof Value.Text name ? schema.caseOf(sealed, name.value()) : null;
        if (option.equals(before)) {
            return old;
        }
        Value.Struct.Builder out = Value.struct().put(Trees.TYPE, choice);
        if (option.form() != TypeDef.Form.STRUCT) {
            out.put("value", Blanks.of(schema, new Kind.Named(option.name())));
        }
        for (FieldDef field : option.fields()) {
            FieldDef alike = before == null ? null : before.field(field.name());
            Value kept = alike != null && alike.kind().equals(field.kind())
                    ? old.asStruct().fields().get(field.name())
                    : null;
            Value start = kept == null || Trees.holdsOpaque(kept) ? FieldDefaults.ofDeclared(schema, field) : kept;
            if (start != null) {
                out.put(field.name(), start);
            }
        }
        return out.build();
    }

    private static TypeDef typeOf(Field field) {
        return Objects.requireNonNull(field.shape().type());
    }
}
