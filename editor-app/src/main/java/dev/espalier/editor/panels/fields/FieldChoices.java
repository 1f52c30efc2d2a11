package dev.espalier.editor.panels.fields;

import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The choices of fields that are picked from a list: an enum's constants, a type's assets, or an object's class. */
public final class FieldChoices {
    private FieldChoices() {}

    /** The type whose classes the field picks from; null if it has only one. */
    private static @Nullable TypeDef declaredOf(FieldModel field) {
        if (!field.part().isBoxed()) {
            return field.shape().editor() == Editor.SEALED ? field.shape().type() : null;
        }
        Schema schema = field.host().schema();
        TypeDef type = KindQueries.typeOf(schema, schema.bare(field.part().placeKind()));
        return ClassOptions.hasChoice(type) ? type : null;
    }

    /** Whether the field's class can be picked. A plain value or a collection then has an editor of its own too. */
    public static boolean hasClasses(FieldModel field) {
        return declaredOf(field) != null;
    }

    public static List<String> classes(FieldModel field) {
        return ClassOptions.of(field.host().schema(), Objects.requireNonNull(declaredOf(field))).stream()
                .map(ClassOptions.Option::title)
                .toList();
    }

    /** The class that all the entities have here, which need not be one of {@link #classes}; null if they differ. */
    public static @Nullable String currentClass(FieldModel field) {
        List<Value> values = field.placeValues();
        return values.stream()
                                .map(value -> List.of(value.isNull(), FieldPartLister.tag(value)))
                                .distinct()
                                .count()
                        > 1
                ? null
                : ClassOptions.titleOf(field.host().schema(), Objects.requireNonNull(declaredOf(field)), values.get(0));
    }

    public static void chooseClass(FieldModel field, String title) {
        Schema schema = field.host().schema();
        TypeDef declared = Objects.requireNonNull(declaredOf(field));
        ClassOptions.of(schema, declared).stream()
                .filter(option -> option.title().equals(title))
                .findFirst()
                .ifPresent(option -> field.replace(
                        "Set " + field.name(),
                        old -> ClassOptions.titleOf(schema, declared, old).equals(title)
                                ? old
                                : converted(
                                        schema,
                                        new Kind.Named(declared.name()),
                                        old,
                                        option.blank().get())));
    }

    public static List<String> of(FieldModel field) {
        return field.shape().editor() == Editor.SEALED
                ? classes(field)
                : Objects.requireNonNull(field.shape().type()).constants();
    }

    /** Whether the entities differ in their choice. Values of one class may differ without that. */
    public static boolean isMixed(FieldModel field) {
        return field.shape().editor() == Editor.SEALED ? currentClass(field) == null : field.isMixed();
    }

    /** The first entity's choice, which need not be one of {@link #of}. */
    public static String current(FieldModel field) {
        return field.shape().editor() == Editor.SEALED
                ? Objects.requireNonNullElse(currentClass(field), "")
                : FieldText.format(field.host().schema(), field.kind(), field.value());
    }

    public static void choose(FieldModel field, String choice) {
        switch (field.shape().editor()) {
            case ASSET -> field.set(BlankValues.asset(choice));
            case SEALED -> chooseClass(field, choice);
            default -> field.set(Value.of(choice));
        }
    }

    /** Fields of the same name and kind keep their values. */
    private static Value converted(Schema schema, Kind declared, Value old, Value blank) {
        TypeDef before = schema.structOf(declared, old);
        TypeDef after = schema.structOf(declared, blank);
        if (before == null || after == null) {
            return blank;
        }
        Value.Struct out = blank.asStruct();
        for (FieldDef field : after.fields()) {
            FieldDef alike = before.field(field.name());
            Value kept = old.asStruct().fields().get(field.name());
            if (alike != null && alike.kind().equals(field.kind()) && kept != null && !ValueTrees.holdsOpaque(kept)) {
                out = out.with(field.name(), kept);
            }
        }
        return out;
    }
}
