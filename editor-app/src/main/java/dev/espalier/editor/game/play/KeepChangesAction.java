package dev.espalier.editor.game.play;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.DocumentOpener;
import dev.espalier.editor.document.files.DocumentSaver;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.game.reload.GameScenes;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import javafx.collections.ListChangeListener;

/** Keep Changes: lists the edits made by hand in a live tab, and writes the ticked ones into their scenes. UI thread. */
public final class KeepChangesAction {
    private final Workspace workspace;
    private final DocumentOpener opener;
    private final DocumentSaver saver;
    private final LiveMapService maps;
    private final Map<EditorDocument, ManualEditLog> edits = new HashMap<>();

    public KeepChangesAction(Workspace workspace, DocumentOpener opener, DocumentSaver saver, LiveMapService maps) {
        this.maps = maps;
        this.workspace = workspace;
        this.opener = opener;
        this.saver = saver;
        workspace.documents().addListener((ListChangeListener<EditorDocument>) change -> {
            while (change.next()) {
                change.getRemoved().forEach(edits::remove);
                change.getAddedSubList().stream()
                        .filter(LiveDocument.class::isInstance)
                        .forEach(live -> edits.put(live, new ManualEditLog(live.session())));
            }
        });
    }

    /** Signals that a scene of the game has no file on this machine. */
    public static final class NoSceneFile extends IOException {
        private static final long serialVersionUID = 1;

        NoSceneFile(URI scene) {
            super("the game loaded " + scene
                    + ", and no file here is its original. Open a scene and press Play, or use Save World as Pack");
        }
    }

    /** The user does not want the tab's edits as they are now. */
    public void decline(LiveDocument live) {
        Optional.ofNullable(edits.get(live)).ifPresent(ManualEditLog::decline);
    }

    public boolean isDeclined(LiveDocument live) {
        return Objects.requireNonNull(edits.get(live)).isDeclined();
    }

    /**
     * Lists the scenes that the edits would change. An unreadable scene becomes a note on another scene, or the failure
     * if there is no other.
     */
    public CompletableFuture<List<KeepableChanges>> list(LiveDocument live) {
        return Objects.requireNonNull(edits.get(live)).all().thenCompose(byScene -> {
            List<KeepableChanges> found = new ArrayList<>();
            List<Throwable> failures = new ArrayList<>();
            CompletableFuture<?> previous = CompletableFuture.completedFuture(true);
            for (Map.Entry<URI, ManualSceneEdits> scene : byScene.entrySet()) {
                previous = previous.thenCompose(done -> compare(live, scene.getKey(), scene.getValue()))
                        .handle((keepable, failure) -> failure == null ? found.add(keepable) : failures.add(failure));
            }
            for (LiveMapDraft map : maps.of(live).drafts()) {
                if (!map.unkept().isEmpty()) {
                    previous = previous.thenCompose(done -> compare(map))
                            .handle((keepable, failure) ->
                                    failure == null ? found.add(keepable) : failures.add(failure));
                }
            }
            return previous.thenCompose(done -> {
                found.removeIf(scene -> scene.rows().isEmpty() && scene.notes().isEmpty());
                if (found.isEmpty() && !failures.isEmpty()) {
                    return CompletableFuture.failedFuture(failures.get(0));
                }
                failures.forEach(failure -> found.get(0)
                        .notes()
                        .add("Some edits cannot be kept: "
                                + UiFutures.cause(failure).getMessage()));
                return CompletableFuture.completedFuture(found);
            });
        });
    }

    private CompletableFuture<KeepableChanges> compare(LiveDocument live, URI scene, ManualSceneEdits changes) {
        UnaryOperator<URI> moved = workspace.moves();
        Optional<Path> folder = Optional.ofNullable(live.folder());
        Schema game = live.session().schema().getValue();
        boolean flat = !SessionCapabilities.hasNow(live.session(), "hierarchy");
        List<TypeDef> types =
                live.session().project().getValue().map(Project::types).orElse(List.of());
        return UserFeedback.quietly(progress ->
                        GameScenes.original(moved.apply(scene), folder).orElseThrow(() -> new NoSceneFile(scene)))
                .thenCompose(file -> workspace
                        .at(file)
                        .map(tab -> tab.onWorld(
                                world -> KeepableChanges.of(scene, file, contents(world), game, flat, changes)))
                        .orElseGet(() -> UserFeedback.quietly(progress -> {
                            World world = ArchiveFiles.open(
                                            ArchiveFiles.readWithPrefabs(file), file.toUri(), file.toString(), types)
                                    .world();
                            return KeepableChanges.of(scene, file, contents(world), game, flat, changes);
                        })));
    }

    private CompletableFuture<KeepableChanges> compare(LiveMapDraft map) {
        return workspace
                .at(map.file())
                .map(tab -> tab.onWorld(KeepChangesAction::contents))
                .orElseGet(() -> UserFeedback.quietly(
                        progress -> LiveMapDraft.MapOnDisk.read(map.file()).contents()))
                .thenApply(map::keepableIn);
    }

    private static SceneContents contents(World world) {
        return UnloadedEntityEditor.read(WorldInternals.inside(world));
    }

    /** Applies the ticked changes as one step in each scene's tab, and saves. Returns whether every save succeeded. */
    public CompletableFuture<Boolean> keep(LiveDocument live, List<KeepableChanges> scenes) {
        CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
        for (KeepableChanges scene : scenes) {
            List<EntityChange> ticked = scene.ticked();
            if (!ticked.isEmpty()) {
                all = all.thenCompose(saved -> keep(live, scene, ticked).thenApply(too -> saved && too));
            }
        }
        return all;
    }

    private CompletableFuture<Boolean> keep(LiveDocument live, KeepableChanges scene, List<EntityChange> ticked) {
        Path path = scene.file();
        Optional<EditorDocument> front = workspace.active().get();
        CompletableFuture<?> opened = workspace.at(path).isPresent()
                ? CompletableFuture.completedFuture(true)
                : opener.open(path).thenRun(() -> workspace.active().set(front));
        return opened.thenCompose(done -> {
            FileDocument file = workspace.at(path).orElseThrow();
            return file.session()
                    .history()
                    .perform(
                            "Keep changes",
                            () -> file.onWorld(world -> UnloadedEntityEditor.change(
                                    WorldInternals.inside(world), path.toUri(), scene.wanted(), ticked)),
                            undo -> undo)
                    .thenCompose(result -> {
                        Optional.ofNullable(edits.get(live)).ifPresent(hand -> hand.kept(scene.scene(), ticked));
                        if (workspace.documents().contains(live)) {
                            maps.of(live).drafts().stream()
                                    .filter(map -> map.file().equals(path))
                                    .forEach(map -> map.kept(ticked));
                        }
                        return saver.save(file);
                    });
        });
    }
}
