package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.EditFailures;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.widgets.AnchoredPopOver;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A box that searches the world or the project. The arrow keys move in its list, and Enter or a click picks. */
public final class SearchPopup {
    private static final double WIDTH = 280;
    private static final double PADDING = 20;
    private static final double ROW = 24;
    private static final int ROWS = 9;

    /** Something to pick. Its picture is made when its row is shown. */
    public record Option(
            String title,
            String detail,
            Runnable pick,
            @Nullable Supplier<Node> picture) {
        public Option(String title, String detail, Runnable pick) {
            this(title, detail, pick, null);
        }
    }

    /** What a search found, and what to say under it. */
    public record Found(List<Option> options, String note) {}

    private final Function<String, CompletableFuture<Found>> search;

    private final TextField text;
    private final PanelList<Option> list;
    private final Label note = Widgets.paragraph("", "muted");
    private final VBox content = Widgets.styled(new VBox(), "search-popup");
    private final AnchoredPopOver popup = new AnchoredPopOver(content, WIDTH);
    private final LatestTaskRunner searches = new LatestTaskRunner();
    private boolean pickWhenFound;

    public SearchPopup(String name, String prompt, Function<String, CompletableFuture<Found>> search) {
        this.search = search;
        text = Widgets.textField(name + " search", prompt);
        text.textProperty().subscribe((before, now) -> search());
        list = new PanelList<>("found", name + " choices", "");
        list.setPrefHeight(ROW * ROWS + 2);
        list.steerFrom(content, ROWS);
        list.onChoose(this::pick);
        list.setPainter((cell, option) -> {
            Label detail = Widgets.stretch(Widgets.label(option.detail(), "muted", "detail"));
            HBox row = Widgets.row("frame-row", Widgets.label(option.title()), detail);
            if (option.picture() != null) {
                row.getChildren().add(0, option.picture().get());
            }
            cell.setGraphic(row);
            cell.setAccessibleText(option.title());
        });
        content.getChildren().addAll(text, list, note);
        Widgets.onKey(content, Set.of(KeyCode.ENTER), this::pickOnceFound);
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
        list.offer(found.options());
        boolean nothing = found.options().isEmpty();
        list.setPlaceholder(Widgets.hint(found.note().isEmpty() ? "Nothing matches." : found.note()));
        note.setText(nothing ? "" : found.note());
        if (pickWhenFound) {
            pickWhenFound = false;
            list.chooseSelected();
        }
    }

    private void pickOnceFound() {
        pickWhenFound = !searches.finished().isDone();
        if (!pickWhenFound) {
            list.chooseSelected();
        }
    }

    private void pick(Option option) {
        if (popup.isShowing()) {
            popup.hide();
            option.pick().run();
        }
    }
}
