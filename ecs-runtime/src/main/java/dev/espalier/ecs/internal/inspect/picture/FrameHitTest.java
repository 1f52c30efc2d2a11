package dev.espalier.ecs.internal.inspect.picture;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the shapes that change a pixel, topmost first. One that lies under an opaque shape is listed too. */
public final class FrameHitTest {
    /** What adds or covers less than this share of a pixel cannot be seen. */
    private static final double FAINTEST = 0.02;

    /** How far from a line or a point a window pixel's centre may be. */
    private static final double LINE_REACH = 1;

    /** Reads textures. */
    public interface Texels {
        /** ARGB, not premultiplied, with row 0 where v is 0. Give -1 for pixels that are not at hand. */
        int argb(DrawnTexture texture, int x, int y);
    }

    private final DrawnFrame frame;
    private final Texels texels;
    private final List<FrameHit> hits = new ArrayList<>();

    private FrameHitTest(DrawnFrame frame, Texels texels) {
        this.frame = frame;
        this.texels = texels;
    }

    /** At a point of the window, where a pixel's centre is at a half. */
    public static List<FrameHit> inWindow(DrawnFrame frame, double x, double y, Texels texels) {
        FrameHitTest test = new FrameHitTest(frame, texels);
        if (new WindowBox(0, 0, frame.width(), frame.height()).contains(x, y)) {
            test.search(x, y, LINE_REACH, batch -> batch.clip().contains(x, y));
        }
        return test.hits;
    }

    /**
     * At a point of the world, which may lie beyond the camera's view. Only a scissor clips a batch here.
     *
     * @param reach how far from a line or a point still counts, in world units
     */
    public static List<FrameHit> inWorld(
            DrawnFrame frame, double x, double y, double reach, Predicate<DrawBatch> shown, Texels texels) {
        Affine2D toWindow = frame.camera().toWindow();
        double windowX = toWindow.x(x, y);
        double windowY = toWindow.y(x, y);
        FrameHitTest test = new FrameHitTest(frame, texels);
        test.search(windowX, windowY, reach * toWindow.stretch(), batch -> {
            WindowBox scissor = batch.scissor();
            return shown.test(batch) && (scissor == null || scissor.contains(windowX, windowY));
        });
        return test.hits;
    }

    private void search(double windowX, double windowY, double reach, Predicate<DrawBatch> admits) {
        for (int index = frame.batches().size() - 1; index >= 0; index--) {
            DrawBatch batch = frame.batches().get(index);
            if (batch.layer() != DrawBatch.Layer.NONE && admits.test(batch)) {
                Affine2D fromWindow = batch.camera().toWindow().inverse();
                searchBatch(
                        index,
                        fromWindow.x(windowX, windowY),
                        fromWindow.y(windowX, windowY),
                        reach * fromWindow.stretch());
            }
        }
    }

    private void searchBatch(int index, double x, double y, double reach) {
        DrawBatch batch = frame.batches().get(index);
        DrawnShapes shapes = batch.shapes();
        double[] weights = new double[4];
        int lastOwner = -1;
        for (int shape = shapes.count() - 1; shape >= 0; shape--) {
            // The triangles or lines of one figure meet at their edges, and are one hit.
            boolean repeats = shapes.kind() != DrawnShapes.Kind.QUADS && shapes.owner(shape) == lastOwner;
            if (!repeats && weigh(shapes, shape, x, y, reach, weights) && addIfVisible(index, shape, weights)) {
                lastOwner = shapes.owner(shape);
            }
        }
    }

    /** Whether the shape covers the point. If so, sets each corner's share in it. */
    private static boolean weigh(DrawnShapes shapes, int shape, double x, double y, double reach, double[] weights) {
        return switch (shapes.kind()) {
            case POINTS -> nearLine(shapes, shape, 0, x, y, reach, weights);
            case LINES -> nearLine(shapes, shape, 1, x, y, reach, weights);
            case TRIANGLES -> inTriangle(shapes, shape, 1, x, y, weights);
            case QUADS -> inTriangle(shapes, shape, 1, x, y, weights) || inTriangle(shapes, shape, 3, x, y, weights);
        };
    }

