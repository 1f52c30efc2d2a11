package dev.espalier.editor.game.play;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.ContentsDiffer;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.LoadedMap;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.MapSyncResult;
import dev.espalier.ecs.internal.inspect.reload.TiledFileSet;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.history.UndoStep;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.game.reload.GameMaps;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.scene.tiled.TiledSaveNote;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.FileClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The copy of a Tiled map that is painted on in a live tab. Each change to it is written as a map, in memory, sent to the
 * game, and made a step of the live tab's history. UI thread.
 */
public final class LiveMapDraft {
    /** The copy at one moment, with what a map cannot hold of it. */
    private record MapSnapshot(SceneContents contents, TiledFileSet files, List<String> losses) {}

    /** The file as it was read. Reading it blocks. */
    record MapOnDisk(FileStamp stamp, TiledMapFile map, World world, SceneContents contents, TiledFileSet files) {
        static MapOnDisk read(Path file) {
            FileStamp stamp = FileStamp.of(file);
            TiledMapFile map = TiledMapFile.open(file);
            World world = map.read()
                    .open(String.valueOf(file.getFileName()), List.of())
                    .world();
            return new MapOnDisk(
                    stamp,
                    map,
                    world,
                    contentsOf(world),
                    GameMaps.files(file, Map.of(), each -> {}).withoutImages());
        }
    }

    private final LiveDocument live;
    private final Path file;
    private final UserFeedback feedback;
    private final FileDocument copy;
    private final ReadOnlyStringWrapper notRebuilt = new ReadOnlyStringWrapper("");
    private final Set<String> staleParts = new LinkedHashSet<>();
    private LoadedMap map;
    private FileStamp stamp;
    private TiledMapFile original;

    /** What the file holds. */
    private SceneContents saved;

    /** What the game has been sent. */
    private TiledFileSet sentFiles;

    private SceneContents sent;
    private @Nullable UndoStep lastStep;
    private List<String> losses = List.of();
    private boolean queued;
    private Runnable onSettled = () -> {};

    LiveMapDraft(LiveDocument live, LoadedMap map, MapOnDisk read, UserFeedback feedback) {
        this.live = live;
        this.map = map;
        this.feedback = feedback;
        file = read.stamp.file();
        stamp = read.stamp;
        original = read.map;
        saved = read.contents;
        sent = saved;
        sentFiles = read.files;
        copy = new FileDocument(new ClientSession(FileClient.of(read.world), feedback), "");
        copy.session().history().state().subscribe(state -> {
            UndoStep step = state.toUndo();
            if (step != null && !step.equals(lastStep)) {
                lastStep = step;
                queueStep(step.label());
            }
        });
    }

    private static SceneContents contentsOf(World world) {
        return UnloadedEntityEditor.read(WorldInternals.inside(world));
    }

    /** The world that the tile tools change. Its own history is not for the user. */
    public ClientSession session() {
        return copy.session();
    }

    public Path file() {
        return file;
    }

    /** As the game last listed it. */
    public LoadedMap map() {
        return map;
    }

    /** A sentence on what the changes so far have left as it was in the game; empty before the first. */
    public ObservableValue<String> notRebuilt() {
        return notRebuilt.getReadOnlyProperty();
    }

    /** Sets what runs whenever the game has taken or refused the copy's changes. */
    public void onSettled(Runnable listener) {
        onSettled = listener;
    }

    /** Changes that are made while one waits for its turn go with it. */
    private void queueStep(String label) {
        if (queued) {
            return;
        }
        queued = true;
        List<EntityChange> forward = new ArrayList<>();
        List<EntityChange> backward = new ArrayList<>();
        feedback.reportFailure(
                label,
                live.session()
                        .history()
                        .alsoOnDisk(
                                label,
                                () -> {
                                    queued = false;
                                    SceneContents before = sent;
                                    return send().thenApply(after -> {
                                        forward.addAll(ContentsDiffer.between(before, after));
                                        backward.addAll(ContentsDiffer.between(after, before));
                                        return List.of();
                                    });
                                },
                                back -> become(sent.with(back ? backward : forward))
                                        .thenCompose(done -> send())));
    }

