package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.maps.tiled.TiledMap;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One of the game's maps, which this does not keep alive, and the file that it stands for. */
final class TrackedMap extends WeakReference<TiledMap> {
    final MapTextures textures;

    /** None if its file is not known, and several while files with one content cannot be told apart. It never fails. */
    volatile CompletableFuture<List<MapVersion>> versions = CompletableFuture.completedFuture(List.of());

    volatile int rows;

    /** On the thread that has the map. */
    TrackedMap(TiledMap map) {
        super(map);
        textures = new MapTextures(map);
        measure(map);
    }

    /** On the thread that has the map. */
    void measure(TiledMap map) {
        rows = map.getProperties().get("height") instanceof Integer height ? height : 0;
    }
}
