package dev.espalier.editor.panels.debug;

import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Locale;
import javafx.collections.ObservableList;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A list of hits or log rows, one sentence per row. A click, or Enter, selects the entity concerned. */
final class DebugEventList extends PanelList<DebugEvent> {
    private final WorldSession session;

    DebugEventList(String name, String whenEmpty, ObservableList<DebugEvent> rows, WorldSession session) {
        super(name.toLowerCase(Locale.ROOT), name, whenEmpty);
        this.session = session;
        setItems(rows);
        setCellFactory(view -> new Cell());
        onChoose(row -> row.reveal(session.selection()));
    }

    private final class Cell extends ListCell<DebugEvent> {
        private final Label when = Widgets.wholeLabel("", "muted");
        private final Label what = new Label();

        private final HBox line = Widgets.row("frame-row", when, what);

        Cell() {
            setPrefWidth(0);
            // This acts on the press, since the rows may have moved by the time of the release.
            setOnMousePressed(press -> choose(getItem()));
        }

        @Override
        protected void updateItem(@Nullable DebugEvent row, boolean empty) {
            super.updateItem(row, empty);
            setGraphic(row == null ? null : line);
            if (row != null) {
                line.getChildren().setAll(when, what);
                line.getChildren().addAll(row.sourceLink(session));
                when.setText(row.when());
                what.setText(row.sentence());
                setAccessibleText(row.when() + ": " + row.sentence());
            }
        }
    }
}
