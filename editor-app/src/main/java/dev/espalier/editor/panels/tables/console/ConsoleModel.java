package dev.espalier.editor.panels.tables.console;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.PatchAllResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatchAll;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.HandleList;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldMatches;
import dev.espalier.editor.document.session.EntitySelection.Highlight;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.EditFailures;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.value.ValueException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The console's view-model: it saves the table's query, highlights its matches and edits them. */
final class ConsoleModel {
    static final int MAX_HIGHLIGHTED = 100_000;

    final ObjectProperty<SavedQueries> book = new SimpleObjectProperty<>(SavedQueries.EMPTY);
    final BooleanProperty highlighting = new SimpleBooleanProperty(true);
    /** Why the last edit was refused, or the empty string. */
    final StringProperty refusal = new SimpleStringProperty("");

    private final WorldSession session;
    private final ObservableValue<String> query;
    private final Path bookFile;
    private final SerialTaskQueue bookChanges = new SerialTaskQueue();
    private final LatestSubscription matches = new LatestSubscription();

    /** {@code query} is empty while the table has no rows for what is typed. */
    ConsoleModel(WorldSession session, ObservableValue<String> query, Path bookFile) {
        this.session = session;
        this.query = query;
        this.bookFile = bookFile;
        query.subscribe(this::follow);
        highlighting.subscribe(this::follow);
    }

    void readBook() {
        changeBook(UnaryOperator.identity());
    }

    void remember() {
        String expr = query.getValue();
        if (!expr.isEmpty()) {
            changeBook(old -> old.used(expr));
        }
    }

    boolean isSaved() {
        return book.get().saved().contains(query.getValue());
    }

    void toggleSaved() {
        String expr = query.getValue();
        boolean keep = !isSaved();
        changeBook(old -> old.keeping(expr, keep));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A refusal is shown beside the box.
    void applyToAll(String typed) {
        WorldPatchAll request;
        try {
            request = BulkEdit.parse(typed, session.schema().getValue()).on(query.getValue());
        } catch (ValueException e) {
            refusal.set(e.getMessage());
            return;
        }
        remember();
        session.perform(typed.strip() + " on " + query.getValue(), request, PatchAllResult::undo)
                .whenComplete((done, failure) -> {
                    refusal.set(failure == null ? "" : EditFailures.explain(failure));
                    if (failure == null) {
                        session.announce("Edited " + DisplayText.entities(done.matches()));
                    }
                });
    }

    private void changeBook(UnaryOperator<SavedQueries> change) {
        session.reportFailure(
                "Could not use the saved queries",
                UiFutures.onUi(bookChanges.submitBlocking(() -> SavedQueries.update(bookFile, change)))
                        .thenAccept(book::set));
    }

    /** Keeps running while the console is hidden, since the viewport takes its place on screen. */
    private void follow() {
        matches.close();
        ObjectProperty<Highlight> shown = session.selection().highlight();
        shown.set(Highlight.NONE);
        String expr = query.getValue();
        if (highlighting.get() && !expr.isEmpty()) {

            matches.set(session.watch(
                    new WorldMatches(expr, MAX_HIGHLIGHTED).map(ConsoleModel::sorted),
                    handles -> shown.set(new Highlight(expr, handles, () -> highlighting.set(false))),
                    failure -> shown.set(Highlight.NONE)));
        }
    }

    private static long[] sorted(HandleList matches) {
        long[] handles = matches.toArray();
        Arrays.sort(handles);
        return handles;
    }
}