    /** Sends what differs from the last time. If that fails, the copy goes back to what the game has. */
    private CompletableFuture<SceneContents> send() {
        TiledMapFile writer = original;
        return copy.onWorld(world -> snapshotOf(writer, world))
                .thenCompose(now -> live.session()
                        .call(GameMaps.change(map, sentFiles, now.files))
                        .thenApply(result -> sent(now, result)))
                .exceptionallyCompose(
                        failure -> become(sent).thenCompose(done -> CompletableFuture.failedFuture(failure)))
                .whenComplete((done, failure) -> onSettled.run());
    }

    private SceneContents sent(MapSnapshot now, MapSyncResult result) {
        sent = now.contents;
        sentFiles = now.files.withoutImages();
        staleParts.addAll(result.notRebuilt());
        notRebuilt.set(GameMaps.notRebuilt(staleParts));
        Stream.concat(now.losses.stream().filter(loss -> !losses.contains(loss)), result.warnings().stream())
                .findFirst()
                .ifPresent(feedback::warn);
        losses = now.losses;
        return sent;
    }

    private MapSnapshot snapshotOf(TiledMapFile writer, World world) {
        TiledMapFile.Save save = writer.save(world, file);
        Map<Path, byte[]> unsaved = new HashMap<>(save.tilesets());
        unsaved.put(file, save.bytes());
        return new MapSnapshot(
                contentsOf(world), GameMaps.files(file, unsaved, each -> {}), TiledSaveNote.lines(save.newLosses()));
    }

    /** Changes the copy without a step. */
    private CompletableFuture<?> become(SceneContents wanted) {
        return copy.onWorld(world -> UnloadedEntityEditor.change(
                WorldInternals.inside(world), file.toUri(), wanted, ContentsDiffer.between(contentsOf(world), wanted)));
    }

    /** Takes up what the game now says of the map, and a file that has changed, over which unkept changes stay. */
    CompletableFuture<?> follow(LoadedMap latest) {
        map = latest;
        FileStamp known = stamp;
        return UserFeedback.quietly(progress -> FileStamp.of(file).equals(known)
                        ? Optional.<MapOnDisk>empty()
                        : Optional.of(MapOnDisk.read(file)))
                .thenCompose(read -> read.isEmpty()
                        ? CompletableFuture.completedFuture(true)
                        : live.session().history().inTurn(() -> rebase(read.get())));
    }

    private CompletableFuture<Boolean> rebase(MapOnDisk read) {
        SceneContents wanted = read.contents.with(unkept());
        return become(wanted)
                .thenCompose(done -> copy.onWorld(world -> snapshotOf(read.map, world)))
                .thenApply(now -> {
                    stamp = read.stamp;
                    original = read.map;
                    saved = read.contents;
                    sent = now.contents;
                    sentFiles = now.files.withoutImages();
                    onSettled.run();
                    return true;
                });
    }

    /** What the game has been sent, and the file lacks. */
    List<EntityChange> unkept() {
        return ContentsDiffer.between(saved, sent);
    }

    /** What is unkept, as changes to the file's present contents. */
    KeepableChanges keepableIn(SceneContents inFile) {
        // A layer that was made in the file's tab keeps its id there, though the map has since given it a number.
        Map<String, List<String>> otherIds = new HashMap<>();
        for (String id : saved.entities().keySet()) {
            if (inFile.item(id) == null) {
                otherIds.put(
                        id,
                        inFile.entities().keySet().stream()
                                .filter(other -> saved.item(other) == null
                                        && inFile.path(other).equals(saved.path(id)))
                                .toList());
            }
        }
        return KeepableChanges.of(
                file.toUri(), file, inFile, sent.schema(), false, new ManualSceneEdits(unkept(), otherIds));
    }

    /** These changes are on their way into the file. */
    void kept(List<EntityChange> changes) {
        saved = saved.with(changes);
    }

    void close() {
        copy.session().close();
    }
}
