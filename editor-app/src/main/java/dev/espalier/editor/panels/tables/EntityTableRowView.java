package dev.espalier.editor.panels.tables;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.editor.ui.paging.VirtualRows;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import javafx.css.PseudoClass;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** Paints one row of a table. */
final class EntityTableRowView extends Pane {
    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
    private static final PseudoClass CURSOR = PseudoClass.getPseudoClass("cursor");
    private static final PseudoClass NUMBER = PseudoClass.getPseudoClass("number");
    private static final PseudoClass MUTED = PseudoClass.getPseudoClass("muted");

    private final EntityTableHeader header;
    private final TableCellText cells;

    EntityTableRowView(EntityTableHeader header, TableCellText cells) {
        this.header = header;
        this.cells = cells;
    }

    /**
     * A null row is one that has not loaded yet.
     *
     * @param cursor the column that the keyboard is on, or -1
     */
    void paint(@Nullable QueryRow row, boolean selected, int cursor) {
        pseudoClassStateChanged(SELECTED, selected);
        int count = header.columns().size();
        getChildren()
                .remove(Math.min(count, getChildren().size()), getChildren().size());
        while (getChildren().size() < count) {
            Label cell = Widgets.label("", "value-cell");
            cell.setManaged(false);
            getChildren().add(cell);
        }
        for (int i = 0; i < count; i++) {
            Label cell = (Label) getChildren().get(i);
            cell.setVisible(header.left(i + 1) > 0 && header.left(i) < getWidth());
            if (cell.isVisible()) {
                cell.resizeRelocate(header.left(i), 0, header.width(i), VirtualRows.ROW_HEIGHT);
                cell.pseudoClassStateChanged(CURSOR, i == cursor);
                paint(cell, row, header.columns().get(i));
            }
        }
    }

    private void paint(Label cell, @Nullable QueryRow row, EntityTableColumn column) {
        Value value = row == null ? null : column.valueIn(row);
        String text = row != null
                ? DisplayText.oneLine(cells.text(row, column))
                : column.equals(EntityTableColumn.HANDLE) ? "…" : "";
        cell.setAccessibleText(column.title() + " " + text);
        cell.pseudoClassStateChanged(
                NUMBER, column.look() == EntityTableColumn.CellStyle.NUMBER || value instanceof Num);
        cell.pseudoClassStateChanged(MUTED, column.readOnly() || value == null || value.isNull());
        if (row != null && value instanceof Value.Bool flag && column.look() == EntityTableColumn.CellStyle.CHECK) {
            CheckBox box = cell.getGraphic() instanceof CheckBox old ? old : new CheckBox();
            // The grid handles the click, so that the check box shows the world's value and not the requested one.
            box.setMouseTransparent(true);
            box.setFocusTraversable(false);
            box.setAccessibleText(column.title());
            box.setSelected(flag.value());
            box.setDisable(!cells.isEditable(row, column));
            cell.setGraphic(box);
            cell.setText("");
        } else {
            cell.setGraphic(null);
            cell.setText(text);
        }
    }
}
