package dev.espalier.editor.document.history;

import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.ui.widgets.PanelList;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableBooleanValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A panel that lists the steps of a history. A click or Enter goes to a step. */
public final class HistoryPanel implements EditorPanel {
    private static final PseudoClass UNDONE = PseudoClass.getPseudoClass("undone");

    /** The world as it is after {@code step}, or before any for null. */
    private record Row(@Nullable UndoStep step, boolean current, boolean undone, boolean saved) {}

    private final UndoHistory history;
    private final ObservableBooleanValue editable;
    private final boolean hasFile;
    private final PanelList<Row> list =
            new PanelList<>("history", "History", "Your changes are listed here. Click one to go back to it.");
    private boolean shown;

    public HistoryPanel(UndoHistory history, ObservableBooleanValue editable, boolean hasFile) {
        this.history = history;
        this.editable = editable;
        this.hasFile = hasFile;
        list.setPainter(HistoryPanel::paint);
        list.onChoose(this::goTo);
        history.state()
                .map(state -> new UndoHistory.State(state.steps(), state.done(), state.saved(), false))
                .subscribe((before, now) -> refresh());
    }

    @Override
    public Node node() {
        return list;
    }

    @Override
    public void setShown(boolean shown) {
        this.shown = shown;
        refresh();
    }

    private void refresh() {
        if (!shown) {
            return;
        }
        UndoHistory.State state = history.state().getValue();
        int rows = state.steps().isEmpty() ? 0 : state.steps().size() + 1;
        list.getItems()
                .setAll(IntStream.range(0, rows)
                        .mapToObj(row -> new Row(
                                row == 0 ? null : state.steps().get(row - 1),
                                row == state.done(),
                                row > state.done(),
                                hasFile && row > 0 && row == state.saved()))
                        .toList());
        list.getSelectionModel().select(state.done());
        if (!list.isHover()) {
            // Until it is laid out, the list stops at what was its last row.
            list.layout();
            list.scrollTo(Math.max(0, state.done() - 2));
        }
    }

    private void goTo(Row row) {
        if (editable.get()) {
            history.goTo(row.step());
        }
    }

    private static void paint(ListCell<Row> cell, Row row) {
        cell.pseudoClassStateChanged(UNDONE, row.undone());
        cell.setText(
                (row.step() == null ? "Before these changes" : row.step().label()) + (row.saved() ? "  (saved)" : ""));
        cell.setGraphic(new FontIcon(Feather.CHEVRON_RIGHT));
        cell.getGraphic().setVisible(row.current());
    }
}
