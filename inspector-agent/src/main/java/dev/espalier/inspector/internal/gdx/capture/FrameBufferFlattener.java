package dev.espalier.inspector.internal.gdx.capture;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Blending;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Layer;
import dev.espalier.ecs.internal.inspect.picture.DrawCamera;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes.Kind;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture;
import dev.espalier.ecs.internal.inspect.picture.DrawnTileLayer;
import dev.espalier.ecs.internal.inspect.picture.WindowBox;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Puts what a game drew into a frame buffer in the place of the quad that copies it onwards, so that it can be picked
 * and seen beyond the camera. A buffer that is used in any other way, as a light map or a minimap, stays a texture.
 */
final class FrameBufferFlattener {
    /** The least part of the viewport that a copy fills. */
    private static final double LEAST_COVER = 0.25;

    /** A batch or a tile layer, with a camera that leads to the pixels of what it is drawn into. */
    record Step(
            int number, @Nullable DrawBatch batch, @Nullable DrawnTileLayer layer) {}

    /** What has been drawn into one target since it was last copied. */
    private static final class Pass {
        final List<Step> steps = new ArrayList<>();
        final GlDrawState first;
        boolean copied;

        Pass(GlDrawState first) {
            this.first = first;
        }

        boolean showsShapes() {
            return steps.stream().map(Step::batch).anyMatch(batch -> batch != null && batch.layer() != Layer.NONE);
        }
    }

    private final Map<Integer, Pass> passes = new HashMap<>();
    private final List<Step> all = new ArrayList<>();
    private int copiedSteps;
    private int effects;
    private @Nullable Integer background;

    void addLayer(GlDrawState state, DrawnTileLayer layer) {
        add(state, new Step(all.size(), null, layer));
    }

    void addBatch(RecordedDraw draw, DrawBatch batch) {
        Pass source =
                draw.textureName() > 0 && draw.textureName() != draw.state().target()
                        ? passes.get(draw.textureName())
                        : null;
        if (source == null) {
            add(draw.state(), new Step(all.size(), batch, null));
        } else if (isEffect(draw)) {
            add(draw.state(), new Step(all.size(), hidden(batch), null));
            effects += draw.shapes() == null ? 0 : 1;
        } else if (!source.showsShapes()
                || !copy(source, draw.shapes() == null ? screenQuad(batch) : batch, batch, draw.state())) {
            add(draw.state(), new Step(all.size(), batch, null));
        }
    }

    /** Whether a shader blends a buffer into a picture, as for lights. Without the shader it would cover the picture. */
    private boolean isEffect(RecordedDraw draw) {
        Pass target = passes.get(draw.state().target());
        return (draw.shapes() == null || draw.customShader())
                && draw.state().blending() != null
                && target != null
                && !target.copied;
    }

    private static DrawBatch hidden(DrawBatch batch) {
        return batch.with(Layer.NONE, batch.camera(), batch.scissor(), batch.shapes());
    }

    private List<Step> add(GlDrawState state, Step step) {
        Pass pass = passes.get(state.target());
        if (pass == null || pass.copied) {
            pass = new Pass(state);
            passes.put(state.target(), pass);
        }
        pass.steps.add(step);
        all.add(step);
        return pass.steps;
    }

    /** What a mesh of a few vertices is taken to be, if it draws a frame buffer. Its camera has no projection. */
    private static DrawBatch screenQuad(DrawBatch mesh) {
        DrawnShapes quad = new DrawnShapes(Kind.QUADS, 1);
        for (int corner = 0; corner < 4; corner++) {
            int u = corner / 2;
            int v = corner == 1 || corner == 2 ? 1 : 0;
            quad.setCorner(0, corner, u * 2 - 1, v * 2 - 1, u, v, -1);
        }
        return mesh.with(Layer.WORLD, mesh.camera(), mesh.scissor(), quad);
    }

