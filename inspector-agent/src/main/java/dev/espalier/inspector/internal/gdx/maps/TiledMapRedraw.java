package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.renderers.OrthoCachedTiledMapRenderer;
import dev.espalier.reflect.internal.mapping.library.art.GameObjectSearch;
import java.util.stream.Stream;

/** Makes the game draw a map anew that has changed. For the game's thread. */
public final class TiledMapRedraw {
    private TiledMapRedraw() {}

    /** Looks through the game's fields for the map's renderers. */
    @SuppressWarnings("ReferenceEquality") // Maps are told apart by identity.
    public static void request(TiledMap map) {
        request(GameObjectSearch.find(Gdx.class, false, OrthoCachedTiledMapRenderer.class::isInstance).stream()
                .filter(renderer -> MapMembers.find(renderer, "map") == map));
    }

    static void request(Stream<Object> renderers) {
        renderers.forEach(renderer -> {
            if (renderer instanceof OrthoCachedTiledMapRenderer cached) {
                cached.invalidateCache();
            }
        });
        Gdx.graphics.requestRendering();
    }
}
