package dev.espalier.editor.document.files;

import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.scene.tiled.TiledSaveNote;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import javafx.collections.ListChangeListener;
import org.jspecify.annotations.Nullable;

/** Says what a tab's Tiled map cannot hold soon after the edit that adds it, and not only on saving. For the UI thread. */
final class MapLossWatcher {
    private static final int PAUSE_MILLIS = 700;

    /** The pause after a large map's check, as a multiple of that check's duration, to limit the cost. */
    private static final int PAUSE_FACTOR = 4;

    private final Workspace workspace;
    private final FileDocument file;
    private final TiledMapSaver maps;
    private final UserFeedback feedback;
    private List<TiledSaveNote> known = List.of();
    private UndoHistory.@Nullable State checked;
    private boolean pending;
    private int pauseMillis = PAUSE_MILLIS;

    private MapLossWatcher(Workspace workspace, FileDocument file, TiledMapSaver maps, UserFeedback feedback) {
        this.workspace = workspace;
        this.file = file;
        this.maps = maps;
        this.feedback = feedback;
    }

    static void install(Workspace workspace, TiledMapSaver maps, UserFeedback feedback) {
        workspace.documents().addListener((ListChangeListener<EditorDocument>) change -> {
            while (change.next()) {
                for (EditorDocument document : change.getAddedSubList()) {
                    if (document instanceof FileDocument file) {
                        MapLossWatcher watcher = new MapLossWatcher(workspace, file, maps, feedback);
                        file.session().history().state().subscribe(now -> watcher.schedule());
                    }
                }
            }
        });
    }

    private UndoHistory.State state() {
        return file.session().history().state().getValue();
    }

    private @Nullable Stored map() {
        Stored stored = file.stored();
        return stored != null && stored.isTiledMap() && workspace.documents().contains(file) ? stored : null;
    }

    private void schedule() {
        UndoHistory.State now = state();
        if (map() == null && !known.isEmpty()) {
            show(List.of());
        }
        if (!pending && map() != null && !now.busy() && !now.equals(checked) && (now.dirty() || !known.isEmpty())) {
            pending = true;
            UiFutures.delayed(pauseMillis).execute(() -> check(now));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A map that cannot be saved at all says why when it is saved.
    private void check(UndoHistory.State paused) {
        Stored stored = map();
        if (stored == null || !paused.equals(state())) {
            pending = false;
            schedule();
            return;
        }
        long start = System.nanoTime();
        checked = paused;
        maps.lossesOf(file, stored).whenComplete((losses, failure) -> {
            pauseMillis = (int) Math.max(PAUSE_MILLIS, (System.nanoTime() - start) / 1_000_000 * PAUSE_FACTOR);
            pending = false;
            if (losses != null && paused.equals(state()) && stored.equals(map())) {
                show(losses);
            }
            schedule();
        });
    }

    private void show(List<TiledSaveNote> losses) {
        List<TiledSaveNote> fresh = new ArrayList<>(losses);
        fresh.removeAll(new HashSet<>(known));
        known = losses;
        String name = file.title().getValue();
        file.noticed(
                "map losses", DocumentFileNames.findings(TiledSaveNote.lines(losses), "Will not be saved in " + name));
        if (!fresh.isEmpty()) {
            feedback.warn(name + " cannot hold this. "
                    + TiledSaveNote.lines(fresh).get(0) + ". Undo it, or use Save As to keep it in a scene.");
        }
    }
}