    private boolean copy(Pass source, DrawBatch quad, DrawBatch original, GlDrawState state) {
        DrawnShapes shapes = quad.shapes();
        Blending blending = quad.blending();
        if (quad.layer() == Layer.NONE
                || shapes.kind() != Kind.QUADS
                || shapes.count() != 1
                || (blending != null && !blending.isOver())
                || copiedSteps + source.steps.size() > FrameRecording.MAX_DRAWS) {
            return false;
        }
        Affine2D corners = quad.camera().toWindow().times(unitSquareTo(shapes, false));
        WindowBox bounds = new WindowBox(0, 0, 1, 1)
                .mapped(corners)
                .intersection(quad.camera().viewport());
        Affine2D onward = corners.times(unitSquareTo(shapes, true).inverse()).times(texelToUv(quad, source));
        if (!onward.inverse().isFinite()
                || area(bounds) < LEAST_COVER * area(quad.camera().viewport())) {
            return false;
        }
        int clear = blending == null ? source.first.clearColor() | 0xff000000 : source.first.clearColor();
        if (state.target() == GlDrawState.WINDOW && !passes.containsKey(state.target()) && clear >>> 24 == 0xff) {
            background = area(bounds) >= 0.99 * area(quad.camera().viewport()) ? clear : null;
        }
        // The copy's own batch stays, for the colour that the buffer was cleared to.
        DrawBatch rest = clear >>> 24 == 0
                ? original.with(Layer.NONE, original.camera(), original.scissor(), DrawnShapes.NONE)
                : plain(quad, clear);
        List<Step> target = add(state, new Step(all.size(), rest, null));
        for (Step step : source.steps) {
            target.add(moved(step, onward, bounds, quad));
        }
        copiedSteps += source.steps.size();
        source.copied = true;
        return true;
    }

    private static DrawBatch plain(DrawBatch quad, int color) {
        return new DrawBatch(
                quad.renderer(),
                quad.reason(),
                quad.layer(),
                quad.camera(),
                quad.transform(),
                quad.scissor(),
                quad.blending(),
                null,
                quad.customShader(),
                quad.frameBuffer(),
                quad.shapes().select(shape -> true, color, owner -> owner));
    }

    private static double area(WindowBox box) {
        return box.width() * box.height();
    }

    private static Affine2D texelToUv(DrawBatch quad, Pass source) {
        DrawnTexture texture = quad.texture();
        WindowBox viewport = source.first.viewport();
        double width = texture != null ? texture.width() : 2 * viewport.x() + viewport.width();
        double height = texture != null ? texture.height() : 2 * viewport.y() + viewport.height();
        return new Affine2D(1 / width, 0, 0, 1 / height, 0, 0);
    }

    /** Maps the unit square to the first quad's corners, or to their texture coordinates. */
    private static Affine2D unitSquareTo(DrawnShapes quad, boolean uv) {
        double[] x = new double[4];
        double[] y = new double[4];
        Arrays.setAll(x, corner -> uv ? quad.u(0, corner) : quad.x(0, corner));
        Arrays.setAll(y, corner -> uv ? quad.v(0, corner) : quad.y(0, corner));
        return new Affine2D(x[3] - x[0], y[3] - y[0], x[1] - x[0], y[1] - y[0], x[0], y[0]);
    }

    private static Step moved(Step step, Affine2D onward, WindowBox bounds, DrawBatch quad) {
        int tint = quad.shapes().color(0, 0);
        UnaryOperator<DrawCamera> move = camera -> new DrawCamera(
                onward.times(camera.toWindow()),
                camera.viewport().mapped(onward).intersection(bounds));
        DrawnTileLayer layer = step.layer();
        if (layer != null) {
            DrawCamera camera = move.apply(layer.camera());
            return new Step(step.number(), null, layer.with(0, camera, DrawnShapes.multiply(layer.tint(), tint)));
        }
        DrawBatch batch = Objects.requireNonNull(step.batch());
        WindowBox own = batch.scissor() == null ? null : batch.scissor().mapped(onward);
        WindowBox outer = quad.scissor();
        WindowBox scissor = own == null ? outer : outer == null ? own : own.intersection(outer);
        DrawnShapes shapes = tint == -1 ? batch.shapes() : batch.shapes().select(shape -> true, tint, owner -> owner);
        return new Step(step.number(), batch.with(batch.layer(), move.apply(batch.camera()), scissor, shapes), null);
    }

    /** How many batches are left out because only their shader makes sense of them. */
    int effects() {
        return effects;
    }

    /** The colour behind everything, if the game has drawn in the window. */
    @Nullable
    Integer background() {
        Pass window = passes.get(GlDrawState.WINDOW);
        return background != null || window == null ? background : (Integer) window.first.clearColor();
    }

    /** The batches that never reach the window as shapes, which do not show, and then all that does, in order. */
    List<Step> steps() {
        Pass window = passes.get(GlDrawState.WINDOW);
        List<Step> shown = window == null ? List.of() : window.steps;
        BitSet reached = new BitSet();
        shown.forEach(step -> reached.set(step.number()));
        List<Step> steps = new ArrayList<>();
        for (Step step : all) {
            DrawBatch batch = step.batch();
            if (batch != null && !reached.get(step.number())) {
                steps.add(new Step(step.number(), hidden(batch), null));
            }
        }
        steps.addAll(shown);
        return steps;
    }
}
