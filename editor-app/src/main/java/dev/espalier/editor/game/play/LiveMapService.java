package dev.espalier.editor.game.play;

import dev.espalier.ecs.internal.inspect.protocol.MapMessages.LoadedMap;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.MapSyncCall;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.MapSyncResult;
import dev.espalier.ecs.internal.inspect.reload.TiledFileSet;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.DocumentOpener;
import dev.espalier.editor.game.reload.GameMaps;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** Follows the Tiled maps of each attached game, and sends a game the ones that are saved. UI thread. */
public final class LiveMapService {
    private static final int POLL_MILLIS = 1000;
    private static final Pattern TILED_FILE =
            Pattern.compile("(?i)(?!.*\\.scene\\.json$).*\\.(tm[xj]|ts[xj]|t[xj]|json)");

    /** A map of a game's, and the call that brings it up to its file. */
    private record MapUpdate(LoadedMap map, Path file, MapSyncCall call) {}

    private final Workspace workspace;
    private final DocumentOpener opener;
    private final UserFeedback feedback;
    private final Map<LiveDocument, LiveMaps> byTab = new HashMap<>();

    public LiveMapService(Workspace workspace, DocumentOpener opener, UserFeedback feedback) {
        this.workspace = workspace;
        this.opener = opener;
        this.feedback = feedback;
        workspace.whileOpen(LiveDocument.class, live -> RepeatingTask.stopped(POLL_MILLIS, of(live)::refresh));
        workspace
                .documents()
                .subscribe(() -> byTab.entrySet().removeIf(tab -> {
                    boolean gone = !workspace.documents().contains(tab.getKey());
                    if (gone) {
                        tab.getValue().close();
                    }
                    return gone;
                }));
    }

    public LiveMaps of(LiveDocument live) {
        return byTab.computeIfAbsent(live, first -> new LiveMaps(live, feedback, file -> opener.open(List.of(file))));
    }

    /** Sends a map, or the maps that use a tileset, to each game that has loaded them. */
    public void saved(Path file) {
        if (!TILED_FILE.matcher(file.toString()).matches()) {
            return;
        }
        // The tabs of one game's worlds share its maps.
        Set<Object> games = new HashSet<>();
        workspace
                .documents(LiveDocument.class)
                .filter(live -> live.session().editable().get())
                .filter(live -> games.add(
                        live.address().pid() == 0 ? live : live.address().pid()))
                .forEach(live -> feedback.reportFailure(
                        file.getFileName() + " was saved, but " + live.title().getValue() + " did not get it",
                        live.session().history().inTurn(() -> send(live, file))));
    }

    private CompletableFuture<Boolean> send(LiveDocument live, Path file) {
        LiveMaps maps = of(live);
        List<LiveMaps.GameMapFile> known = maps.maps().getValue();
        return maps.ask(true)
                .thenCompose(loaded -> UserFeedback.quietly(progress -> updates(loaded, known, file)))
                .thenCompose(updates -> {
                    CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
                    for (MapUpdate update : updates) {
                        maps.foundSource(update.map, update.file);
                        all = all.thenCompose(done -> live.session().call(update.call))
                                .thenApply(result -> report(live, file, result));
                    }
                    return all;
                });
    }

    private static List<MapUpdate> updates(List<LoadedMap> loaded, List<LiveMaps.GameMapFile> known, Path saved) {
        List<MapUpdate> updates = new ArrayList<>();
        List<LoadedMap> own = GameMaps.matching(loaded, saved);
        for (LoadedMap map : loaded) {
            Path source = known.stream()
                    .filter(it -> it.map().source().equals(map.source()) && it.file() != null)
                    .map(it -> Objects.requireNonNull(it.file()))
                    .findFirst()
                    .orElse(own.contains(map) ? saved : null);
            if (source != null) {
                Set<Path> used = new HashSet<>();
                TiledFileSet files = GameMaps.files(source, Map.of(), used::add);
                if (used.contains(saved.toAbsolutePath().normalize())) {
                    updates.add(new MapUpdate(map, source, GameMaps.sync(map, files)));
                }
            }
        }
        return updates;
    }

    private boolean report(LiveDocument live, Path file, MapSyncResult result) {
        String name = String.valueOf(file.getFileName());
        live.found(
                "sync",
                result.warnings().stream()
                        .map(warning -> new DocumentFinding(false, warning, "Syncing " + name, null))
                        .toList());
        String done = "Saved " + name + ", and sent " + DisplayText.count(result.total(), "change", "changes") + " to "
                + live.title().getValue() + ". " + GameMaps.notRebuilt(result.notRebuilt());
        if (!result.warnings().isEmpty()) {
            feedback.warn(done + " Its Problems panel lists what was skipped.");
        } else if (result.total() > 0) {
            feedback.announce(done);
        }
        return true;
    }
}
