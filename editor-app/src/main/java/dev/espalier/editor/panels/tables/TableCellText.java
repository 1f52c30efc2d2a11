package dev.espalier.editor.panels.tables;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.FieldText;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Reads and writes a table's cells as text. */
final class TableCellText {
    private final WorldSession session;

    TableCellText(WorldSession session) {
        this.session = session;
    }

    String text(QueryRow row, EntityTableColumn column) {
        Value value = column.valueIn(row);
        if (value == null) {
            return "";
        }
        return switch (column.look()) {
            case NAME -> Objects.requireNonNullElse(row.name(), "");
            case TAG -> "✓";
            default -> FieldText.format(session.schema().getValue(), column.kind(), value);
        };
    }

    boolean isEditable(QueryRow row, EntityTableColumn column) {
        Value value = column.valueIn(row);
        if (value == null) {
            // An untyped component takes a key that it lacks.
            value = row.components().get(column.component());
            if (!(value instanceof Value.Struct) || column.path().steps().size() != 1) {
                return false;
            }
        }
        return session.editable().get() && !column.readOnly() && !ValueTrees.holdsOpaque(value);
    }

    /** Throws {@code ValueException} for text that does not fit the column. */
    CompletableFuture<PatchResult> enter(QueryRow row, EntityTableColumn column, String text) {
        return set(row, column, parse(column, text));
    }

    Value parse(EntityTableColumn column, String text) {
        return column.look() == EntityTableColumn.CellStyle.NAME
                ? Value.of(text.isBlank() ? null : text.strip())
                : FieldText.parse(session.schema().getValue(), column.kind(), text);
    }

    CompletableFuture<PatchResult> set(QueryRow row, EntityTableColumn column, Value value) {
        String who = DisplayText.oneLine(Objects.requireNonNullElse(row.name(), row.entity()));
        String label = column.look() == EntityTableColumn.CellStyle.NAME
                ? "Rename " + who
                : "Set " + ValueTrees.place(column.component(), column.path()) + " of " + who;
        return session.edit(label, List.of(column.set(row.entity(), value)));
    }
}
