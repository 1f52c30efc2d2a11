package dev.espalier.reflect.internal.mapping.library;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.Sprite;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.utils.Array;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class HeldResourceFinderTest {
    @SuppressWarnings("UnusedVariable") // Read by reflection.
    private static final class Holder {
        final Object self = this;
        final transient Object part;

        Holder(Object part) {
            this.part = part;
        }
    }

    private final HeldResourceFinder resources = new HeldResourceFinder(LibraryClasses::isOwnedResource);

    @Test
    void aResourceIsFoundAtAnyDepthAndInTransientFields() {
        Actor actor = new Actor() {};
        for (Object part : List.of(
                actor, new Holder(actor), Map.of("a", List.of(Optional.of(actor))), Array.with(new Holder(new Actor[] {
                    null, actor
                })))) {
            assertEquals("part holds an Actor", String.valueOf(resources.in(new Holder(part))));
        }
    }

    @Test
    void whatTheGamesScreenHoldsIsNotTheComponents() {
        Object screen = new ScreenAdapter() {
            @SuppressWarnings("UnusedVariable") // Read by reflection.
            final Actor hud = new Actor();
        };

        assertNull(resources.in(new Holder(List.of(screen, new TextureRegion()))));
    }

    @Test
    void libraryClassesAreSortedByWhatACopyMayDoWithThem() {
        assertTrue(LibraryClasses.isAsset(Texture.class) && LibraryClasses.isAsset(TextureAtlas.AtlasRegion.class));
        assertTrue(LibraryClasses.isOwnedResource(Label.class) && LibraryClasses.isFreedWithOwner(Label.class));
        assertTrue(LibraryClasses.isOwnedResource(GlyphLayout.class)
                && !LibraryClasses.isFreedWithOwner(GlyphLayout.class));
        assertFalse(
                LibraryClasses.isAsset(Sprite.class) || LibraryClasses.isClosed(Sprite.class), "a sprite has a place");
    }
}
