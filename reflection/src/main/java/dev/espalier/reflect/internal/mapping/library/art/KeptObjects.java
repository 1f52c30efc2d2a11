package dev.espalier.reflect.internal.mapping.library.art;

import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names the objects that cannot be saved but that the game keeps outside its entities, such as a camera, a sound or a
 * system, by the field that holds them. An instance searches the game once, when it is first asked, and so serves one
 * save or one load, on the game's thread.
 */
public final class KeptObjects {
    private final Map<String, Set<Object>> byName = new HashMap<>();
    private final IdentityHashMap<Object, List<String>> names = new IdentityHashMap<>();
    private boolean searched;

    /** Such as {@code RenderSystem.camera:OrthographicCamera}. Null unless some field leads to it alone. */
    public @Nullable String nameOf(Object object) {
        if (!mayBeShared(object)) {
            return null;
        }
        search();
        // A position in a list is the likeliest part of a name to differ in the next run.
        return names.getOrDefault(object, List.of()).stream()
                .filter(name -> find(name) == object)
                .min(Comparator.comparing(name -> name.contains("[")))
                .orElse(null);
    }

    /** Null if the game has no such object, or several. */
    public @Nullable Object find(String name) {
        search();
        Set<Object> found = byName.getOrDefault(name, Set.of());
        return found.size() == 1 ? found.iterator().next() : null;
    }

    private static boolean mayBeShared(Object object) {
        Class<?> type = object.getClass();
        return !type.isHidden() && LibraryClasses.isClosed(type) && !LibraryClasses.isOwnedResource(type);
    }

    private void search() {
        if (!searched) {
            searched = true;
            ArtScan.eachPlace(GameArt.gameClasses(), this::add);
        }
    }

    /** The class is part of the name, since all that lies inside a library's object has the place of that object. */
    private void add(Object object, ArtPlace place) {
        if (mayBeShared(object)) {
            String type = object.getClass().getName();
            String name = place + ":" + type.substring(type.lastIndexOf('.') + 1);
            if (byName.computeIfAbsent(name, first -> Collections.newSetFromMap(new IdentityHashMap<>(1)))
                    .add(object)) {
                names.computeIfAbsent(object, first -> new ArrayList<>(1)).add(name);
            }
        }
    }
}
