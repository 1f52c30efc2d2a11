package dev.espalier.editor.merge;

import dev.espalier.ecs.internal.merge.Conflict;
import dev.espalier.ecs.internal.merge.OpenScene;
import dev.espalier.ecs.internal.merge.Side;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.theme.Widgets;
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
    private final ObservableList<OpenScene.Row> rows = FXCollections.observableArrayList();
    private final Subscription following;

    ConflictsModel(FileDocument file) {
        this.file = file;
        following = file.session().history().state().subscribe(state -> {
            if (!state.busy()) {
                var unused = file.onWorld(OpenScene::conflicts).thenAccept(this::show);
            }
        });
    }

    private void show(List<OpenScene.Row> now) {
        if (!now.equals(rows)) {
            rows.setAll(now);
        }
    }

    ObservableList<OpenScene.Row> rows() {
        return rows;
    }

    /** Resolves these conflicts as one history step; a null side keeps the scene as it is. A failure is shown. */
    CompletableFuture<Boolean> pick(List<OpenScene.Row> chosen, @Nullable Side side) {
        List<Conflict> conflicts = chosen.stream().map(OpenScene.Row::conflict).toList();
        String label = (side == null ? "Settle " : "Take " + side.key() + " for ")
                + (chosen.size() == 1
                        ? chosen.get(0).subject()
                        : Widgets.count(chosen.size(), "conflict", "conflicts"));
        Path path = file.path();
        URI source = path == null ? null : path.toUri();
        return file.session()
                .history()
                .perform(
                        label,
                        () -> file.onWorld(world -> OpenScene.pick(world, source, conflicts, side)),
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
    }
}
