package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.loaders.AssetLoader;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.maps.tiled.TiledMap;
import dev.espalier.inspector.internal.agent.hooks.DiscoveredWorlds;
import dev.espalier.inspector.internal.agent.hooks.EngineHooks;
import dev.espalier.inspector.internal.agent.hooks.GameRoute;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The hook sites in libGDX's map loaders, which tell the file and the parameters of each map as it is read. */
public final class TiledMapHooks implements EngineHooks {
    /** The method that reads a map, by the class that has it, in the releases before and since 1.9.10. */
    private static final List<List<String>> READERS = List.of(
            List.of("TmxMapLoader", "loadTilemap"),
            List.of("AtlasTmxMapLoader", "loadMap"),
            List.of("BaseTmxMapLoader", "loadTiledMap"),
            List.of("BaseTmjMapLoader", "loadTiledMap"));

    private final LoadedMapCatalog catalog = new LoadedMapCatalog();
    private final MapCalls calls = new MapCalls(catalog);

    /** By loader, the map and the project that it is reading. */
    private final Map<Object, FileHandle> files = Collections.synchronizedMap(new WeakHashMap<>());

    private final Map<Object, FileHandle> projects = Collections.synchronizedMap(new WeakHashMap<>());
    private Consumer<Throwable> faults = fault -> {};

    @Override
    public List<HookSite> sites(DiscoveredWorlds worlds) {
        faults = worlds::report;
        List<HookSite> sites = new ArrayList<>();
        sites.add(HookSite.entry(TiledMap.class, "dispose", guarded((map, same) -> catalog.disposed((TiledMap) map))));
        for (List<String> reader : READERS) {
            Class<?> loader = declaring(reader.get(0), reader.get(1));
            if (loader != null) {
                sites.add(HookSite.entry(loader, reader.get(1), guarded(this::reading)));
                sites.add(HookSite.result(loader, reader.get(1), guarded(this::read)));
            }
        }
        if (declaring("TmxMapLoader", "loadTilemap") != null) {
            // These releases pass the parsed file first.
            sites.add(HookSite.result(AssetLoader.class, "resolve", guarded((loader, file) -> {
                if (MapMembers.has(loader, "mapTileWidth")) {
                    reading(loader, file);
                }
            })));
        }
        for (String name : List.of("BaseTiledMapLoader", "BaseTmxMapLoader")) {
            Class<?> loader = declaring(name, "loadProjectFile");
            if (loader != null) {
                sites.add(HookSite.entry(loader, "loadProjectFile", guarded(this::readingProject)));
            }
        }
        GameRoute.register(calls);
        searchSoon();
        return sites;
    }

    private static @Nullable Class<?> declaring(String name, String method) {
        Class<?> type = MapLoaderSetup.typeNamed(name);
        return type != null
                        && Arrays.stream(type.getDeclaredMethods())
                                .anyMatch(each -> each.getName().equals(method))
                ? type
                : null;
    }

    /** The maps that the game already has are looked for at once, while their files are still as it read them. */
    private void searchSoon() {
        Application application = Gdx.app;
        if (application != null) {
            application.postRunnable(
                    () -> guarded((self, same) -> catalog.search()).accept(this, this));
        }
    }

    private BiConsumer<Object, Object> guarded(BiConsumer<Object, Object> listener) {
        return (self, argument) -> {
            try {
                listener.accept(self, argument);
            } catch (Throwable e) {
                faults.accept(e);
            }
        };
    }

    private void reading(Object loader, Object argument) {
        if (argument instanceof FileHandle file) {
            files.put(loader, file);
        }
    }

    private void readingProject(Object loader, Object argument) {
        if (argument instanceof String path && !path.isBlank()) {
            projects.put(loader, ((AssetLoader<?, ?>) loader).resolve(path));
        } else {
            projects.remove(loader);
        }
    }

    private void read(Object loader, Object map) {
        FileHandle file = files.remove(loader);
        if (file != null && !MapLoaderSetup.hasMade(loader)) {
            catalog.loaded(
                    (TiledMap) Objects.requireNonNull(map), file, MapLoaderSetup.of(loader, projects.get(loader)));
        }
    }

    @Override
    public void leave() {
        catalog.clear();
    }
}
