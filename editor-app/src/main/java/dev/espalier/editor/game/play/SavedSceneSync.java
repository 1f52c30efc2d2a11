package dev.espalier.editor.game.play;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SyncResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldSync;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.game.reload.GameScenes;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Applies a file that was just saved to each attached game that loaded it. UI thread. */
public final class SavedSceneSync {
    private final Workspace workspace;
    private final UserFeedback feedback;

    public SavedSceneSync(Workspace workspace, UserFeedback feedback) {
        this.workspace = workspace;
        this.feedback = feedback;
    }

    public void saved(Path file) {
        UnaryOperator<URI> moved = workspace.moves();
        workspace
                .documents(LiveDocument.class)
                .filter(live -> live.session().editable().get())
                .forEach(live -> {
                    Optional<Path> project = Optional.ofNullable(live.folder());
                    // This is queued, so that two quick saves reach the game in order.
                    feedback.reportFailure(
                            file.getFileName() + " was saved, but "
                                    + live.title().getValue() + " did not get it",
                            live.session()
                                    .history()
                                    .inTurn(() -> live.session()
                                            .call(GameScenes.list())
                                            .thenCompose(scenes -> UserFeedback.quietly(
                                                    progress -> requests(scenes, moved, file, project)))
                                            .thenAccept(requests ->
                                                    requests.forEach(request -> send(live, file, request)))));
                });
    }

    /** Returns a request for each scene that is this file or uses it as a prefab. */
    private static List<WorldSync> requests(
            List<URI> scenes, UnaryOperator<URI> moved, Path file, Optional<Path> project) throws IOException {
        List<URI> own = GameScenes.matching(scenes.stream().map(moved).toList(), file);
        List<WorldSync> requests = new ArrayList<>();
        for (URI loaded : scenes) {
            URI scene = moved.apply(loaded);
            Optional<Path> holder = own.contains(scene) ? Optional.of(file) : GameScenes.original(scene, project);
            if (holder.isPresent()) {
                byte[] bytes = ArchiveFiles.readWithPrefabs(holder.get());
                if (own.contains(scene)
                        || new String(bytes, StandardCharsets.UTF_8).contains(file.getFileName() + "\"")) {
                    requests.add(new WorldSync(loaded.toString(), bytes));
                }
            }
        }
        return requests;
    }

    private void send(LiveDocument live, Path file, WorldSync request) {
        String name = String.valueOf(file.getFileName());
        String game = live.title().getValue();
        feedback.reportFailure(
                name + " was saved, but " + game + " refused the changes",
                live.session()
                        .history()
                        .receive("Sync " + name, request, SyncResult::undo)
                        .thenAccept(synced -> {
                            live.found(
                                    "sync",
                                    synced.warnings().stream()
                                            .map(warning ->
                                                    new DocumentFinding(false, warning, "Syncing " + name, null))
                                            .toList());
                            String done = "Saved " + name + ", and sent "
                                    + DisplayText.count(synced.total(), "change", "changes") + " to " + game;
                            if (!synced.warnings().isEmpty()) {
                                feedback.warn(done + ". Its Problems panel lists what was skipped.");
                            } else if (synced.total() > 0) {
                                feedback.announce(done);
                            }
                        }));
    }
}
