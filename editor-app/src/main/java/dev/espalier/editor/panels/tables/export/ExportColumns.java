package dev.espalier.editor.panels.tables.export;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Flattens a query's rows into columns: the entity, its name, and each field that is declared or was seen. */
public final class ExportColumns {
    /** The columns of one component. */
    private static final class Group {
        final Set<String> fields = new LinkedHashSet<>();
        boolean whole;
        boolean present;

        /** A tag needs a column to show that it is there; so does a bare value. */
        boolean hasOwnColumn() {
            return whole || (present && fields.isEmpty());
        }
    }

    private final Map<String, Group> groups = new LinkedHashMap<>();

    /** Starts from what the schema declares, so that the columns do not depend on which rows there are. */
    public ExportColumns(String expr, Schema schema) {
        for (TypeDef type : QueryText.typesIn(expr, schema)) {
            Group group = new Group();
            type.fields().forEach(field -> group.fields.add(field.name()));
            group.present = type.form() != TypeDef.Form.UNTYPED;
            groups.put(schema.nameOf(type), group);
        }
    }

    /** Adds the columns that this row needs. Pass every row before asking for headers or cells. */
    public void include(QueryRow row) {
        row.components().fields().forEach((name, value) -> {
            Group group = groups.computeIfAbsent(name, unused -> new Group());
            group.present = true;
            if (hasFields(value)) {
                group.fields.addAll(value.asStruct().fields().keySet());
            } else {
                group.whole = true;
            }
        });
    }

    public List<String> headers() {
        List<String> headers = new ArrayList<>(List.of("entity", "name"));
        groups.forEach((name, group) -> {
            if (group.hasOwnColumn()) {
                headers.add(name);
            }
            group.fields.forEach(field -> headers.add(name + "." + field));
        });
        return headers;
    }

    /** One value for each header; the null value where the row has nothing. */
    public List<Value> cells(QueryRow row) {
        List<Value> cells = new ArrayList<>(List.of(Value.of(row.entity()), Value.of(row.name())));
        groups.forEach((name, group) -> {
            Value value = row.components().get(name);
            boolean split = hasFields(value);
            if (group.hasOwnColumn()) {
                cells.add(split ? Value.of(true) : value);
            }
            group.fields.forEach(field -> cells.add(split ? value.asStruct().get(field) : Value.ofNull()));
        });
        return cells;
    }

    /** A cell as people read it: text as itself, a reference as its handle, null as nothing, the rest as JSON. */
    public static String text(Value cell) {
        if (cell instanceof Value.Text text) {
            return text.value();
        }
        return cell instanceof Value.Ref ref ? ref.target() : cell.isNull() ? "" : cell.toString();
    }

    private static boolean hasFields(Value value) {
        return value instanceof Value.Struct struct && !struct.has(ValueTrees.OPAQUE) && !struct.has(ValueTrees.ASSET);
    }
}
