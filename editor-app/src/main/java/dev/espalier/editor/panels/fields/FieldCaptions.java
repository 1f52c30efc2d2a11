package dev.espalier.editor.panels.fields;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.editor.document.session.LevelLinkHost;
import dev.espalier.editor.panels.fields.FieldModel.Role;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.internal.mapping.OpaquePreview;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The text around a field's editor: tooltips, warnings and summaries. */
public final class FieldCaptions {
    private static final int MAX_SUMMARY = 80;

    private FieldCaptions() {}

    public static String tooltip(FieldModel field) {
        List<String> lines = new ArrayList<>();
        lines.add(field.label() + ": "
                + (field.role() == Role.PAIR ? "entry" : kindName(field.part().placeKind())));
        if (field.part().isBoxed()) {
            lines.add(
                    "Class: " + FieldPartLister.tag(field.placeValues().get(0)).asText());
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
    public static String warning(FieldModel field) {
        if (field.role() == Role.EXTRA) {
            return "Not a field of this type. It is kept as it is.";
        }
        TypeDef type = field.shape().type();
        return switch (field.shape().editor()) {
            case LINE -> {
                String misfit = FieldShape.misfit(field.host().schema(), field.kind(), field.values());
                yield misfit == null ? "" : misfit;
            }
            case OPAQUE ->
                ValueTrees.isHole(field.value()) && !field.value().asStruct().has(ValueTrees.KEPT_AT)
                        ? "The snapshot could not hold this object, so no game can load the component."
                        : "";
            case ENUM, ASSET, SEALED -> {
                if (type == null || field.value().isNull() || FieldChoices.isMixed(field)) {
                    yield "";
                }
                if (field.shape().editor() == Editor.SEALED && type.cases().isEmpty()) {
                    yield FieldPartLister.caseOf(field) != null
                                    || FieldPartLister.tag(field.value()).equals(Value.of(Object.class.getName()))
                            ? ""
                            : "The fields of " + FieldChoices.current(field)
                                    + " are not known here. It is kept as it is.";
                }
                boolean known = type.form() == TypeDef.Form.SEALED
                        ? FieldPartLister.caseOf(field) != null
                        : type.constants().contains(FieldChoices.current(field));
                yield known
                        ? ""
                        : type.shortName() + " has no " + FieldChoices.current(field)
                                + ". It is kept until you pick another.";
            }
            default -> "";
        };
    }

    /** An entity field's target by name, and with its handle if asked or if it is dead. */
    public static String reference(FieldModel field, boolean withHandle) {
        LevelLinkHost.Destination elsewhere = FieldLinks.destinationOf(field);
        if (elsewhere != null) {
            return elsewhere.problem().isEmpty()
                    ? elsewhere.title()
                    : "Leads nowhere: " + (withHandle ? elsewhere.problem() : elsewhere.title());
        }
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
        if (!ValueTrees.isAbsentEntity(reference)) {
            return "None";
        }
        long handle = ValueTrees.absentHandle(reference);
        return handle == HandleBits.NONE ? "Entity.NONE" : "Dead: " + HandleBits.text(HandleBits.original(handle));
    }

    /** Whether an entity field refers to one that was destroyed. */
    public static boolean isDead(FieldModel field) {
        LevelLinkHost.Destination elsewhere = FieldLinks.destinationOf(field);
        if (elsewhere != null) {
            return !elsewhere.problem().isEmpty();
        }
        Value value = field.value();
        return !field.isMixed()
                && (value instanceof Value.Ref reference
                        ? field.nameOf(reference) == null
                        : ValueTrees.isAbsentEntity(value) && ValueTrees.absentHandle(value) != HandleBits.NONE);
    }

    /** The live entity whose {@code SharedObjects} has the value of a shared object, or null. */
    public static Value.@Nullable Ref holder(FieldModel field) {
        return !field.isMixed()
                        && field.value() instanceof Value.Struct shared
                        && shared.get(ValueTrees.HOLDER) instanceof Value.Ref holder
                        && field.nameOf(holder) != null
                ? holder
                : null;
    }

    private static String shared(FieldModel field) {
        Value.Struct value = field.value().asStruct();
        if (value.get(ValueTrees.COMPONENT) instanceof Value.Text type) {
            return (value.has(SharedObjects.GLOBAL) ? "The global " : "This entity's ")
                    + kindName(new Kind.Named(type.value()));
        }
        Value.Ref holder = holder(field);
        String where = holder != null
                ? field.nameOf(holder)
                : value.has(ValueTrees.HOLDER) ? "a deleted entity" : "the globals";
        return "Shared: " + FieldText.format(field.host().schema(), Kind.Scalar.STRING, value.get(ValueTrees.SHARED))
                + " in " + where;
    }

    /** The text shown instead of an editor, for a value that is edited by its parts or not at all. */
    public static String summary(FieldModel field) {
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
        return ValueTrees.isOpaque(value)
                ? OpaquePreview.caption(FieldText.format(field.host().schema(), Kind.Scalar.STRING, value))
                : preview(field, value);
    }

    private static String preview(FieldModel field, Value value) {
        if (!(value instanceof Value.Struct) && field.shape().editor() != Editor.PAIR) {
            return value.toString();
        }
        StringBuilder text = new StringBuilder();
        for (FieldPart part : FieldPartLister.of(field)) {
            Value inner = part.in(value);
            if (text.length() < MAX_SUMMARY) {
                text.append(text.isEmpty() ? "" : ", ").append(brief(field, part, inner));
            }
        }
        return text.toString();
    }

    private static String brief(FieldModel field, FieldPart part, Value value) {
        if (value instanceof Value.Ref reference) {
            String name = field.nameOf(reference);
            return name == null ? reference.target() : name;
        }
        if (ValueTrees.isAbsentEntity(value)) {
            return absence(value);
        }
        boolean nested = value instanceof Value.Items || value instanceof Value.Struct;
        if (value instanceof Value.Struct struct
                && struct.get(ValueTrees.TYPE) instanceof Value.Text type
                && !struct.has(ValueTrees.BARE)) {
            return kindName(new Kind.Named(type.value()));
        }
        return nested ? "…" : FieldText.format(field.host().schema(), part.kind(), value);
    }

    private static String size(FieldModel field) {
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
