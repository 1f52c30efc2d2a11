package dev.espalier.editor.panels.viewport.picture;

import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrameCodec;
import dev.espalier.ecs.internal.inspect.picture.DrawnTileLayer;
import dev.espalier.ecs.internal.inspect.picture.WholeTileLayers;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameTiles;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Fetches the whole of each tile layer that a game draws, and again when its cells change. For the UI thread. */
final class TileLayerFetcher {

    /** The wait between rounds, so that a map that changes in every frame is not sent as often. */
    private static final int ROUND_MILLIS = 250;

    private final WorldSession session;
    private final Runnable onArrival;
    private WholeTileLayers layers = new WholeTileLayers();
    private final RepeatingTask rounds = RepeatingTask.stopped(ROUND_MILLIS, this::fetch);
    private @Nullable DrawnFrame frame;

    TileLayerFetcher(WorldSession session, Runnable onArrival) {
        this.session = session;
        this.onArrival = onArrival;
    }

    /** Takes the newest frame, or null to stop. */
    void follow(@Nullable DrawnFrame newest) {
        frame = newest;
        rounds.setRunning(newest != null && !layers.missing(newest).isEmpty());
    }

    /** Forgets the layers, whose ids mean nothing in another run of the game. */
    void forget() {
        layers = new WholeTileLayers();
        follow(null);
    }

    DrawnFrame complete(DrawnFrame captured) {
        return layers.complete(captured);
    }

    private CompletableFuture<?> fetch() {
        List<DrawnTileLayer> missing = frame == null ? List.of() : layers.missing(frame);
        return CompletableFuture.allOf(missing.stream()
                .map(layer -> session.call(new GameTiles(layer.id()).map(it -> DrawnFrameCodec.decode(it.data())))
                        .thenAccept(tiles -> {
                            layers.put(layer, tiles);
                            onArrival.run();
                        }))
                .toArray(CompletableFuture[]::new));
    }
}
