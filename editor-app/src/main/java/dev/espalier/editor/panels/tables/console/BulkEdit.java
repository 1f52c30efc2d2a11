package dev.espalier.editor.panels.tables.console;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatchAll;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.fields.FieldText;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One edit for every match of a query, as typed.
 *
 * @param needs the query term that an entity must also match for the edit to make sense, or the empty string
 */
public record BulkEdit(Edit edit, String needs) {
    public static final String FORMS = "Type.field = value, add Type, remove Type, enable, disable or delete";
    private static final String TYPE = "(`[^`]+`|[^\\s=.\\[]+)";
    private static final Pattern SET = Pattern.compile(TYPE + "\\.?([^=]*?)\\s*=\\s*(.*)", Pattern.DOTALL);
    private static final Pattern VERB = Pattern.compile("(add|remove)\\s+(.+)");

    /** Throws {@link ValueException} for text that is not an edit. */
    public static BulkEdit parse(String typed, Schema schema) {
        String text = typed.strip();
        Matcher verb = VERB.matcher(text);
        Matcher set = SET.matcher(text);
        if (verb.matches()) {
            TypeDef type = type(verb.group(2), schema);
            String name = schema.nameOf(type);
            return verb.group(1).equals("add")
                    ? new BulkEdit(
                            Edit.put("", name, schema.defaultOf(new Kind.Named(type.name()))),
                            "!" + QueryText.typeName(name))
                    : new BulkEdit(Edit.remove("", name), QueryText.typeName(name));
        }
        if (set.matches()) {
            String name = schema.nameOf(type(set.group(1), schema));
            FieldPath path = set.group(2).isEmpty() ? FieldPath.root() : FieldPath.parse(set.group(2));
            Kind kind = Objects.requireNonNullElse(
                    QueryCompletions.kindOf(text.substring(0, set.end(2)), schema), Kind.Scalar.ANY);
            String given = set.group(3);
            Value value = given.matches("\".*\"") && kind != Kind.Scalar.ENTITY
                    ? JsonValueReader.parse(given)
                    : FieldText.parse(schema, kind, given);
            return new BulkEdit(Edit.set("", name, path, value), QueryText.typeName(name));
        }
        return switch (text) {
            case "enable" -> new BulkEdit(Edit.enable(""), "");
            case "disable" -> new BulkEdit(Edit.disable(""), "");
            case "delete" -> new BulkEdit(Edit.destroySubtree(""), "");
            default -> throw new ValueException(FieldPath.root(), "write " + FORMS);
        };
    }

    private static TypeDef type(String typed, Schema schema) {
        List<TypeDef> named = schema.candidates(typed.replace("`", ""));
        if (named.size() != 1) {
            throw new ValueException(
                    FieldPath.root(),
                    named.isEmpty()
                            ? "no type is named " + typed
                            : "several types are named " + typed + "; put the full name in backticks");
        }
        return named.get(0);
    }

    public WorldPatchAll on(String expr) {
        return new WorldPatchAll(
                needs.isEmpty() ? expr : expr + ", " + needs, edit.toValue().without("entity"), false);
    }
}
