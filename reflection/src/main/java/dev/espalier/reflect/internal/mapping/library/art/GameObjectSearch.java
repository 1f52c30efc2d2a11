package dev.espalier.reflect.internal.mapping.library.art;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds objects that a libGDX game holds, by the same bounded search as its art. For the game's thread. */
public final class GameObjectSearch {
    private GameObjectSearch() {}

    /**
     * The wanted objects, nearest first.
     *
     * @param gdx the class {@code Gdx}, whose application leads to the game's screens
     * @param inEntities whether to look into components and actors too
     */
    public static List<Object> find(Class<?> gdx, boolean inEntities, Predicate<Object> wanted) {
        List<Class<?>> roots = new ArrayList<>(List.of(gdx));
        roots.addAll(GameArt.gameClasses());
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> found = new ArrayList<>();
        ArtScan.eachPlace(roots, inEntities, (object, place) -> {
            if (wanted.test(object) && seen.add(object)) {
                found.add(object);
            }
        });
        return found;
    }
}
