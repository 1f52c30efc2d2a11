package dev.espalier.editor.panels.timeline;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.panels.timeline.RecordingSource.Row;
import dev.espalier.editor.ui.widgets.CommonWidgets;
import java.util.Locale;
import java.util.OptionalLong;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The list of changes, with the controls that filter them on its left. */
final class TimelineChangesView extends HBox {
    private final TimelineChangesModel model;
    private final TimelineModel timeline;
    private final ListView<Row> list = CommonWidgets.styled(new ListView<>(), "frame-list");

    TimelineChangesView(TimelineModel timeline, TimelineChangesModel model, Node facts) {
        this.model = model;
        this.timeline = timeline;
        TextField filter = new TextField();
        filter.setId("timeline-filter");
        filter.setPromptText("Filter");
        filter.setAccessibleText("Filter the changes");
        filter.textProperty().bindBidirectional(model.filter);
        HBox.setHgrow(filter, Priority.ALWAYS);
        TickField since = new TickField("The tick to compare with", "since tick", model.since, model.since::set);
        since.setId("timeline-since");
        model.history.subscribe(history -> CommonWidgets.present(since, !history));
        HBox modes = new HBox(
                mode("Diff", "timeline-diff", "What differs from another tick", false, Styles.LEFT_PILL),
                mode(
                        "Entity history",
                        "timeline-history",
                        "Every change to the selected entity",
                        true,
                        Styles.RIGHT_PILL));
        VBox side = CommonWidgets.styled(
                new VBox(modes, CommonWidgets.styled(new HBox(filter, since), "pair"), facts), "timeline-side");

        Label hint = CommonWidgets.hint("");
        hint.textProperty().bind(model.hint);
        list.setId("timeline-changes");
        list.setAccessibleText("Recorded changes");
        list.setPlaceholder(hint);
        list.setCellFactory(view -> new Cell());
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                choose(list.getSelectionModel().getSelectedItem());
            }
        });
        Label more = CommonWidgets.label("", "muted", "timeline-more");
        model.rows.subscribe(now -> {
            list.getItems().setAll(now.rows());
            more.setText("These are the first " + CommonWidgets.count(now.rows().size(), "change", "changes")
                    + ". Filter to see others.");
            CommonWidgets.present(more, now.more());
            markShownTick();
        });
        timeline.session.past().subscribe(this::markShownTick);
        VBox main = new VBox(list, more);
        list.setMinSize(0, 0);
        VBox.setVgrow(list, Priority.ALWAYS);
        HBox.setHgrow(main, Priority.ALWAYS);
        getChildren().addAll(side, main);
        setMinSize(0, 0);
    }

    private ToggleButton mode(String text, String id, String tip, boolean history, String shape) {
        ToggleButton button = CommonWidgets.styled(new ToggleButton(text), shape);
        button.setId(id);
        button.setTooltip(new Tooltip(tip));
        button.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(button, Priority.ALWAYS);
        model.history.subscribe(now -> button.setSelected(now == history));
        button.setOnAction(event -> {
            model.history.set(history);
            button.setSelected(true);
        });
        return button;
    }

    /** In a history, the change that led to the shown tick. */
    private void markShownTick() {
        OptionalLong tick = timeline.session.past().getValue();
        if (!model.history.get() || tick.isEmpty()) {
            return;
        }
        Row chosen = list.getSelectionModel().getSelectedItem();
        int at = (int) list.getItems().stream()
                .takeWhile(row -> row.tick() > tick.getAsLong())
                .count();
        if (at < list.getItems().size()
                && (chosen == null || chosen.tick() != list.getItems().get(at).tick())) {
            list.getSelectionModel().select(at);
            list.scrollTo(Math.max(0, at - 1));
        }
    }

    private void choose(@Nullable Row row) {
        if (row != null) {
            model.choose(row);
        }
    }

    private final class Cell extends ListCell<Row> {
        private final Label subject = CommonWidgets.label("", "muted", "timeline-subject");

        Cell() {
            setPrefWidth(0);
            setMnemonicParsing(false);
            subject.setMnemonicParsing(false);
            setOnMouseClicked(click -> choose(getItem()));
        }

        @Override
        protected void updateItem(@Nullable Row row, boolean empty) {
            super.updateItem(row, empty);
            setText(row == null ? null : row.text().replace(" -> ", " → "));
            setGraphic(row == null ? null : subject);
            if (row != null) {
                subject.setText(
                        model.history.get()
                                ? String.format(Locale.ROOT, "tick %,d", row.tick())
                                : row.name().isEmpty() ? row.entity() : row.name());
            }
        }
    }
}
