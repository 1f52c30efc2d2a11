package dev.espalier.editor.panels.assets.actions;

import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Watches prefab files and updates their instances in every tab, whichever program changes the files. */
final class PrefabFileWatcher implements AutoCloseable {
    private static final int POLL_MILLIS = 300;

    /** A game creates instances by itself, so it is asked for them again, but not at every poll. */
    private static final int ROUNDS_BETWEEN_LISTS = 10;

    /** The polling state of one tab. */
    private static final class TabState {
        UndoHistory.@Nullable State history;
        List<URI> sources = List.of();

        @Nullable
        PrefabFileContents texts;

        int rounds;
        boolean busy;
    }

    private final Workspace workspace;
    private final UserFeedback feedback;
    private final Map<EditorDocument, TabState> tabs = new WeakHashMap<>();
    private final RepeatingTask polling = new RepeatingTask(POLL_MILLIS, this::poll);

    PrefabFileWatcher(Workspace workspace, UserFeedback feedback) {
        this.workspace = workspace;
        this.feedback = feedback;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failed check is retried at the next poll.
    private CompletableFuture<?> poll() {
        for (EditorDocument document : workspace.documents()) {
            TabState tab = tabs.computeIfAbsent(document, first -> new TabState());
            ClientSession session = document.session();
            if (!tab.busy
                    && session.editable().get()
                    && BuiltInComponent.PREFAB_INSTANCE.isIn(session.schema().getValue())
                    && !session.history().isChanging()) {
                tab.busy = true;
                checkTab(document, tab).whenComplete((done, failure) -> tab.busy = false);
            }
        }
        return CompletableFuture.completedFuture(true);
    }

    private CompletableFuture<?> checkTab(EditorDocument document, TabState tab) {
        UndoHistory.State now = document.session().history().state().getValue();
        UndoHistory.State before = tab.history;
        boolean live = document instanceof LiveDocument;
        boolean ask = !now.equals(before) || ++tab.rounds % ROUNDS_BETWEEN_LISTS == 0;
        // Undo may revert an update; the instances are updated again once there is nothing left to redo.
        boolean returned = before != null && before.toRedo() != null && now.toRedo() == null;
        PrefabFileContents known = tab.texts;
        return (ask
                        ? document.session().call(PrefabRequests.sources(DocumentPaths.scene(document)))
                        : CompletableFuture.completedFuture(tab.sources))
                .thenCompose(sources -> UserFeedback.quietly(progress -> known == null || known.isCurrent())
                        .thenCompose(current -> {
                            if (document.session().history().isChanging()) {
                                return CompletableFuture.completedFuture(false);
                            }
                            boolean others = !sources.equals(tab.sources);
                            tab.history = now;
                            tab.sources = sources;
                            // Neither attaching nor an instance that the game creates causes a change in the game.
                            if (!current
                                    || (returned && !sources.isEmpty())
                                    || (others && !live && now.toRedo() == null)) {
                                return follow(document, tab);
                            }
                            return others
                                    ? read(document, tab, sources).thenApply(texts -> true)
                                    : CompletableFuture.completedFuture(false);
                        }));
    }

    private static CompletableFuture<PrefabFileContents> read(
            EditorDocument document, TabState tab, List<URI> sources) {
        boolean first = tab.texts == null;
        return PrefabFileContents.of(document, sources).thenApply(texts -> {
            tab.texts = texts;
            // Loading has already reported the prefabs that were broken from the start.
            document.noticed("prefabs", first ? List.of() : texts.faults());
            return texts;
        });
    }

    private CompletableFuture<Boolean> follow(EditorDocument document, TabState tab) {
        ClientSession session = document.session();
        URI scene = DocumentPaths.scene(document);
        CompletableFuture<Boolean> followed = session.history()
                .follow(
                        "Update instances from their prefabs",
                        () -> session.call(PrefabRequests.sources(scene))
                                .thenCompose(sources -> read(document, tab, sources))
                                .thenCompose(texts ->
                                        session.call(PrefabRequests.refresh(texts.files(), Value.ofNull(), scene))))
                .thenApply(undo -> !undo.isEmpty());
        feedback.reportFailure(
                "The instances in " + document.title().getValue() + " did not follow their prefabs",
                followed.exceptionallyCompose(failure -> workspace.documents().contains(document)
                                && session.editable().get()
                        ? CompletableFuture.failedFuture(failure)
                        : CompletableFuture.completedFuture(false)));
        return followed;
    }

    @Override
    public void close() {
        polling.close();
    }
}
