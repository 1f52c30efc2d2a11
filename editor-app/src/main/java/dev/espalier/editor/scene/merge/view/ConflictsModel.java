package dev.espalier.editor.scene.merge.view;

import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.scene.merge.MergeConflict;
import dev.espalier.editor.scene.merge.MergeSide;
import dev.espalier.editor.scene.merge.OpenSceneConflicts;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** The conflicts that an open file still has. For the UI thread. */
final class ConflictsModel implements AutoCloseable {
    private final FileDocument file;
    private final ObservableList<OpenSceneConflicts.Row> rows = FXCollections.observableArrayList();
    private final ViewportChanges marks;
    private final Subscription following;

    ConflictsModel(FileDocument file) {
        this.file = file;
        marks = ViewportChanges.ofConflicts(file);
        following = file.session().history().state().subscribe(state -> {
            if (!state.busy()) {
                var unused = file.onWorld(OpenSceneConflicts::conflicts).thenAccept(this::show);
            }
        });
    }

    private void show(List<OpenSceneConflicts.Row> now) {
        if (now.isEmpty()) {
            marks.clear();
        } else {
            marks.refresh();
        }
        if (!now.equals(rows)) {
            rows.setAll(now);
        }
    }

    ObservableList<OpenSceneConflicts.Row> rows() {
        return rows;
    }

    /** Resolves these conflicts as one history step; a null side keeps the scene as it is. A failure is shown. */
    CompletableFuture<Boolean> pick(List<OpenSceneConflicts.Row> chosen, @Nullable MergeSide side) {
        List<MergeConflict> conflicts =
                chosen.stream().map(OpenSceneConflicts.Row::conflict).toList();
        String label = (side == null ? "Settle " : "Take " + side.key() + " for ")
                + (chosen.size() == 1
                        ? chosen.get(0).subject()
                        : DisplayText.count(chosen.size(), "conflict", "conflicts"));
        Path path = file.path();
        URI source = path == null ? null : path.toUri();
        return file.session()
                .history()
                .perform(
                        label,
                        () -> file.onWorld(world -> OpenSceneConflicts.pick(world, source, conflicts, side)),
                        undo -> undo)
                .handle((undo, failure) -> {
                    if (failure != null) {
                        file.session().report(label, failure);
                    }
                    return failure == null;
                });
    }

    @Override
    public void close() {
        following.unsubscribe();
        marks.clear();
    }
}
