package dev.espalier.editor.panels.assets.actions;

import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.ui.tasks.FileWatcher;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Watches a tab's prefab files and updates their instances, whichever program changes the files. */
final class PrefabFileWatcher {
    /** A game creates instances by itself, so it is asked for them again, but not at every poll. */
    private static final int POLLS_BETWEEN_LISTS = 15;

    private final EditorDocument document;
    private final ClientSession session;
    private final Workspace workspace;
    private final UserFeedback feedback;
    private UndoHistory.@Nullable State history;
    private List<URI> sources = List.of();
    private @Nullable Set<FileStamp> stamps;
    private int polls;

    private PrefabFileWatcher(EditorDocument document, Workspace workspace, UserFeedback feedback) {
        this.document = document;
        this.workspace = workspace;
        this.feedback = feedback;
        session = document.session();
    }

    /** Watches the prefabs of each tab while the tab is open. */
    static void install(Workspace workspace, UserFeedback feedback) {
        workspace.whileOpen(EditorDocument.class, document -> {
            PrefabFileWatcher watcher = new PrefabFileWatcher(document, workspace, feedback);
            return FileWatcher.task(() -> Objects.requireNonNullElse(watcher.stamps, Set.of()), watcher::polled);
        });
    }

    private CompletableFuture<?> polled(Map<FileStamp, FileStamp> changes) {
        if (!session.editable().get()
                || !BuiltInComponent.PREFAB_INSTANCE.isIn(session.schema().getValue())
                || session.history().isChanging()) {
            return CompletableFuture.completedFuture(false);
        }
        UndoHistory.State now = session.history().state().getValue();
        boolean ask = !now.equals(history) || ++polls % POLLS_BETWEEN_LISTS == 0;
        // Undo may revert an update; the instances are updated again once there is nothing left to redo.
        boolean returned = history != null && history.toRedo() != null && now.toRedo() == null;
        return (ask
                        ? session.call(PrefabFileContents.sources(DocumentPaths.scene(document)))
                        : CompletableFuture.completedFuture(sources))
                .thenCompose(listed -> {
                    if (session.history().isChanging()) {
                        return CompletableFuture.completedFuture(false);
                    }
                    boolean others = !listed.equals(sources);
                    history = now;
                    sources = listed;
                    // Neither attaching nor an instance that the game creates causes a change in the game.
                    if (!changes.isEmpty()
                            || (returned && !listed.isEmpty())
                            || (others && !(document instanceof LiveDocument) && now.toRedo() == null)) {
                        return follow();
                    }
                    return others ? read(listed).thenApply(texts -> true) : CompletableFuture.completedFuture(false);
                });
    }

    private CompletableFuture<PrefabFileContents> read(List<URI> listed) {
        return PrefabFileContents.of(document, listed).thenApply(texts -> {
            // Loading has already reported the prefabs that were broken from the start.
            document.noticed("prefabs", stamps == null ? List.of() : texts.faults());
            stamps = texts.stamps();
            return texts;
        });
    }

    private CompletableFuture<Boolean> follow() {
        URI scene = DocumentPaths.scene(document);
        CompletableFuture<Boolean> followed = session.history()
                .follow(
                        "Update instances from their prefabs",
                        () -> session.call(PrefabFileContents.sources(scene))
                                .thenCompose(this::read)
                                .thenCompose(texts -> session.call(texts.refresh(null, scene))))
                .thenApply(undo -> !undo.isEmpty());
        feedback.reportFailure(
                "The instances in " + document.title().getValue() + " did not follow their prefabs",
                followed.exceptionallyCompose(failure -> workspace.documents().contains(document)
                                && session.editable().get()
                        ? CompletableFuture.failedFuture(failure)
                        : CompletableFuture.completedFuture(false)));
        return followed;
    }
}
