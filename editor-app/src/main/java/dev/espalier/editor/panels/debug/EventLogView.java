package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugLog;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.LogPage;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** The log of events and structural changes, newest first. The game keeps and filters them once this has been shown. */
final class EventLogView {
    private static final int ROWS = 200;

    private enum Topic {
        EVERYTHING("Everything", ""),
        EVENTS("Events", "enqueued delivered dropped"),
        ENTITIES("Entities", "created destroyed"),
        COMPONENTS("Components", "added removed");

        private final String title;
        private final String kinds;

        Topic(String title, String kinds) {
            this.title = title;
            this.kinds = kinds;
        }
    }

    private final WorldSession session;
    private final ObservableList<DebugEvent> rows = FXCollections.observableArrayList();
    private final ObjectProperty<Topic> topic = new SimpleObjectProperty<>(Topic.EVERYTHING);
    private final CheckBox on = new CheckBox("Listen");
    private final TextField filter = Widgets.textField("Filter the log", "Filter");
    private final Label count = Widgets.wholeLabel("", "muted");
    private final Node root;
    private final LatestSubscription watch = new LatestSubscription();
    private long last;
    private long clearedUpTo;
    private boolean shown;
    private boolean everShown;

    EventLogView(WorldSession session) {
        this.session = session;
        on.setAccessibleText("Listen for events and changes");
        on.setMinWidth(HBox.USE_PREF_SIZE);
        on.setTooltip(new Tooltip("Off, the rows stand still and the game soon stops keeping them"));

        filter.setTooltip(
                new Tooltip("Words that a row must hold, such as an entity, a type or a system; -word must not"));
        HBox.setHgrow(filter, Priority.ALWAYS);
        ChoiceBox<Topic> topics = Widgets.choice("What the log lists", topic, it -> it.title, Topic.values());
        topics.setPrefWidth(124);
        filter.disableProperty().bind(on.selectedProperty().not());
        topics.disableProperty().bind(filter.disableProperty());
        root = Widgets.column(
                new DebugEventList(
                        "Log",
                        "Nothing so far. Events, and entities and components that come or go, are listed here.",
                        rows,
                        session),
                Widgets.row(
                        "debug-bar", on, filter, topics, count, Widgets.button("Clear", "Clear the log", this::clear)));
        on.selectedProperty().subscribe(this::follow);
        filter.textProperty().subscribe(this::follow);
        topic.subscribe(this::follow);
    }

    Node node() {
        return root;
    }

    void setShown(boolean now) {
        if (now != shown) {
            shown = now;
            on.setSelected(on.isSelected() || !everShown);
            everShown = true;
            follow();
        }
    }

    private void clear() {
        clearedUpTo = last;
        rows.clear();
        count.setText("");
        follow();
    }

    private void follow() {
        List<String> kinds = topic.get() == Topic.EVERYTHING
                ? null
                : List.of(topic.get().kinds.split(" ", -1));
        watch.restart(
                on.isSelected(),
                () -> session.watch(
                        new DebugLog(shown ? filter.getText() : "", kinds, clearedUpTo, shown ? ROWS : 0),
                        this::arrived,
                        error -> count.setText("")));
    }

    private void arrived(LogPage page) {
        last = page.last();
        if (last < clearedUpTo) {
            // The game has begun a new log.
            clearedUpTo = 0;
            follow();
        } else if (shown) {
            List<DebugEvent> newestFirst =
                    new ArrayList<>(page.rows().stream().map(DebugEvent::of).toList());
            Collections.reverse(newestFirst);
            if (!newestFirst.equals(rows)) {
                rows.setAll(newestFirst);
            }
            String total = DisplayText.count(page.total(), "row", "rows");
            count.setText(page.total() > ROWS ? ROWS + " of " + total : total);
        }
    }
}
