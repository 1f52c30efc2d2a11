package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.AssetLoader;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapRenderer;
import com.badlogic.gdx.utils.Array;
import dev.espalier.inspector.internal.server.link.DaemonThreads;
import dev.espalier.reflect.internal.mapping.library.art.GameObjectSearch;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The maps that the game has, with the files that they came from. A file is read as soon as its map is known, on a thread
 * of the agent's, since it may be overwritten at any time. Nothing here keeps a map or a renderer alive.
 */
@SuppressWarnings("ReferenceEquality") // Maps are told apart by identity.
final class LoadedMapCatalog {
    private static final GameThreadCalls PATIENT = new GameThreadCalls(TimeUnit.SECONDS.toNanos(10));

    private final List<TrackedMap> maps = new CopyOnWriteArrayList<>();
    private final Set<TiledMap> disposed = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private final Executor reader = new ThreadPoolExecutor(
            0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> DaemonThreads.thread("maps", work));
    private volatile List<WeakReference<Object>> renderers = List.of();

    /** A loader has read a map, on this thread. */
    void loaded(TiledMap map, FileHandle file, MapLoaderSetup loader) {
        TrackedMap tracked = new TrackedMap(map);
        long now = System.currentTimeMillis();
        add(tracked, () -> List.of(MapVersion.read(file, loader, tracked.textures, now, null)));
    }

    /** A screen that is no longer shown may still hold it. */
    void disposed(TiledMap map) {
        disposed.add(map);
        maps.removeIf(tracked -> tracked.refersTo(map) || tracked.refersTo(null));
    }

    void clear() {
        maps.clear();
    }

    List<TrackedMap> all() {
        maps.removeIf(tracked -> tracked.refersTo(null));
        return List.copyOf(maps);
    }

    private void add(TrackedMap tracked, Callable<List<MapVersion>> finder) {
        tracked.versions = CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return finder.call();
                    } catch (Throwable e) {
                        System.err.println("Espalier: the file of a Tiled map cannot be read: " + e);
                        return List.of();
                    }
                },
                reader);
        maps.removeIf(old -> old.refersTo(null));
        maps.add(tracked);
    }

    /** Looks through the game's fields for renderers, and for maps that no hook has seen. On the game's thread. */
    boolean search() {
        List<Object> found = find(false);
        if (found.stream().noneMatch(TiledMap.class::isInstance)) {
            found = find(true);
        }
        renderers = only(found, TiledMapRenderer.class)
                .map(renderer -> new WeakReference<Object>(renderer))
                .toList();
        List<AssetManager> managers = only(found, AssetManager.class).toList();
        only(found, TiledMap.class).forEach(map -> meet(map, managers));
        return true;
    }

    private static List<Object> find(boolean inEntities) {
        return GameObjectSearch.find(
                Gdx.class,
                inEntities,
                it -> it instanceof TiledMap || it instanceof AssetManager || it instanceof TiledMapRenderer);
    }

    private static <T> Stream<T> only(List<Object> found, Class<T> type) {
        return found.stream().filter(type::isInstance).map(type::cast);
    }

    private void meet(TiledMap map, List<AssetManager> managers) {
        TrackedMap known = maps.stream()
                .filter(tracked -> tracked.refersTo(map))
                .findFirst()
                .orElse(null);
        TrackedMap tracked = known != null ? known : new TrackedMap(map);
        AssetManager manager = managers.stream()
                .filter(it -> it.containsAsset(map))
                .findFirst()
                .orElse(null);
        String name = manager == null ? "" : manager.getAssetFileName(map);
        tracked.textures.noteAtlas(map);
        Array<String> needed = manager == null ? null : manager.getDependencies(name);
        if (manager != null
                && needed != null
                && needed.size > 0
                && manager.isLoaded(needed.get(0), TextureAtlas.class)) {
            tracked.textures.atlas = manager.get(needed.get(0), TextureAtlas.class);
        }
        if (known != null || disposed.contains(map) || SceneTiledMapBuilder.hasBuilt(map)) {
            return;
        }
        MapFileFinder finder = new MapFileFinder(new MapFingerprint(map), tracked.textures, PATIENT);
        AssetLoader<?, ?> loader = manager == null ? null : manager.getLoader(TiledMap.class, name);
        if (loader == null) {
            add(tracked, finder::search);
        } else {
            FileHandle file = loader.resolve(name);
            Class<?> type = MapLoaderSetup.workingType(loader, file, tracked.textures.atlas != null);
            add(tracked, () -> finder.withFile(file, type));
        }
    }

    private Stream<Object> renderersOf(TiledMap map) {
        return renderers.stream().<Object>mapMulti((reference, into) -> {
            Object renderer = reference.get();
            if (renderer != null && MapMembers.find(renderer, "map") == map) {
                into.accept(renderer);
            }
        });
    }

    /** 0 if no renderer is known to have the map. */
    double unitScaleOf(TiledMap map) {
        return renderersOf(map)
                .mapToDouble(it -> MapMembers.find(it, "unitScale") instanceof Float scale ? scale : 0)
                .findFirst()
                .orElse(0);
    }

    /** Makes the game draw a map anew that has changed. On the game's thread. */
    void redraw(TiledMap map) {
        TiledMapRedraw.request(renderersOf(map));
    }
}
