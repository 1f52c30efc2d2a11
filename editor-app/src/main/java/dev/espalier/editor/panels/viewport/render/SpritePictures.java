package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.level.Sprite;
import javafx.scene.image.Image;
import org.jspecify.annotations.Nullable;

/** Finds the picture of a sprite apart from any layout, so that a hidden entity has one too. */
public final class SpritePictures {
    private SpritePictures() {}

    /** Null if the node has no sprite, or its image is not there, or not yet. */
    public static @Nullable Image of(LevelNode node, ViewportImageCache images) {
        Sprite sprite = node.sprite();
        return sprite == null || sprite.image.isEmpty()
                ? null
                : images.picture(ViewportFigure.OfSprite.of(
                        0, node, sprite, sprite.image, images.size(sprite.image), 1, false, null));
    }
}
