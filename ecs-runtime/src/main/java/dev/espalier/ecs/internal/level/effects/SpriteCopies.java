package dev.espalier.ecs.internal.level.effects;

import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.SpriteFrames;

/** Copies sprites, so that what is drawn can differ from what is stored. */
public final class SpriteCopies {
    private SpriteCopies() {}

    public static Sprite of(Sprite sprite) {
        Sprite copy = new Sprite(sprite.image);
        copy.sourceX = sprite.sourceX;
        copy.sourceY = sprite.sourceY;
        copy.sourceWidth = sprite.sourceWidth;
        copy.sourceHeight = sprite.sourceHeight;
        copy.width = sprite.width;
        copy.height = sprite.height;
        copy.pivotX = sprite.pivotX;
        copy.pivotY = sprite.pivotY;
        copy.flipX = sprite.flipX;
        copy.flipY = sprite.flipY;
        copy.tint = sprite.tint;
        copy.opacity = sprite.opacity;
        copy.order = sprite.order;
        copy.visible = sprite.visible;
        return copy;
    }

    public static Sprite showing(Sprite sprite, SpriteFrames.Frame frame) {
        Sprite copy = of(sprite);
        copy.image = frame.image() == null || frame.image().isEmpty() ? sprite.image : frame.image();
        copy.sourceX = frame.sourceX();
        copy.sourceY = frame.sourceY();
        copy.sourceWidth = frame.sourceWidth();
        copy.sourceHeight = frame.sourceHeight();
        return copy;
    }
}
