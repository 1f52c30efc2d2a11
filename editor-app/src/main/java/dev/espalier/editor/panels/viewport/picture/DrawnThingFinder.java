package dev.espalier.editor.panels.viewport.picture;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawOwner;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.DrawnThing;
import dev.espalier.editor.panels.viewport.render.SampledTexture;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gathers a frame's visible shapes by their entities. */
final class DrawnThingFinder {

    /** A thing that covers this share of the camera's view is a background. */
    private static final double BACKDROP_SHARE = 0.4;

    private final Map<Long, DrawnThing> things = new LinkedHashMap<>();
    private final DrawnFrame frame;
    private final PictureTextures textures;
    private final double backdropArea;

    private DrawnThingFinder(DrawnFrame frame, PictureTextures textures) {
        this.frame = frame;
        this.textures = textures;
        BoundingRect view = GamePicture.cameraBounds(frame);
        backdropArea = BACKDROP_SHARE * view.width() * view.height();
    }

    static Map<Long, DrawnThing> in(DrawnFrame frame, Predicate<DrawBatch> shown, PictureTextures textures) {
        DrawnThingFinder finder = new DrawnThingFinder(frame, textures);
        frame.batches().stream().filter(shown).forEach(finder::add);
        return finder.things;
    }

    /** A tile belongs to its map, whichever entity the game looked at last. */
    static long entityOf(DrawOwner owner) {
        return owner.tileLayer() == 0 ? owner.entity() : HandleBits.NONE;
    }

    private void add(DrawBatch batch) {
        DrawnShapes shapes = batch.shapes();
        Affine2D space = frame.toWorld(batch);
        SampledTexture texture = textures.of(batch.texture());
        DrawBatch.Blending blending = batch.blending();
        boolean byAlpha = blending != null && blending.source() == DrawBatch.Blending.SRC_ALPHA;
        for (int shape = 0; shape < shapes.count(); shape++) {
            long entity = entityOf(frame.ownerOf(batch, shape));
            if (entity == HandleBits.NONE || (byAlpha && isClear(shapes, shape))) {
                continue;
            }
            BoundingRect whole = GamePicture.boundsOf(shapes, shape, shape + 1);
            Affine2D edges = edgesOf(shapes, shape);
            if (edges == null) {
                add(entity, space, whole, 0, space.times(onto(whole)));
                continue;
            }
            BoundingRect part = byAlpha ? textures.visiblePart(texture, shapes, shape) : null;
            if (part == null || !part.isEmpty()) {
                add(
                        entity,
                        space,
                        whole,
                        edges.rotation(),
                        space.times(part == null ? edges : edges.times(onto(part))));
            }
        }
    }

    private static boolean isClear(DrawnShapes shapes, int shape) {
        int all = 0;
        for (int corner = 0; corner < shapes.kind().corners(); corner++) {
            all |= shapes.color(shape, corner);
        }
        return all >>> 24 == 0;
    }

    /** The transform from the unit square to a shape, if that is a parallelogram. */
    private static @Nullable Affine2D edgesOf(DrawnShapes shapes, int shape) {
        if (shapes.kind() != DrawnShapes.Kind.QUADS) {
            return null;
        }
        double x = shapes.x(shape, 0);
        double y = shapes.y(shape, 0);
        Affine2D edges = new Affine2D(
                shapes.x(shape, 3) - x, shapes.y(shape, 3) - y, shapes.x(shape, 1) - x, shapes.y(shape, 1) - y, x, y);
        double miss = Math.abs(edges.x(1, 1) - shapes.x(shape, 2)) + Math.abs(edges.y(1, 1) - shapes.y(shape, 2));
        return miss <= edges.stretch() / 100 ? edges : null;
    }

    private static Affine2D onto(BoundingRect box) {
        return new Affine2D(box.width(), 0, 0, box.height(), box.left(), box.top());
    }

    private void add(long entity, Affine2D space, BoundingRect whole, double degrees, Affine2D outline) {
        if (!outline.isFinite()) {
            return;
        }
        DrawnThing next = thing(space, whole, degrees, outline);
        things.merge(entity, next, this::joined);
    }

    /** What another camera draws for an entity, such as its mark on a minimap, is left out of its extent. */
    private DrawnThing joined(DrawnThing first, DrawnThing next) {
        return first.space().equals(next.space())
                ? thing(
                        first.space(),
                        first.whole().union(next.whole()),
                        first.degrees(),
                        onto(first.bounds().union(next.bounds())))
                : next.space().equals(Affine2D.IDENTITY) ? next : first;
    }

    private DrawnThing thing(Affine2D space, BoundingRect whole, double degrees, Affine2D outline) {
        return new DrawnThing(space, whole, degrees, outline, Math.abs(outline.determinant()) >= backdropArea);
    }
}
