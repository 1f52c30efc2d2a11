package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.geometry.Insets;
import javafx.scene.layout.VBox;

/** The rows of the fields inside a field. A row that is still wanted is kept, with its focus. */
final class FieldList extends VBox {
    private final FieldModel holder;
    private final int depth;
    private final Insets stripMargin;
    private final ChangeHighlighter flashes;
    private List<List<FieldModel>> groups = List.of();
    private Map<List<FieldModel>, FieldListRow> rows = Map.of();

    FieldList(FieldModel holder, int depth, Insets stripMargin, ChangeHighlighter flashes) {
        this.holder = holder;
        this.depth = depth;
        this.stripMargin = stripMargin;
        this.flashes = flashes;
    }

    void refresh() {
        List<List<FieldModel>> wanted = holder.children().rows();
        if (wanted.equals(groups)) {
            rows.values().forEach(FieldListRow::refresh);
            return;
        }
        Map<List<FieldModel>, FieldListRow> next = new HashMap<>();
        List<FieldListRow> ordered = new ArrayList<>();
        List<FieldListRow> added = new ArrayList<>();
        for (List<FieldModel> group : wanted) {
            FieldListRow row = rows.get(group);
            if (row == null) {
                row = group.size() == 1
                        ? new FieldRow(group.get(0), depth, flashes)
                        : new NumberStripRow(group, stripMargin, flashes);
                added.add(row);
            }
            row.refresh();
            next.put(group, row);
            ordered.add(row);
        }
        boolean focusLost =
                rows.values().stream().anyMatch(row -> !ordered.contains(row) && FocusTraversal.isIn(row.node()));
        groups = wanted;
        rows = next;
        getChildren().setAll(ordered.stream().map(FieldListRow::node).toList());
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
