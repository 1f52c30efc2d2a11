package dev.espalier.editor.panels.viewport.picture;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.FrameHit;
import dev.espalier.ecs.internal.inspect.picture.FrameHitTest;
import dev.espalier.ecs.internal.inspect.picture.WindowBox;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.DrawnThing;
import dev.espalier.editor.panels.viewport.render.PolygonRasterizer;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** The layers of one frame that the user has chosen to see, in the units of the game's world. For the UI thread. */
public final class GamePicture {

    /** A shape that is no entity's hides what is under it from a click if it is at least this opaque. */
    private static final int COVERING_ALPHA = 230;

    private final DrawnFrame captured;
    private final UnaryOperator<DrawnFrame> completer;
    private final DrawnFrame frame;
    private final Set<DrawBatch.Layer> layers;
    private final PictureTextures textures;
    private final Map<Long, DrawnThing> things;

    /** The extent of each batch's shapes, which for far tiles carries over from frame to frame. */
    private final IdentityHashMap<DrawnShapes, BoundingRect> extents = new IdentityHashMap<>();

    /**
     * @param completer adds the tiles that the game's camera left out
     * @param before the picture that this one replaces, if any
     */
    public GamePicture(
            DrawnFrame captured,
            UnaryOperator<DrawnFrame> completer,
            Set<DrawBatch.Layer> layers,
            PictureTextures textures,
            @Nullable GamePicture before) {
        this.captured = captured;
        this.completer = completer;
        this.layers = layers;
        this.textures = textures;
        frame = completer.apply(captured);
        things = DrawnThingFinder.in(captured, this::shows, textures);
        for (DrawBatch batch : frame.batches()) {
            DrawnShapes shapes = batch.shapes();
            BoundingRect known = before == null ? null : before.extents.get(shapes);
            extents.put(shapes, known != null ? known : boundsOf(shapes, 0, shapes.count()));
        }
    }

    /** The frame with its tile maps whole. */
    public DrawnFrame frame() {
        return frame;
    }

    /** The frame as the game drew it. */
    public DrawnFrame captured() {
        return captured;
    }

    PictureTextures textures() {
        return textures;
    }

    boolean shows(DrawBatch batch) {
        return layers.contains(batch.layer());
    }

    boolean showsWorld() {
        return layers.contains(DrawBatch.Layer.WORLD);
    }

    /** By entity, in the order in which each was first drawn. */
    public Map<Long, DrawnThing> things() {
        return things;
    }

    /** In the units of the batch's own camera. */
    BoundingRect extentOf(DrawBatch batch) {
        return extents.getOrDefault(batch.shapes(), BoundingRect.EMPTY);
    }

    /** The extent of some shapes, leaving out corners that are not numbers. */
    public static BoundingRect boundsOf(DrawnShapes shapes, int from, int to) {
        float left = Float.POSITIVE_INFINITY;
        float top = Float.POSITIVE_INFINITY;
        float right = Float.NEGATIVE_INFINITY;
        float bottom = Float.NEGATIVE_INFINITY;
        int corners = shapes.kind().corners();
        for (int shape = from; shape < to; shape++) {
            for (int corner = 0; corner < corners; corner++) {
                float x = shapes.x(shape, corner);
                float y = shapes.y(shape, corner);
                if (Float.isFinite(x + y)) {
                    left = x < left ? x : left;
                    right = x > right ? x : right;
                    top = y < top ? y : top;
                    bottom = y > bottom ? y : bottom;
                }
            }
        }
        return new BoundingRect(left, top, right, bottom);
    }

    static BoundingRect rectOf(WindowBox box) {
        return new BoundingRect(box.x(), box.y(), box.x() + box.width(), box.y() + box.height());
    }

    static BoundingRect cameraBounds(DrawnFrame frame) {
        return rectOf(frame.camera().viewport())
                .through(frame.camera().toWindow().inverse());
    }

    /** The part of the world that the game's camera shows. */
    public BoundingRect cameraBounds() {
        return cameraBounds(frame);
    }

    /** The x and then the y coordinates of the corners of the game's view, after a transform from the world. */
    public double[][] cameraCorners(Affine2D map) {
        return rectOf(frame.camera().viewport())
                .corners(map.times(frame.camera().toWindow().inverse()));
    }

    /** How many pixels of the game's window make one unit of the world. */
    public double pixelsPerUnit() {
        return frame.camera().toWindow().stretch();
    }

    /** The extent of all that shows, and of the game's view. */
    public BoundingRect bounds() {
        BoundingRect all = cameraBounds();
        for (DrawBatch batch : frame.batches()) {
            BoundingRect extent = extentOf(batch);
            if (shows(batch) && !extent.isEmpty() && batch.scissor() == null) {
                all = all.union(extent.through(frame.toWorld(batch)));
            }
        }
        return all;
    }

