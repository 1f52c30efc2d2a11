package dev.espalier.editor.panels.fields;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Says which editor fits a field's present values. A view keeps its controls while this stays the same.
 *
 * @param kind the kind without optionals and aliases; for an untyped tree, what it happens to hold
 */
public record FieldShape(Editor editor, Kind kind, @Nullable TypeDef type) {
    private static final int MAX_STRIP = 4;
    private static final int MAX_STRIP_LETTERS = 12;

    /** The editors. */
    public enum Editor {
        FLAG,
        NUMBER,
        TEXT,
        /** One line of {@link FieldText}: a char, a UUID, or whatever does not fit its kind. */
        LINE,
        ENUM,
        ASSET,
        /** A texture, a region or a drawable of a libGDX game. */
        ART,
        ENTITY,
        COLOR,
        OPAQUE,
        /** Null, where only an object or a collection could be edited. */
        ABSENT,
        OBJECT,
        /** A few numbers side by side. */
        STRIP,
        /** An object whose class is picked, with the fields of that class. */
        SEALED,
        /** The name of an object whose value is elsewhere. */
        SHARED,
        LIST,
        SET,
        MAP,
        /** An untyped object. */
        TREE,
        /** A map's entry whose key needs a row of its own. */
        PAIR
    }

    static FieldShape of(Schema schema, FieldPart part, List<Value> values) {
        Kind declared = part.kind();
        FieldHints hints = part.hints();
        Kind kind = schema.bare(declared);
        if (kind instanceof Kind.Opaque || values.stream().anyMatch(ValueTrees::isOpaque)) {
            return new FieldShape(Editor.OPAQUE, kind, null);
        }
        if (values.stream().anyMatch(value -> ValueTrees.isShared(value) || SharedObjects.isAlias(value))) {
            return new FieldShape(Editor.SHARED, kind, null);
        }
        if (kind == Kind.Scalar.ANY) {
            FieldShape first = untyped(values.get(0));
            return values.stream().allMatch(value -> untyped(value).equals(first))
                    ? first
                    : new FieldShape(Editor.LINE, kind, null);
        }
        TypeDef type = KindQueries.typeOf(schema, kind);
        Editor editor = kind instanceof Kind.Scalar scalar
                ? scalar(schema, declared, scalar, hints, values)
                : type == null
                        ? collection(kind, values)
                        : named(type, hints, part.role() == FieldModel.Role.ROOT, values);
        return new FieldShape(editor, kind, type);
    }

    private static FieldShape untyped(Value value) {
        if (value instanceof Value.Bool) {
            return new FieldShape(Editor.FLAG, Kind.Scalar.BOOLEAN, null);
        }
        if (value instanceof Value.Text text) {
            return new FieldShape(
                    LineEndings.fitsTextBox(text.value()) ? Editor.TEXT : Editor.LINE, Kind.Scalar.STRING, null);
        }
        if (value instanceof Value.Ref || ValueTrees.isAbsentEntity(value) || LinkTarget.of(value) != null) {
            return new FieldShape(Editor.ENTITY, Kind.Scalar.ENTITY, null);
        }
        if (value instanceof Value.Items) {
            return new FieldShape(Editor.LIST, new Kind.ListOf(Kind.Scalar.ANY), null);
        }
        Editor editor = value instanceof Num ? Editor.NUMBER : value.isNull() ? Editor.ABSENT : Editor.TREE;
        return new FieldShape(editor, Kind.Scalar.ANY, null);
    }

    private static Editor scalar(Schema schema, Kind declared, Kind.Scalar kind, FieldHints hints, List<Value> values) {
        if (misfit(schema, declared, values) != null) {
            return Editor.LINE;
        }
        return switch (kind) {
            case BOOLEAN -> values.stream().allMatch(Value::isNull) ? Editor.ABSENT : Editor.FLAG;
            case INT -> hints.color() ? Editor.COLOR : Editor.NUMBER;
            case BYTE, SHORT, LONG, FLOAT, DOUBLE -> Editor.NUMBER;
            case STRING -> {
                boolean plain = values.stream().allMatch(it -> it.isNull() || LineEndings.fitsTextBox(it.asText()));
                yield !plain ? Editor.LINE : hints.color() ? Editor.COLOR : Editor.TEXT;
            }
            case ENTITY -> Editor.ENTITY;
            case CHAR, UUID, ANY -> Editor.LINE;
        };
    }

