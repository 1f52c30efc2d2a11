package dev.espalier.inspector.levels;

import dev.espalier.ecs.internal.inspect.objects.GameClasses;
import dev.espalier.reflect.internal.mapping.library.art.GameArt;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/**
 * Says where the level loaders look for the textures, regions and other objects that a level names. They follow fields
 * from libGDX's application, from the world that is being loaded, and from the static fields of the classes that are
 * calling the loader. They load nothing, so load the art first.
 */
public final class LevelArt {
    /** A search starts at static fields, and a screen that is still being constructed is in none. */
    private static final List<Object> LOADING = new CopyOnWriteArrayList<>();

    private LevelArt() {}

    /** Adds classes that keep art in static fields, such as an {@code Assets} class, for every later load. Any thread. */
    public static void searchIn(Class<?>... holders) {
        List.of(holders).forEach(GameArt::alsoSearch);
    }

    static <T> T whileLoading(Object world, Supplier<T> load) {
        searchIn(LevelArt.class);
        try {
            searchIn(
                    Class.forName("com.badlogic.gdx.Gdx", true, world.getClass().getClassLoader()));
        } catch (ClassNotFoundException noLibGdx) {
            // Artemis-odb and Fleks run without it.
        }
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).forEach(frame -> {
            if (GameClasses.isGames(frame.getDeclaringClass())) {
                searchIn(frame.getDeclaringClass());
            }
        });
        LOADING.add(world);
        try {
            return load.get();
        } finally {
            LOADING.remove(world);
        }
    }
}