    /** The shapes that change the picture at a point of the world, topmost first. A line is hit from within reach. */
    public List<FrameHit> hitsAt(double x, double y, double reach) {
        BoundingRect near = BoundingRect.at(x, y).grown(reach);
        return FrameHitTest.inWorld(
                frame,
                x,
                y,
                reach,
                batch -> shows(batch)
                        && extentOf(batch).through(frame.toWorld(batch)).touches(near),
                (texture, column, row) -> textures.of(texture).texel(column, row));
    }

    /** The entities with a visible pixel at a point, topmost first, whatever covers them. */
    public LongStream entitiesAt(double x, double y, double reach) {
        return hitsAt(x, y, reach).stream()
                .mapToLong(hit -> DrawnThingFinder.entityOf(hit.owner()))
                .filter(entity -> entity != HandleBits.NONE)
                .distinct();
    }

    /** The entity whose pixel shows at a point, or 0. A thing too small to aim at is hit from within the slack. */
    public long pick(double x, double y, double slack, LongPredicate pickable) {
        long found = HandleBits.NONE;
        for (FrameHit hit : hitsAt(x, y, slack / 2)) {
            long entity = DrawnThingFinder.entityOf(hit.owner());
            if (entity == HandleBits.NONE ? covers(hit) : pickable.test(entity)) {
                found = entity;
                break;
            }
        }
        return found == HandleBits.NONE || isBackdrop(found) ? nearestSmall(x, y, slack, pickable, found) : found;
    }

    public boolean isBackdrop(long entity) {
        DrawnThing thing = things.get(entity);
        return thing != null && thing.backdrop();
    }

    private boolean covers(FrameHit hit) {
        DrawBatch batch = frame.batches().get(hit.batch());
        DrawBatch.Blending blending = batch.blending();
        int texel = textures.of(batch.texture()).texel(hit.texelX(), hit.texelY());
        int alpha = PolygonRasterizer.multiplied(texel, batch.shapes().color(hit.shape(), 0)) >>> 24;
        return batch.shapes().kind().corners() > 2
                && (blending == null || (blending.isOver() && alpha >= COVERING_ALPHA));
    }

    private long nearestSmall(double x, double y, double slack, LongPredicate pickable, long otherwise) {
        long found = otherwise;
        double least = slack * slack;
        for (Map.Entry<Long, DrawnThing> each : things.entrySet()) {
            Affine2D outline = each.getValue().outline();
            double dx = outline.x(0.5, 0.5) - x;
            double dy = outline.y(0.5, 0.5) - y;
            if (dx * dx + dy * dy <= least && outline.stretch() <= slack && pickable.test(each.getKey())) {
                least = dx * dx + dy * dy;
                found = each.getKey();
            }
        }
        return found;
    }

    /** A copy without what some entities drew, and with what others drew moved by distances in the world. */
    GamePicture edited(LongPredicate hidden, Map<Long, Point2D> shifts) {
        List<DrawBatch> batches = captured.batches().stream()
                .map(batch -> edited(batch, hidden, shifts))
                .toList();
        DrawnFrame copy = new DrawnFrame(
                captured.width(),
                captured.height(),
                captured.clearColor(),
                captured.camera(),
                batches,
                captured.owners(),
                captured.tileLayers(),
                captured.unreplayed());
        return new GamePicture(copy, completer, layers, textures, this);
    }

    private DrawBatch edited(DrawBatch batch, LongPredicate hidden, Map<Long, Point2D> shifts) {
        DrawnShapes shapes = batch.shapes()
                .select(
                        shape -> !hidden.test(DrawnThingFinder.entityOf(captured.ownerOf(batch, shape))),
                        -1,
                        owner -> owner);
        Affine2D back = captured.toWorld(batch).inverse();
        for (int shape = 0; shape < shapes.count() && !shifts.isEmpty(); shape++) {
            Point2D by = shifts.get(DrawnThingFinder.entityOf(captured.owners().get(shapes.owner(shape))));
            for (int corner = 0; by != null && corner < shapes.kind().corners(); corner++) {
                shapes.setCorner(
                        shape,
                        corner,
                        (float) (shapes.x(shape, corner) + back.xx() * by.getX() + back.xy() * by.getY()),
                        (float) (shapes.y(shape, corner) + back.yx() * by.getX() + back.yy() * by.getY()),
                        shapes.u(shape, corner),
                        shapes.v(shape, corner),
                        shapes.color(shape, corner));
            }
        }
        return batch.with(batch.layer(), batch.camera(), batch.scissor(), shapes);
    }
}
