package dev.espalier.editor.panels.tables;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.InlineEditor;
import dev.espalier.editor.ui.paging.RowSelector.Mode;
import dev.espalier.editor.ui.paging.VirtualRows;
import dev.espalier.reflect.value.Value;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;

/** Shows the header and the cells of a table, and handles the mouse and the keys on them. */
final class EntityTableGrid extends BorderPane {
    private static final double CHECK_BOX_WIDTH = 28;

    private final WorldSession session;
    private final EntityTableModel model;
    private final TableCellText cells;
    private final EntityTableHeader header;
    private final VirtualRows<EntityTableRowView> rows;
    private final ScrollBar across = new ScrollBar();
    private final ContextMenu choices = new ContextMenu();
    private int cursorColumn = 1;

    EntityTableGrid(WorldSession session, EntityTableModel model) {
        this.session = session;
        this.model = model;
        cells = new TableCellText(session);
        header = new EntityTableHeader(model, this::longestText, this::repaint);
        model.scroll().onChange(() -> {
            header.update();
            fitScrollBar();
        });
        rows = new VirtualRows<>(model.scroll(), () -> new EntityTableRowView(header, cells), this::paint);
        rows.setId("table-rows");
        rows.setAccessibleText("Rows");
        across.setAccessibleText("Scroll the columns");
        across.setUnitIncrement(40);
        across.managedProperty().bind(across.visibleProperty());
        setTop(header);
        setCenter(rows);
        setBottom(across);

        across.valueProperty().addListener((property, before, value) -> {
            header.setOffset(value.doubleValue());
            rows.repaint();
        });
        rows.widthProperty().addListener(width -> fitScrollBar());
        rows.addEventHandler(ScrollEvent.SCROLL, wheel -> scrollAcross(across.getValue() - wheel.getDeltaX()));
        rows.sheet().setOnMousePressed(this::press);
        header.setOnMousePressed(mouse -> {
            rows.requestFocus();
            mouse.consume();
        });
        rows.setOnKeyPressed(key -> {
            if (rows.equals(key.getTarget()) && (press(key) || model.selector().press(key))) {
                key.consume();
            }
        });
        choices.setOnHidden(hidden -> model.release());
    }

    VirtualRows<EntityTableRowView> rows() {
        return rows;
    }

    /** Ends an edit that is under way. */
    void interrupt() {
        rows.editor().close();
        choices.hide();
    }

    private void repaint() {
        fitScrollBar();
        rows.repaint();
    }

    private void fitScrollBar() {
        double beyond = Math.max(0, header.totalWidth() - rows.rowWidth());
        across.setVisible(beyond > 0);
        across.setMax(beyond);
        across.setVisibleAmount(beyond * rows.rowWidth() / Math.max(1, header.totalWidth()));
        across.setBlockIncrement(rows.rowWidth());
        scrollAcross(across.getValue());
    }

    private void scrollAcross(double to) {
        across.setValue(Math.max(0, Math.min(to, across.getMax())));
    }

    private int longestText(EntityTableColumn column) {
        int longest = 0;
        for (int index = model.scroll().first(); index < model.scroll().end(); index++) {
            QueryRow row = model.row(index);
            longest =
                    Math.max(longest, row == null ? 0 : cells.text(row, column).length());
        }
        return longest;
    }

    private int cursorColumn() {
        return Math.max(0, Math.min(cursorColumn, header.columns().size() - 1));
    }

    private void paint(EntityTableRowView view, int index) {
        QueryRow row = model.row(index);
        view.paint(
                row,
                row != null && session.selection().contains(row.entity()),
                index == model.selector().cursor() ? cursorColumn() : -1);
    }