    private static boolean nearLine(
            DrawnShapes shapes, int shape, int end, double x, double y, double reach, double[] weights) {
        double fromX = x - shapes.x(shape, 0);
        double fromY = y - shapes.y(shape, 0);
        double alongX = shapes.x(shape, end) - shapes.x(shape, 0);
        double alongY = shapes.y(shape, end) - shapes.y(shape, 0);
        double squared = alongX * alongX + alongY * alongY;
        double share = squared == 0 ? 0 : Math.max(0, Math.min(1, (fromX * alongX + fromY * alongY) / squared));
        weights[0] = 1 - share;
        weights[1] = share;
        double offX = fromX - share * alongX;
        double offY = fromY - share * alongY;
        return offX * offX + offY * offY <= reach * reach;
    }

    /** The triangle of the first corner, the third and one other. */
    private static boolean inTriangle(DrawnShapes shapes, int shape, int other, double x, double y, double[] weights) {
        double originX = shapes.x(shape, 0);
        double originY = shapes.y(shape, 0);
        double otherX = shapes.x(shape, other) - originX;
        double otherY = shapes.y(shape, other) - originY;
        double thirdX = shapes.x(shape, 2) - originX;
        double thirdY = shapes.y(shape, 2) - originY;
        double area = otherX * thirdY - thirdX * otherY;
        double ofOther = ((x - originX) * thirdY - thirdX * (y - originY)) / area;
        double ofThird = (otherX * (y - originY) - (x - originX) * otherY) / area;
        weights[0] = 1 - ofOther - ofThird;
        weights[other] = ofOther;
        weights[2] = ofThird;
        weights[4 - other] = 0;
        // With no area these are not finite, and one of the tests fails.
        return ofOther >= 0 && ofThird >= 0 && ofOther + ofThird <= 1;
    }

    private boolean addIfVisible(int index, int shape, double[] weights) {
        DrawBatch batch = frame.batches().get(index);
        DrawnShapes shapes = batch.shapes();
        double u = 0;
        double v = 0;
        double[] color = new double[4];
        for (int corner = 0; corner < shapes.kind().corners(); corner++) {
            u += weights[corner] * shapes.u(shape, corner);
            v += weights[corner] * shapes.v(shape, corner);
            for (int channel = 0; channel < color.length; channel++) {
                color[channel] += weights[corner] * channel(shapes.color(shape, corner), channel);
            }
        }
        DrawnTexture texture = batch.texture();
        int texelX = texture == null ? 0 : texture.uWrap().texel(u, texture.width());
        int texelY = texture == null ? 0 : texture.vWrap().texel(v, texture.height());
        int texel = texture == null ? -1 : texels.argb(texture, texelX, texelY);
        for (int channel = 0; channel < color.length; channel++) {
            color[channel] *= channel(texel, channel);
        }
        boolean visible = isVisible(batch.blending(), color);
        if (visible) {
            hits.add(new FrameHit(index, shape, frame.ownerOf(batch, shape), texelX, texelY));
        }
        return visible;
    }

    /** Blue, green, red and alpha are channels 0 to 3. */
    private static double channel(int argb, int channel) {
        return ((argb >>> (channel * Byte.SIZE)) & 0xff) / 255.0;
    }

    private static boolean isVisible(DrawBatch.@Nullable Blending blending, double[] color) {
        if (blending == null || blending.destination() == DrawBatch.Blending.ZERO) {
            return true;
        }
        double alpha = color[3];
        double light = Math.max(color[0], Math.max(color[1], color[2]));
        double added = blending.source() == DrawBatch.Blending.ONE ? light : light * alpha;
        return (blending.destination() == DrawBatch.Blending.ONE ? added : Math.max(added, alpha)) >= FAINTEST;
    }
}
