package dev.espalier.editor.pools;

import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.editor.fields.FieldText;
import dev.espalier.editor.paging.Words;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.inspector.internal.client.Results.Row;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Reads and writes a table's cells as text. */
final class Cells {
    private final WorldSession session;

    Cells(WorldSession session) {
        this.session = session;
    }

    String text(Row row, Column column) {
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

    boolean isEditable(Row row, Column column) {
        Value value = column.valueIn(row);
        if (value == null) {
            // An untyped component takes a key that it lacks.
            value = row.components().get(column.component());
            if (!(value instanceof Value.Struct) || column.path().steps().size() != 1) {
                return false;
            }
        }
        return session.editable().get() && !column.readOnly() && !Trees.holdsOpaque(value);
    }

    /** Throws {@code ValueException} for text that does not fit the column. */
    CompletableFuture<PatchResult> enter(Row row, Column column, String text) {
        return set(row, column, parse(column, text));
    }

    Value parse(Column column, String text) {
        return column.look() == Column.Look.NAME
                ? Value.of(text.isBlank() ? null : text.strip())
                : FieldText.parse(session.schema().getValue(), column.kind(), text);
    }

    CompletableFuture<PatchResult> set(Row row, Column column, Value value) {
        String who = Words.oneLine(Objects.requireNonNullElse(row.name(), row.entity()));
        String label = column.look() == Column.Look.NAME
                ? "Rename " + who
                : "Set " + Trees.place(column.component(), column.path()) + " of " + who;
        return session.edit(label, List.of(column.set(row.entity(), value)));
    }
}
