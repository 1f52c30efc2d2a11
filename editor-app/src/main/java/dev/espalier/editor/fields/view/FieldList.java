package dev.espalier.editor.fields.view;

import dev.espalier.editor.fields.Field;
import dev.espalier.editor.theme.Focus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.Insets;
import javafx.scene.layout.VBox;

/** The rows of the fields inside a field. A row that is still wanted is kept, with its focus. */
final class FieldList extends VBox {
    private final Field holder;
    private final int depth;
    private final Insets stripMargin;
    private final Flashes flashes;
    private List<List<Field>> groups = List.of();
    private Map<List<Field>, Row> rows = Map.of();

    FieldList(Field holder, int depth, Insets stripMargin, Flashes flashes) {
        this.holder = holder;
        this.depth = depth;
        this.stripMargin = stripMargin;
        this.flashes = flashes;
    }

    void refresh() {
        List<List<Field>> wanted = holder.children().rows();
        if (wanted.equals(groups)) {
            rows.values().forEach(Row::refresh);
            return;
        }
        Map<List<Field>, Row> next = new HashMap<>();
        List<Row> ordered = new ArrayList<>();
        List<Row> added = new ArrayList<>();
        for (List<Field> group : wanted) {
            Row row = rows.get(group);
            if (row == null) {
                row = group.size() == 1
                        ? new FieldRow(group.get(0), depth, flashes)
                        : new StripRow(group, stripMargin, flashes);
                added.add(row);
            }
            row.refresh();
            next.put(group, row);
            ordered.add(row);
        }
        boolean focusLost = rows.values().stream().anyMatch(row -> !ordered.contains(row) && Focus.isIn(row.node()));
        groups = wanted;
        rows = next;
        getChildren().setAll(ordered.stream().map(Row::node).toList());
        if (focusLost && !ordered.isEmpty()) {
            // A renamed key makes a new row, and the user carries on in it.
            (added.isEmpty() ? ordered.get(ordered.size() - 1) : added.get(0)).focus();
        }
    }

    /** The position, on this page, of the row at a height in the scene. */
    int rowAt(double sceneY) {
        double y = sceneToLocal(0, sceneY).getY();
        int row = 0;
        while (row < getChildren().size() - 1 && getChildren().get(row + 1).getLayoutY() <= y) {
            row++;
        }
        return row;
    }

    int first() {
        return holder.children().first();
    }
}
