package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetLoaderParameters;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.AsynchronousAssetLoader;
import com.badlogic.gdx.assets.loaders.FileHandleResolver;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.utils.Array;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A kind of map loader with its parameters, by which a file is read as the game has read it. It uses the calls that an
 * {@code AssetManager} does, which every release has and which make no texture.
 *
 * @param project the Tiled project that has the defaults of classes
 */
record MapLoaderSetup(
        Class<?> type,
        boolean flipY,
        boolean tileSpace,
        @Nullable FileHandle project) {
    private static final Set<Object> OWN_LOADERS =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    /** Whether a loader is one that was made here, whose maps are not the game's. */
    static boolean hasMade(Object loader) {
        return OWN_LOADERS.contains(loader);
    }

    /** The setup with which a loader has last read a map. */
    static MapLoaderSetup of(Object loader, @Nullable FileHandle project) {
        return new MapLoaderSetup(
                loader.getClass(),
                !Boolean.FALSE.equals(MapMembers.find(loader, "flipY")),
                Boolean.TRUE.equals(MapMembers.find(loader, "convertObjectToTileSpace")),
                project);
    }

    /** The loader that does the work for one of an asset manager, which may only choose among the others. */
    static Class<?> workingType(Object loader, FileHandle file, boolean withAtlas) {
        return MapMembers.has(loader, "flipY")
                ? loader.getClass()
                : Objects.requireNonNullElse(standardType(file, withAtlas), loader.getClass());
    }

    /** libGDX's own loader for a file; null if this release has none. */
    static @Nullable Class<?> standardType(FileHandle file, boolean withAtlas) {
        String format =
                file.extension().equalsIgnoreCase("tmj") || file.extension().equalsIgnoreCase("json") ? "Tmj" : "Tmx";
        return typeNamed((withAtlas ? "Atlas" : "") + format + "MapLoader");
    }

    /** A class of libGDX's package for Tiled maps, which is not initialised for this; null if this release lacks it. */
    static @Nullable Class<?> typeNamed(String name) {
        try {
            return Class.forName(TiledMap.class.getPackageName() + "." + name, false, TiledMap.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    /**
     * Reads a map. Only a loader of the game's own class runs on the game's thread.
     *
     * @param assets gives each texture or atlas that the file needs
     */
    @SuppressWarnings({"unchecked", "rawtypes"}) // The class of the parameters differs between releases.
    TiledMap load(FileHandle file, Function<AssetDescriptor<?>, Object> assets, GameThreadCalls game) {
        FileHandleResolver resolver =
                name -> project != null && name.equals(project.path()) ? project : Gdx.files.internal(name);
        AsynchronousAssetLoader loader = (AsynchronousAssetLoader) run(game, () -> newLoader(resolver));
        OWN_LOADERS.add(loader);
        AssetLoaderParameters<?> parameters = newParameters();
        Array<AssetDescriptor> needed = run(game, () -> loader.getDependencies(file.path(), file, parameters));
        Map<String, Object> loaded = new HashMap<>();
        for (int i = 0; i < needed.size; i++) {
            AssetDescriptor<?> asset = needed.get(i);
            loaded.computeIfAbsent(asset.fileName, name -> assets.apply(asset));
        }
        AssetManager manager = new AssetManager(resolver, false) {
            @Override
            public synchronized <T> T get(String name, Class<T> kind) {
                return kind.cast(Objects.requireNonNull(loaded.get(name), name));
            }
        };
        return run(game, () -> {
            loader.loadAsync(manager, file.path(), file, parameters);
            return (TiledMap) loader.loadSync(manager, file.path(), file, parameters);
        });
    }

    private <T> T run(GameThreadCalls game, Supplier<T> work) {
        return MapMembers.isLibGdx(type) ? work.get() : game.call(work);
    }

    /** A game's loader that needs more to be made than a resolver is stood in for by its superclass. */
    private Object newLoader(FileHandleResolver resolver) {
        try {
            for (Class<?> at = type; ; at = at.getSuperclass()) {
                Constructor<?> best = null;
                for (Constructor<?> each : at.getDeclaredConstructors()) {
                    if (Arrays.equals(each.getParameterTypes(), new Class<?>[] {FileHandleResolver.class})
                            || (best == null && each.getParameterCount() == 0)) {
                        best = each;
                    }
                }
                if (best != null && !Modifier.isAbstract(at.getModifiers()) && best.trySetAccessible()) {
                    return best.getParameterCount() == 0 ? best.newInstance() : best.newInstance(resolver);
                }
            }
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private AssetLoaderParameters<?> newParameters() {
        Class<?> kind = Arrays.stream(type.getMethods())
                .filter(method -> method.getName().equals("load")
                        && method.getParameterCount() == 2
                        && MapMembers.isLibGdx(method.getParameterTypes()[1]))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(type.getName() + " is not one of libGDX's map loaders"))
                .getParameterTypes()[1];
        try {
            Object parameters = kind.getConstructor().newInstance();
            MapMembers.set(parameters, "flipY", flipY);
            MapMembers.set(parameters, "convertObjectToTileSpace", tileSpace);
            MapMembers.set(parameters, "projectFilePath", project == null ? null : project.path());
            return (AssetLoaderParameters<?>) parameters;
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }
}
