package dev.espalier.editor.debug;

import dev.espalier.editor.session.Selection;
import dev.espalier.editor.theme.Widgets;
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
final class HappeningList extends ListView<Happening> {
    private final Selection selection;

    HappeningList(String name, String whenEmpty, ObservableList<Happening> rows, Selection selection) {
        super(rows);
        this.selection = selection;
        getStyleClass().add("frame-list");
        setId(name.toLowerCase(Locale.ROOT));
        setAccessibleText(name);
        setPlaceholder(Widgets.hint(whenEmpty));
        setCellFactory(view -> new Cell());
        setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                reveal(getSelectionModel().getSelectedItem());
            }
        });
    }

    private void reveal(@Nullable Happening row) {
        if (row != null) {
            row.reveal(selection);
        }
    }

    private final class Cell extends ListCell<Happening> {
        private final Label when = Widgets.wholeLabel("", "muted");
        private final Label what = new Label();
        private final Tooltip whole = new Tooltip();
        private final HBox line = Widgets.styled(new HBox(when, what), "frame-row");

        Cell() {
            setPrefWidth(0);
            // This acts on the press, since the rows may have moved by the time of the release.
            setOnMousePressed(press -> reveal(getItem()));
            whole.textProperty().bind(what.textProperty());
            what.setTooltip(whole);
        }

        @Override
        protected void updateItem(@Nullable Happening row, boolean empty) {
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
