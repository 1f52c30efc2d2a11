package dev.espalier.editor.panels.timeline;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChange;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.OptionalLong;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The list of changes, with the controls that filter them on its left. */
final class TimelineChangesView extends HBox {
    private final TimelineChangesModel model;
    private final TimelineModel timeline;
    private final PanelList<RecordedChange> list = new PanelList<>("timeline-changes", "Recorded changes", "");

    TimelineChangesView(TimelineModel timeline, TimelineChangesModel model, Node facts) {
        this.model = model;
        this.timeline = timeline;
        TextField filter = Widgets.textField("Filter the changes", "Filter", model.filter);
        filter.setId("timeline-filter");
        HBox.setHgrow(filter, Priority.ALWAYS);
        TickField since = new TickField("The tick to compare with", "since tick", model.since, model.since::set);
        since.setId("timeline-since");
        Node range = new ComparedTicksSlider(timeline, model);
        model.history.subscribe(history -> List.of(since, range).forEach(it -> Widgets.present(it, !history)));
        HBox modes = new HBox(
                mode("Diff", "timeline-diff", "What differs from another tick", false, Styles.LEFT_PILL),
                mode(
                        "Entity history",
                        "timeline-history",
                        "Every change to the selected entity",
                        true,
                        Styles.RIGHT_PILL));
        VBox side = Widgets.styled(new VBox(modes, Widgets.row("pair", filter, since), range, facts), "timeline-side");

        Label hint = Widgets.hint("");
        hint.textProperty().bind(model.hint);
        list.setPlaceholder(hint);
        list.setPainter(this::paint);
        list.onChoose(model::choose);
        Label more = Widgets.label("", "muted", "timeline-more");
        model.rows.subscribe(now -> {
            list.getItems().setAll(now.rows());
            more.setText("These are the first " + DisplayText.count(now.rows().size(), "change", "changes")
                    + ". Filter to see others.");
            Widgets.present(more, now.more());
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
        ToggleButton button = Widgets.styled(new ToggleButton(text), shape);
        button.setId(id);
        button.setTooltip(new Tooltip(tip));
        button.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(button, Priority.ALWAYS);
        return Widgets.selector(button, model.history, history, model.history::set);
    }

    /** In a history, the change that led to the shown tick. */
    private void markShownTick() {
        OptionalLong tick = timeline.session.past().getValue();
        if (!model.history.get() || tick.isEmpty()) {
            return;
        }
        RecordedChange chosen = list.getSelectionModel().getSelectedItem();
        int at = (int) list.getItems().stream()
                .takeWhile(row -> row.tick() > tick.getAsLong())
                .count();
        if (at < list.getItems().size()
                && (chosen == null || chosen.tick() != list.getItems().get(at).tick())) {
            list.getSelectionModel().select(at);
            list.scrollTo(Math.max(0, at - 1));
        }
    }

    private void paint(ListCell<RecordedChange> cell, RecordedChange row) {
        String subject = model.history.get()
                ? "tick " + DisplayText.number(row.tick())
                : row.name() == null || row.name().isEmpty() ? row.entity() : row.name();
        cell.setText(row.text().replace(" -> ", " → "));
        cell.setGraphic(Widgets.label(subject, "muted", "timeline-subject"));
    }
}
