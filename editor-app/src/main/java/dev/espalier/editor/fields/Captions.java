package dev.espalier.editor.fields;

import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.editor.fields.Field.Role;
import dev.espalier.editor.fields.Shape.Editor;
import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.internal.model.Glimpse;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The text around a field's editor: tooltips, warnings and summaries. */
public final class Captions {
    private static final int MAX_SUMMARY = 80;

    private Captions() {}

    public static String tooltip(Field field) {
        List<String> lines = new ArrayList<>();
        lines.add(field.label() + ": "
                + (field.role() == Role.PAIR ? "entry" : kindName(field.part().placeKind())));
        if (field.part().isBoxed()) {
            lines.add("Class: " + Parts.tag(field.placeValues().get(0)).asText());
        }
        FieldDef declared = field.part().declared();
        if (declared != null && !declared.tooltip().isEmpty()) {
            lines.add(declared.tooltip());
        }
        if (field.shape().editor() == Editor.NUMBER && !field.scale().range().isEmpty()) {
            lines.add("Range: " + field.scale().range());
        }
        if (field.hints().angleUnit() == Angle.Unit.RADIANS
                && field.scale().unit().equals("°")) {
            lines.add("Shown in degrees, stored in radians");
        }
        if (field.isReadOnly()) {
            lines.add("Read-only");
        }
        return String.join("\n", lines);
    }

    private static String kindName(Kind kind) {
        return kind == Kind.Scalar.ANY ? "untyped" : kind.toString().replaceAll("[\\w$]+\\.", "");
    }

    /** What is wrong with the stored value, or the empty string. The value is kept as it is. */
    public static String warning(Field field) {
        if (field.role() == Role.EXTRA) {
            return "Not a field of this type. It is kept as it is.";
        }
        TypeDef type = field.shape().type();
        return switch (field.shape().editor()) {
            case LINE -> {
                String misfit = Shape.misfit(field.host().schema(), field.kind(), field.values());
                yield misfit == null ? "" : misfit;
            }
            case OPAQUE ->
                Trees.isHole(field.value())
                        ? "The snapshot could not hold this object, so no game can load the component."
                        : "";
            case ENUM, ASSET, SEALED -> {
                if (type == null || field.value().isNull() || Choices.isMixed(field)) {
                    yield "";
                }
                if (field.shape().editor() == Editor.SEALED && type.cases().isEmpty()) {
                    yield Parts.caseOf(field) != null
                                    || Parts.tag(field.value()).equals(Value.of(Object.class.getName()))
                            ? ""
                            : "The fields of " + Choices.current(field) + " are not known here. It is kept as it is.";
                }
                boolean known = type.form() == TypeDef.Form.SEALED
                        ? Parts.caseOf(field) != null
                        : type.constants().contains(Choices.current(field));
                yield known
                        ? ""
                        : type.shortName() + " has no " + Choices.current(field)
                                + ". It is kept until you pick another.";
            }
            default -> "";
        };
    }

    /** An entity field's target by name, and with its handle if asked or if it is dead. */
    public static String reference(Field field, boolean withHandle) {
        if (field.isMixed() || !(field.value() instanceof Value.Ref reference)) {
            return field.isMixed() ? "Mixed" : absence(field.value());
        }
        String name = field.nameOf(reference);
        if (name == null) {
            return "Dead: " + reference.target();
        }
        return withHandle && !name.equals(reference.target()) ? name + " (" + reference.target() + ")" : name;
    }

    private static String absence(Value reference) {
        if (!Trees.isAbsentEntity(reference)) {
            return "None";
        }
        long handle = Trees.absentHandle(reference);
        return handle == Handles.NONE ? "Entity.NONE" : "Dead: " + Handles.text(Handles.original(handle));
    }

    /** Whether an entity field refers to one that was destroyed. */
    public static boolean isDead(Field field) {
        Value value = field.value();
        return !field.isMixed()
                && (value instanceof Value.Ref reference
                        ? field.nameOf(reference) == null
                        : Trees.isAbsentEntity(value) && Trees.absentHandle(value) != Handles.NONE);
    }

    /** The live entity whose {@code SharedObjects} has the value of a shared object, or null. */
    public static Value.@Nullable Ref holder(Field field) {
        return !field.isMixed()
                        && field.value() instanceof Value.Struct shared
                        && shared.get(Trees.HOLDER) instanceof Value.Ref holder
                        && field.nameOf(holder) != null
                ? holder
                : null;
    }

    private static String shared(Field field) {
        Value.Struct value = field.value().asStruct();
        if (value.get(Trees.COMPONENT) instanceof Value.Text type) {
            return (value.has(SharedObjects.GLOBAL) ? "The global " : "This entity's ")
                    + kindName(new Kind.Named(type.value()));
        }
        Value.Ref holder = holder(field);
        String where =
                holder != null ? field.nameOf(holder) : value.has(Trees.HOLDER) ? "a deleted entity" : "the globals";
        return "Shared: " + FieldText.format(field.host().schema(), Kind.Scalar.STRING, value.get(Trees.SHARED))
                + " in " + where;
    }

    /** The text shown instead of an editor, for a value that is edited by its parts or not at all. */
    public static String summary(Field field) {
        Value value = field.value();
        if (field.shape().isCollection()) {
            return size(field);
        }
        TypeDef type = field.shape().type();
        if (type != null
                && field.shape().editor() != Editor.ABSENT
                && field.children().isOpen()) {
            return type.shortName();
        }
        if (field.shape().editor() == Editor.PAIR && field.children().isOpen()) {
            return "";
        }
        if (field.isMixed()) {
            return "Mixed";
        }
        if (field.shape().editor() == Editor.SHARED) {
            return shared(field);
        }
        return Trees.isOpaque(value)
                ? Glimpse.caption(FieldText.format(field.host().schema(), Kind.Scalar.STRING, value))
                : glance(field, value);
    }

    private static String glance(Field field, Value value) {
        if (!(value instanceof Value.Struct) && field.shape().editor() != Editor.PAIR) {
            return value.toString();
        }
        StringBuilder text = new StringBuilder();
        for (Part part : Parts.of(field)) {
            Value inner = part.in(value);
            if (text.length() < MAX_SUMMARY) {
                text.append(text.isEmpty() ? "" : ", ").append(brief(field, part, inner));
            }
        }
        return text.toString();
    }

    private static String brief(Field field, Part part, Value value) {
        if (value instanceof Value.Ref reference) {
            String name = field.nameOf(reference);
            return name == null ? reference.target() : name;
        }
        if (Trees.isAbsentEntity(value)) {
            return absence(value);
        }
        boolean nested = value instanceof Value.Items || value instanceof Value.Struct;
        return nested ? "…" : FieldText.format(field.host().schema(), part.kind(), value);
    }

    private static String size(Field field) {
        List<Integer> sizes = field.values().stream()
                .map(value -> value instanceof Value.Struct struct
                        ? struct.fields().size()
                        : value.asList().size())
                .distinct()
                .toList();
        int size = sizes.get(0);
        if (sizes.size() > 1 || field.children().count() != size) {
            return "Mixed";
        }
        Editor editor = field.shape().editor();
        String one = editor == Editor.MAP ? "entry" : editor == Editor.TREE ? "field" : "item";
        String many = editor == Editor.MAP ? "entries" : one + "s";
        return size == 0 ? "Empty" : String.format(Locale.ROOT, "%,d %s", size, size == 1 ? one : many);
    }
}
