package dev.espalier.editor.panels.debug;

import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.editor.ui.widgets.CommonWidgets;
import java.util.Locale;
import javafx.collections.ObservableList;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A list of hits or log rows, one sentence per row. A click, or Enter, selects the entity concerned. */
final class DebugEventList extends ListView<DebugEvent> {
    private final EntitySelection selection;

    DebugEventList(String name, String whenEmpty, ObservableList<DebugEvent> rows, EntitySelection selection) {
        super(rows);
        this.selection = selection;
        getStyleClass().add("frame-list");
        setId(name.toLowerCase(Locale.ROOT));
        setAccessibleText(name);
        setPlaceholder(CommonWidgets.hint(whenEmpty));
        setCellFactory(view -> new Cell());
        setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                reveal(getSelectionModel().getSelectedItem());
            }
        });
    }

    private void reveal(@Nullable DebugEvent row) {
        if (row != null) {
            row.reveal(selection);
        }
    }

    private final class Cell extends ListCell<DebugEvent> {
        private final Label when = CommonWidgets.wholeLabel("", "muted");
        private final Label what = new Label();
        private final Tooltip whole = new Tooltip();
        private final HBox line = CommonWidgets.styled(new HBox(when, what), "frame-row");

        Cell() {
            setPrefWidth(0);
            // This acts on the press, since the rows may have moved by the time of the release.
            setOnMousePressed(press -> reveal(getItem()));
            whole.textProperty().bind(what.textProperty());
            what.setTooltip(whole);
        }

        @Override
        protected void updateItem(@Nullable DebugEvent row, boolean empty) {
            super.updateItem(row, empty);
            setGraphic(row == null ? null : line);
            if (row != null) {
                when.setText(row.when());
                what.setText(row.sentence());
                setAccessibleText(row.when() + ": " + row.sentence());
            }
        }
    }
}
