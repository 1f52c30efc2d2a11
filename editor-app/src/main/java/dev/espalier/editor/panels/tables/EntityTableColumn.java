package dev.espalier.editor.panels.tables;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table.
 *
 * @param component empty for the handle and the name
 * @param choices an enum's constants, or the assets of a type
 */
record EntityTableColumn(
        String title,
        CellStyle look,
        String component,
        FieldPath path,
        Kind kind,
        List<String> choices,
        boolean readOnly,
        String tooltip) {

    static final EntityTableColumn HANDLE = own("Entity", CellStyle.HANDLE, true);
    static final EntityTableColumn NAME = own("Name", CellStyle.NAME, false);

    /** How a cell is shown and edited. */
    enum CellStyle {
        HANDLE,
        NAME,
        TAG,
        CHECK,
        CHOICE,
        NUMBER,
        TEXT
    }

    private static EntityTableColumn own(String title, CellStyle look, boolean readOnly) {
        return new EntityTableColumn(title, look, "", FieldPath.root(), Kind.Scalar.STRING, List.of(), readOnly, "");
    }

    /** What tells this column from all others, and what a query sorts it by. */
    String key() {
        if (component.isEmpty()) {
            return look == CellStyle.HANDLE ? "entity" : "name";
        }
        return ValueTrees.place(QueryText.typeName(component), path);
    }

    /** Null if the row has no such place: it lacks the component, or an object on the way is null. */
    @Nullable
    Value valueIn(QueryRow row) {
        if (component.isEmpty()) {
            return Value.of(look == CellStyle.HANDLE ? row.entity() : row.name());
        }
        Value at = row.components().fields().get(component);
        for (FieldPath.Step step : path.steps()) {
            at = at instanceof Value.Struct struct && step instanceof FieldPath.Key key
                    ? struct.fields().get(key.name())
                    : null;
        }
        return at;
    }

    Edit set(String entity, Value value) {
        return look == CellStyle.NAME
                ? Edit.rename(entity, value.isNull() ? null : value.asText())
                : Edit.set(entity, component, path, value);
    }
}