    private static Editor collection(Kind kind, List<Value> values) {
        if (values.stream().anyMatch(Value::isNull)) {
            return Editor.ABSENT;
        }
        if (values.stream().anyMatch(value -> value instanceof Value.Struct box && box.has(ValueTrees.TYPE))) {
            return Editor.LINE;
        }
        if (kind instanceof Kind.MapOf map) {
            boolean fits = values.stream()
                    .allMatch(map.key() == Kind.Scalar.STRING ? Value.Struct.class::isInstance : FieldShape::isPairs);
            return fits ? Editor.MAP : Editor.LINE;
        }
        if (!values.stream().allMatch(Value.Items.class::isInstance)) {
            return Editor.LINE;
        }
        return kind instanceof Kind.SetOf ? Editor.SET : Editor.LIST;
    }

    private static boolean isPairs(Value value) {
        return value instanceof Value.Items list
                && list.items().stream()
                        .allMatch(item ->
                                item instanceof Value.Items pair && pair.items().size() == 2);
    }

    private static Editor named(TypeDef type, FieldHints hints, boolean isRoot, List<Value> values) {
        if (type.form() == TypeDef.Form.ENUM) {
            return Editor.ENUM;
        }
        if (type.form() == TypeDef.Form.ASSET) {
            return KindQueries.isArt(type) ? Editor.ART : Editor.ASSET;
        }
        if (!values.stream().allMatch(value -> value.isNull() || value instanceof Value.Struct)) {
            return Editor.LINE;
        }
        // A component's section is named for its class already.
        boolean hasChoice = ClassOptions.hasChoice(type) && !isRoot && !hints.color();
        if (type.form() == TypeDef.Form.SEALED
                || hasChoice
                || values.stream().anyMatch(value -> !FieldPartLister.tag(value).isNull())) {
            return Editor.SEALED;
        }
        if (values.stream().anyMatch(Value::isNull)) {
            return Editor.ABSENT;
        }
        if (hints.color() && ColorValues.hasChannels(type)) {
            return Editor.COLOR;
        }
        return isStrip(type, values) ? Editor.STRIP : Editor.OBJECT;
    }

    private static boolean isStrip(TypeDef type, List<Value> values) {
        List<FieldDef> fields = type.fields();
        return fields.size() > 1
                && fields.size() <= MAX_STRIP
                && fields.stream().mapToInt(field -> field.name().length()).sum() <= MAX_STRIP_LETTERS
                && fields.stream()
                        .allMatch(field -> !field.isHidden() && isShortNumber(field.kind(), FieldHints.of(field)))
                && values.stream().allMatch(value -> value.asStruct().fields().size() == fields.size());
    }

    static boolean isShortNumber(Kind kind, FieldHints hints) {
        return KindQueries.isNumber(kind) && kind != Kind.Scalar.LONG && hints.isPlain();
    }

    /** Explains the first value that does not fit the kind, or returns null if all fit. */
    static @Nullable String misfit(Schema schema, Kind kind, List<Value> values) {
        try {
            values.forEach(value -> schema.conform(kind, value));
            return null;
        } catch (ValueException e) {
            return EditFailures.explain(e);
        }
    }

    /** Whether items or entries can be added. */
    public boolean isCollection() {
        return editor == Editor.LIST || editor == Editor.SET || editor == Editor.MAP || editor == Editor.TREE;
    }

    /** Whether the value is typed into a text box. */
    boolean isTyped() {
        return editor == Editor.NUMBER || editor == Editor.TEXT || editor == Editor.LINE || editor == Editor.COLOR;
    }
}
