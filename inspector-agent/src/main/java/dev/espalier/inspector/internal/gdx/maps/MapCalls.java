package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.maps.tiled.TiledMap;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.GameMapsCall;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.LoadedMap;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.MapSyncCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.reload.TiledFileSet;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import dev.espalier.inspector.internal.agent.hooks.MapEndpoint;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;

/** Answers the methods of {@code MapMessages}, one call at a time. */
final class MapCalls implements MapEndpoint {
    private static final RpcMethod LIST = RpcMethod.of(GameMapsCall.class);
    private static final RpcMethod SYNC = RpcMethod.of(MapSyncCall.class);

    private final LoadedMapCatalog catalog;
    private final ReentrantLock turn = new ReentrantLock(true);

    /** The maps that were known after the last search. One that has come since has a renderer to be found. */
    private List<TrackedMap> searched = List.of();

    private boolean hasSearched;

    MapCalls(LoadedMapCatalog catalog) {
        this.catalog = catalog;
    }

    @Override
    public boolean answers(String method) {
        return method.equals(LIST.name()) || method.equals(SYNC.name());
    }

    @Override
    public RpcReply call(String method, Value params, byte[] upload, AskedWorld asked, long timeoutNanos)
            throws InterruptedException {
        GameThreadCalls game = new GameThreadCalls(timeoutNanos);
        turn.lockInterruptibly();
        try {
            if (method.equals(LIST.name())) {
                search(RpcMethod.decode(GameMapsCall.class, params).search(), game);
                return LIST.encodeResult(list());
            }
            MapSyncCall call = (MapSyncCall) SYNC.decodeCall(params, upload);
            List<TiledFileSet> versions = TiledFileSet.decode(call.files());
            search(false, game);
            return SYNC.encodeResult(new MapSync(catalog, versions, game).run(copiesOf(call.source()), asked));
        } finally {
            turn.unlock();
        }
    }

    private void search(boolean asked, GameThreadCalls game) {
        if (asked || !hasSearched || !searched.containsAll(catalog.all())) {
            hasSearched = game.call(catalog::search);
            searched = catalog.all();
        }
    }

    private List<LoadedMap> list() {
        Map<URI, LoadedMap> byFile = new LinkedHashMap<>();
        for (TrackedMap tracked : catalog.all()) {
            TiledMap map = tracked.get();
            for (MapVersion version : tracked.versions.join()) {
                URI source = version.source();
                if (map != null && source != null) {
                    LoadedMap row = new LoadedMap(
                            source.toString(),
                            version.file().path(),
                            GameFiles.isResource(version.file()),
                            version.loader().flipY(),
                            tracked.rows,
                            catalog.unitScaleOf(map));
                    byFile.merge(source, row, (first, next) -> first.unitScale() > 0 ? first : next);
                }
            }
        }
        return List.copyOf(byFile.values());
    }

    private List<MapSync.MapCopy> copiesOf(String source) {
        List<MapSync.MapCopy> copies = new ArrayList<>();
        for (TrackedMap tracked : catalog.all()) {
            TiledMap map = tracked.get();
            for (MapVersion version : tracked.versions.join()) {
                if (map != null && source.equals(String.valueOf(version.source()))) {
                    copies.add(new MapSync.MapCopy(map, tracked, version));
                }
            }
        }
        if (copies.isEmpty()) {
            throw new ServiceCallException(RpcErrorCode.NO_SUCH_MEMBER, "the game does not have the map " + source);
        }
        return copies;
    }
}
