package dev.espalier.editor.document.history;

import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.ui.widgets.CommonWidgets;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableBooleanValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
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
    private final ListView<Row> list = CommonWidgets.styled(new ListView<>(), "frame-list");
    private boolean shown;

    public HistoryPanel(UndoHistory history, ObservableBooleanValue editable, boolean hasFile) {
        this.history = history;
        this.editable = editable;
        this.hasFile = hasFile;
        list.setId("history");
        list.setAccessibleText("History");
        list.setPlaceholder(CommonWidgets.hint("Your changes are listed here. Click one to go back to it."));
        list.setCellFactory(view -> new Cell());
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                goTo(list.getSelectionModel().getSelectedItem());
            }
        });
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

    private void goTo(@Nullable Row row) {
        if (row != null && editable.get()) {
            history.goTo(row.step());
        }
    }

    private final class Cell extends ListCell<Row> {
        Cell() {
            setPrefWidth(0);
            setOnMouseClicked(click -> {
                if (click.getButton() == MouseButton.PRIMARY) {
                    goTo(getItem());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Row row, boolean empty) {
            super.updateItem(row, empty);
            pseudoClassStateChanged(UNDONE, row != null && row.undone());
            if (row == null) {
                setText(null);
                setGraphic(null);
                return;
            }
            setText((row.step() == null ? "Before these changes" : row.step().label())
                    + (row.saved() ? "  (saved)" : ""));
            FontIcon mark = new FontIcon(Feather.CHEVRON_RIGHT);
            mark.setVisible(row.current());
            setGraphic(mark);
        }
    }
}
