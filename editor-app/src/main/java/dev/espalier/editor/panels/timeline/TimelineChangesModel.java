package dev.espalier.editor.panels.timeline;

import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChange;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChanges;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordingStatus;
import dev.espalier.editor.document.ConnectionState;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.beans.Observable;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The list under the timeline: what differs between two ticks, or what happened to one entity. For the UI thread. */
final class TimelineChangesModel {
    private static final RecordedChanges NO_ROWS = new RecordedChanges(false, List.of());

    /** Whether it lists the selected entity's history. */
    final BooleanProperty history = new SimpleBooleanProperty();

    /** The tick to compare the shown tick with; empty for the tick before it. */
    final ObjectProperty<OptionalLong> since = new SimpleObjectProperty<>(OptionalLong.empty());

    final StringProperty filter = new SimpleStringProperty("");
    final ObjectProperty<RecordedChanges> rows = new SimpleObjectProperty<>(NO_ROWS);

    /** The text to show while there are no rows. */
    final StringProperty hint = new SimpleStringProperty("");

    private final TimelineModel timeline;
    private final LatestTaskRunner reads = new LatestTaskRunner();
    private List<Object> asked = List.of();
    private boolean shown;

    TimelineChangesModel(TimelineModel timeline) {
        this.timeline = timeline;
        List<Observable> sources = List.of(
                history,
                since,
                filter,
                timeline.state,
                timeline.session.link(),
                timeline.session.past(),
                timeline.session.info(),
                timeline.session.selection().entities());
        sources.forEach(source -> source.addListener(changed -> update()));
    }

    void setShown(boolean now) {
        shown = now;
        update();
    }

    /** Goes to a row of a history, or selects the entity of a row of a diff. */
    void choose(RecordedChange row) {
        if (history.get()) {
            timeline.seek(row.tick());
        } else if (!row.entity().equals("globals")) {
            timeline.session.selection().jumpTo(row.entity());
        }
    }

    private void update() {
        // Each is read whatever the mode, since a property reports a change only once it has been read.
        RecordingStatus state = timeline.state.get();
        OptionalLong tick = timeline.session.past().getValue();
        OptionalLong other = since.get();
        String entity = timeline.session.selection().primary();
        String words = filter.get();
        boolean growing = !timeline.session.info().getValue().paused() && state.recording();
        boolean ofEntity = history.get();
        boolean gone = timeline.session.link().getValue() == ConnectionState.GONE;
        if (!shown) {
            return;
        }
        if (state.isEmpty() && gone) {
            say("The game is gone, so there is nothing to record.");
        } else if (state.isEmpty()) {
            say(
                    state.recording()
                            ? "Waiting for the game's next tick."
                            : "Press Record, and let the game run. Then drag the slider to look at any tick.");
        } else if (ofEntity && entity != null) {
            // A history reads the whole recording, so it waits for the game to stop before it does so again.
            ask(
                    Arrays.asList(entity, words, state.revision(), growing ? -1 : state.last()),
                    () -> timeline.recordingSource.history(entity, words),
                    words.isBlank() ? "This entity has not changed in the recording." : "No change has these words.");
        } else if (ofEntity) {
            say("Select an entity to see every change to it.");
        } else if (tick.isPresent()) {
            long to = tick.getAsLong();
            Long from = other.isEmpty() ? null : other.getAsLong();
            ask(
                    Arrays.asList(other, to, words, state.revision()),
                    () -> timeline.recordingSource
                            .diff(from, to, words)
                            .thenApply(diff -> new RecordedChanges(
                                    diff.total() > diff.rows().size(), diff.rows())),
                    words.isBlank()
                            ? String.format(Locale.ROOT, "Nothing differs in tick %,d.", to)
                            : "No change has these words.");
        } else {
            say("Drag the slider to pause the game and look at a recorded tick.");
        }
    }

    private void say(String text) {
        asked = List.of();
        reads.cancel();
        rows.set(NO_ROWS);
        hint.set(text);
    }

    private void ask(List<Object> key, Supplier<CompletableFuture<RecordedChanges>> question, String ifNone) {
        if (key.equals(asked)) {
            return;
        }
        // Another entity's rows, or a diff's, must not be mistaken for the answer while it is loading.
        if (asked.isEmpty() || !key.get(0).equals(asked.get(0))) {
            say("Reading the recording…");
        }
        asked = key;
        reads.run(() -> question.get().whenComplete((found, failure) -> {
            if (!reads.isOutdated()) {
                rows.set(failure == null ? found : NO_ROWS);
                hint.set(failure == null ? ifNone : sentence(UserFeedback.describe(failure)));
            }
        }));
    }

    private static String sentence(String cause) {
        return cause.substring(0, 1).toUpperCase(Locale.ROOT) + cause.substring(1) + ".";
    }
}
