package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.EditFailures;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.AnchoredPopOver;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A box that searches the world or the project, over a list: type, move with the arrow keys, and pick with Enter or a click. */
public final class SearchPopup {
    private static final double WIDTH = 280;
    private static final double PADDING = 20;
    private static final double ROW = 26;
    private static final int ROWS = 9;

    /** Something to pick. */
    public record Option(String title, String detail, Runnable pick) {}

    /** What a search found, and what to say under it. */
    public record Found(List<Option> options, String note) {}

    private final Function<String, CompletableFuture<Found>> search;

    private final TextField text = new TextField();
    private final ListView<Option> list = new ListView<>();
    private final Label note = Widgets.paragraph("", "hint");
    private final VBox content = new VBox(text, list, note);
    private final AnchoredPopOver popup = new AnchoredPopOver(content, WIDTH);
    private final LatestTaskRunner searches = new LatestTaskRunner();
    private boolean pickWhenFound;

    public SearchPopup(String name, String prompt, Function<String, CompletableFuture<Found>> search) {
        this.search = search;
        text.setPromptText(prompt);
        text.setAccessibleText(name + " search");
        text.textProperty().addListener((property, before, now) -> search());
        list.setAccessibleText(name + " choices");
        list.setFocusTraversable(false);
        list.setFixedCellSize(ROW);
        list.setPrefHeight(ROW * ROWS + 2);
        list.setCellFactory(view -> new OptionCell());
        list.setPlaceholder(new Label());
        content.getStyleClass().addAll("fields", "search-popup");
        content.getStylesheets().add(EditorTheme.sheet(FieldRow.class, "fields.css"));

        content.addEventFilter(KeyEvent.KEY_PRESSED, this::pressed);
    }

    /** Puts another box under the search box. */
    public void addField(TextField field) {
        content.getChildren().add(1, field);
    }

    public void open(Node anchor) {
        content.setPrefWidth(Math.max(WIDTH, anchor.getLayoutBounds().getWidth() - PADDING));
        search();
        popup.open(anchor);
    }

    private void search() {
        searches.run(() -> search.apply(text.getText()).whenComplete((found, failure) -> {
            if (!searches.isOutdated()) {
                display(failure == null ? found : new Found(List.of(), EditFailures.explain(failure)));
            }
        }));
    }

    private void display(Found found) {
        list.getItems().setAll(found.options());
        list.getSelectionModel().selectFirst();
        list.scrollTo(0);
        boolean nothing = found.options().isEmpty();
        list.setPlaceholder(new Label(found.note().isEmpty() ? "Nothing matches." : found.note()));
        note.setText(nothing ? "" : found.note());
        if (pickWhenFound) {
            pickWhenFound = false;
            pick(list.getSelectionModel().getSelectedItem());
        }
    }

    private void pressed(KeyEvent event) {
        switch (event.getCode()) {
            case DOWN -> moveBy(1);
            case UP -> moveBy(-1);
            case PAGE_DOWN -> moveBy(ROWS);
            case PAGE_UP -> moveBy(-ROWS);

            case ENTER -> {
                pickWhenFound = !searches.finished().isDone();
                pick(pickWhenFound ? null : list.getSelectionModel().getSelectedItem());
            }
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void moveBy(int rows) {
        int index = Math.max(
                0, Math.min(list.getItems().size() - 1, list.getSelectionModel().getSelectedIndex() + rows));
        list.getSelectionModel().select(index);
        list.scrollTo(Math.max(0, index - ROWS / 2));
    }

    private void pick(@Nullable Option option) {
        if (option != null && popup.isShowing()) {
            popup.hide();
            option.pick().run();
        }
    }

    private final class OptionCell extends ListCell<Option> {
        private final Label title = new Label();
        private final Label detail = Widgets.stretch(new Label());
        private final HBox both = new HBox(8, title, detail);

        OptionCell() {
            detail.getStyleClass().add("detail");
            both.getStyleClass().add("option");
            setPrefWidth(1);
            setOnMouseClicked(event -> pick(getItem()));
        }

        @Override
        protected void updateItem(@Nullable Option option, boolean empty) {
            super.updateItem(option, empty);
            setGraphic(option == null ? null : both);
            setAccessibleText(option == null ? null : option.title());
            if (option != null) {
                title.setText(option.title());
                detail.setText(option.detail());
            }
        }
    }
}
