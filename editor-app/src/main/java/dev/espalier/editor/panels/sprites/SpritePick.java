package dev.espalier.editor.panels.sprites;

import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was picked: one picture, or the frames of an animation.
 *
 * @param frames at least one; their images are absolute URIs
 * @param slices the borders of an atlas's nine-patch
 */
record SpritePick(List<SpriteFrames.Frame> frames, @Nullable NineSlice slices) {
    static SpriteFrames.Frame frame(String image, BoundingRect box, int millis) {
        return new SpriteFrames.Frame(
                image, (int) box.left(), (int) box.top(), (int) box.width(), (int) box.height(), millis);
    }
}
