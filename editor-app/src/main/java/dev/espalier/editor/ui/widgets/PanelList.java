package dev.espalier.editor.ui.widgets;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.jspecify.annotations.Nullable;

/** A list with short rows that fills a panel. */
public class PanelList<T> extends ListView<T> {
    private Consumer<T> action = item -> {};

    public PanelList(String id, String name, String whenEmpty) {
        setId(id);
        setAccessibleText(name);
        setPlaceholder(Widgets.hint(whenEmpty));
        getStyleClass().add("frame-list");
        setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                choose(getSelectionModel().getSelectedItem());
            }
        });
    }

    /** Sets what Enter does with the selected item, and a click on a row of {@link #setPainter} with its own. */
    public final void onChoose(Consumer<T> action) {
        this.action = action;
    }

    /** The painter is given a cell that has no text, graphic or tooltip. */
    public final void setPainter(BiConsumer<ListCell<T>, T> painter) {
        setCellFactory(view -> new PaintedCell(painter));
    }

    protected final void choose(@Nullable T item) {
        if (item != null) {
            action.accept(item);
        }
    }

    private final class PaintedCell extends ListCell<T> {
        private final BiConsumer<ListCell<T>, T> painter;

        PaintedCell(BiConsumer<ListCell<T>, T> painter) {
            this.painter = painter;
            setPrefWidth(0);
            setOnMouseClicked(click -> choose(click.getButton() == MouseButton.PRIMARY ? getItem() : null));
        }

        @Override
        protected void updateItem(@Nullable T item, boolean empty) {
            super.updateItem(item, empty);
            textProperty().unbind();
            setText(null);
            setGraphic(null);
            setTooltip(null);
            if (item != null) {
                painter.accept(this, item);
            }
        }
    }
}
