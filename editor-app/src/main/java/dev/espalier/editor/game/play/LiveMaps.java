package dev.espalier.editor.game.play;

import dev.espalier.ecs.internal.inspect.protocol.MapMessages;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.GameMapsCall;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.LoadedMap;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.game.reload.GameMaps;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The Tiled maps that the game of one live tab has loaded, and the copies of them that are painted on. UI thread. */
public final class LiveMaps {
    /**
     * A map of the game's.
     *
     * @param file the file to edit; null if none was found on this machine
     */
    public record GameMapFile(LoadedMap map, @Nullable Path file) {
        /** The file's name. */
        @Override
        public String toString() {
            return map.name().substring(map.name().lastIndexOf('/') + 1);
        }
    }

    private final LiveDocument live;
    private final UserFeedback feedback;
    private final Consumer<Path> opener;
    private final ReadOnlyObjectWrapper<List<GameMapFile>> maps = new ReadOnlyObjectWrapper<>(List.of());
    private final Map<Path, LiveMapDraft> drafts = new LinkedHashMap<>();
    private boolean closed;

    LiveMaps(LiveDocument live, UserFeedback feedback, Consumer<Path> opener) {
        this.live = live;
        this.feedback = feedback;
        this.opener = opener;
    }

    /** The ones that a renderer has come first. */
    public ObservableValue<List<GameMapFile>> maps() {
        return maps.getReadOnlyProperty();
    }

    /** Opens a map's file in a tab of its own. */
    public void open(GameMapFile map) {
        Optional.ofNullable(map.file).ifPresent(opener);
    }

    /** The copy of a map to paint on, which is read when it is first asked for. The map must have a file. */
    public CompletableFuture<LiveMapDraft> draftOf(GameMapFile map) {
        Path file = Objects.requireNonNull(map.file);
        LiveMapDraft known = drafts.get(file);
        return known != null
                ? CompletableFuture.completedFuture(known)
                : UserFeedback.quietly(progress -> LiveMapDraft.MapOnDisk.read(file))
                        .thenApply(read -> {
                            if (closed) {
                                throw new CancellationException();
                            }
                            return drafts.computeIfAbsent(
                                    file, first -> new LiveMapDraft(live, map.map, read, feedback));
                        });
    }

    Collection<LiveMapDraft> drafts() {
        return drafts.values();
    }

    /** Asks the game for its maps. */
    CompletableFuture<List<LoadedMap>> ask(boolean search) {
        return live.isGone() || !live.session().info().getValue().capabilities().contains(MapMessages.MAPS)
                ? CompletableFuture.completedFuture(List.of())
                : UiFutures.onUi(live.session().game().call(new GameMapsCall(search)));
    }

    CompletableFuture<?> refresh() {
        Optional<Path> project = Optional.ofNullable(live.folder());
        List<GameMapFile> known = maps.get();
        return ask(false)
                .thenCompose(loaded -> UserFeedback.quietly(progress -> withFiles(loaded, known, project)))
                .thenCompose(found -> {
                    if (!found.equals(maps.get())) {
                        maps.set(found);
                    }
                    return CompletableFuture.allOf(found.stream()
                            .filter(it -> drafts.containsKey(it.file))
                            .map(it ->
                                    Objects.requireNonNull(drafts.get(it.file)).follow(it.map))
                            .toArray(CompletableFuture[]::new));
                });
    }

    /** Searching for a source file may walk a project, so each is looked for once. */
    private static List<GameMapFile> withFiles(List<LoadedMap> loaded, List<GameMapFile> known, Optional<Path> project)
            throws IOException {
        List<GameMapFile> found = new ArrayList<>();
        for (LoadedMap map : loaded) {
            Optional<GameMapFile> before = known.stream()
                    .filter(it -> it.map.source().equals(map.source()))
                    .findFirst();
            found.add(new GameMapFile(
                    map,
                    before.isPresent()
                            ? before.get().file
                            : GameMaps.original(map, project).orElse(null)));
        }
        found.sort(Comparator.comparing(it -> it.map.unitScale() == 0));
        return found;
    }

    /** Takes a file that the user has shown to be the source of one of the game's maps. */
    void foundSource(LoadedMap copy, Path file) {
        maps.set(maps.get().stream()
                .map(it ->
                        it.file == null && copy.source().equals(it.map.source()) ? new GameMapFile(it.map, file) : it)
                .toList());
    }

    void close() {
        closed = true;
        drafts.values().forEach(LiveMapDraft::close);
    }
}