    private void press(MouseEvent mouse) {
        choices.hide();
        int index = (int) rows.rowAt(mouse.getY());
        int column = header.columnAt(mouse.getX());
        QueryRow row = model.row(index);
        if (row == null || mouse.getButton() != MouseButton.PRIMARY) {
            return;
        }
        Mode mode = Mode.of(mouse.isShortcutDown(), mouse.isShiftDown());
        cursorColumn = column < 0 ? cursorColumn : column;
        model.selector().choose(index, mode);
        if (column >= 0 && mode == Mode.REPLACE) {
            boolean onBox = isCheckBox(row, header.columns().get(column))
                    && mouse.getX() - header.left(column) < CHECK_BOX_WIDTH;
            if (onBox || mouse.getClickCount() == 2) {
                edit(index);
            }
        }
    }

    private boolean press(KeyEvent key) {
        if (key.isShortcutDown() && key.getCode() == KeyCode.A) {
            model.selector().select(model.spans(0, Integer.MAX_VALUE));
            return true;
        }
        if (key.isShortcutDown() || key.isAltDown()) {
            return false;
        }
        int index = model.selector().cursor();
        QueryRow row = model.row(index);
        EntityTableColumn column = header.columns().get(cursorColumn());
        switch (key.getCode()) {
            case LEFT -> moveAcross(-1);
            case RIGHT -> moveAcross(1);
            case ENTER, F2 -> edit(index);
            case S -> model.cycleSort(column);
            case SPACE -> {
                if (row == null || !isCheckBox(row, column)) {
                    return false;
                }
                edit(index);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private void moveAcross(int step) {
        cursorColumn = cursorColumn() + step;
        int column = cursorColumn();
        double hidden = Math.min(header.left(column), Math.max(0, header.left(column + 1) - rows.rowWidth()));
        scrollAcross(across.getValue() + hidden);
        rows.repaint();
    }

    private static boolean isCheckBox(QueryRow row, EntityTableColumn column) {
        return column.look() == EntityTableColumn.CellStyle.CHECK && column.valueIn(row) instanceof Value.Bool;
    }

    private void edit(int index) {
        QueryRow row = model.row(index);
        EntityTableColumn column = header.columns().get(cursorColumn());
        if (row == null) {
            return;
        }
        interrupt();
        model.scroll().reveal(index);
        moveAcross(0);
        if (column.equals(EntityTableColumn.HANDLE)) {
            session.selection().jumpTo(row.entity());
        } else if (!cells.isEditable(row, column)) {
            session.announce(column.title() + " of " + row.entity() + " cannot be edited here");
        } else if (isCheckBox(row, column)) {
            send(row, column, Value.of(!Value.of(true).equals(column.valueIn(row))));
        } else if (column.look() == EntityTableColumn.CellStyle.CHOICE) {
            model.hold(index);
            offer(row, column, placeOf(index, column));
        } else {
            model.hold(index);
            rows.editor()
                    .open(new InlineEditor.Entry(
                            column.title() + " of " + row.entity(),
                            cells.text(row, column),
                            () -> placeOf(index, column),
                            text -> cells.enter(row, column, text),
                            model::release));
        }
    }

    private void offer(QueryRow row, EntityTableColumn column, Rectangle2D cell) {
        String present = cells.text(row, column);
        List<RadioMenuItem> items = column.choices().stream()
                .map(choice -> {
                    RadioMenuItem item = new RadioMenuItem(choice);
                    item.setMnemonicParsing(false);
                    item.setSelected(choice.equals(present));
                    item.setOnAction(chosen -> send(row, column, cells.parse(column, choice)));
                    return item;
                })
                .toList();
        choices.getItems().setAll(items);
        Point2D at = rows.localToScreen(cell.getMinX(), cell.getMaxY());
        choices.show(rows, at.getX(), at.getY());
    }

    private void send(QueryRow row, EntityTableColumn column, Value value) {
        session.reportFailure("Could not set " + column.title(), cells.set(row, column, value));
    }

    private Rectangle2D placeOf(int index, EntityTableColumn column) {
        int at = header.columns().indexOf(column);
        int place = at < 0 ? cursorColumn() : at;
        return new Rectangle2D(header.left(place), rows.topOf(index), header.width(place), VirtualRows.ROW_HEIGHT);
    }
}
