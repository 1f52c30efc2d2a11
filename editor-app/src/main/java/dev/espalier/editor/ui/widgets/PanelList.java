package dev.espalier.editor.ui.widgets;

import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.scene.Node;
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
        setOnKeyPressed(key ->
                choose(key.getCode() == KeyCode.ENTER ? getSelectionModel().getSelectedItem() : null));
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
            setAccessibleText(null);
            if (item != null) {
                painter.accept(this, item);
            }
        }
    }

    /** Lets a box above the list move the selection with the arrow and page keys, while the box keeps the focus. */
    public final void steerFrom(Node box, int page) {
        setFocusTraversable(false);
        getStyleClass().add("steered");
        Widgets.onKey(box, Set.of(KeyCode.DOWN), () -> move(1, page));
        Widgets.onKey(box, Set.of(KeyCode.UP), () -> move(-1, page));
        Widgets.onKey(box, Set.of(KeyCode.PAGE_DOWN), () -> move(page, page));
        Widgets.onKey(box, Set.of(KeyCode.PAGE_UP), () -> move(-page, page));
    }

    /** Replaces the items, and selects the first. */
    public final void offer(List<T> items) {
        getItems().setAll(items);
        getSelectionModel().selectFirst();
        scrollTo(0);
    }

    public final void chooseSelected() {
        choose(getSelectionModel().getSelectedItem());
    }

    /** An arrow goes round the ends, and a page stops at them. */
    private void move(int by, int page) {
        int size = Math.max(1, getItems().size());
        int to = getSelectionModel().getSelectedIndex() + by;
        int row = Math.abs(by) == 1 ? Math.floorMod(to, size) : Math.max(0, Math.min(size - 1, to));
        getSelectionModel().select(row);
        scrollTo(Math.max(0, row - page / 2));
    }
}
