package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.Graphics;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Layer;
import dev.espalier.ecs.internal.inspect.picture.DrawCamera;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.DrawnTileLayer;
import dev.espalier.ecs.internal.inspect.picture.WindowBox;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns a recording into a frame. It touches none of the game's objects, so any thread may do it. */
final class FrameAssembler {
    /**
     * The game's window.
     *
     * @param fromBuffer maps the back buffer's pixels, from the bottom left, to the window's
     */
    record Window(int width, int height, Affine2D fromBuffer, int clearColor) {
        /** On the game's thread. */
        static Window of(Graphics graphics) {
            double scaleX = graphics.getWidth() / (double) Math.max(1, graphics.getBackBufferWidth());
            double scaleY = graphics.getHeight() / (double) Math.max(1, graphics.getBackBufferHeight());
            return new Window(
                    graphics.getWidth(),
                    graphics.getHeight(),
                    new Affine2D(scaleX, 0, 0, -scaleY, 0, graphics.getHeight()),
                    GlDrawState.Reader.readClearColor());
        }
    }

    private final FrameRecording recording;
    private final Window window;
    private final FrameBufferFlattener flattener = new FrameBufferFlattener();

    FrameAssembler(FrameRecording recording, Window window) {
        this.recording = recording;
        this.window = window;
    }

    /** {@code earlier} is the world's camera in the last frame that was captured. */
    DrawnFrame assemble(@Nullable DrawCamera earlier) {
        int layer = 0;
        for (int draw = 0; draw <= recording.draws.size(); draw++) {
            for (;
                    layer < recording.layers.size()
                            && recording.layers.get(layer).draw() == draw;
                    layer++) {
                addLayer(recording.layers.get(layer));
            }
            if (draw < recording.draws.size()) {
                flattener.addBatch(recording.draws.get(draw), batchOf(recording.draws.get(draw)));
            }
        }
        List<DrawBatch> batches = new ArrayList<>();
        List<DrawnTileLayer> layers = new ArrayList<>();
        for (FrameBufferFlattener.Step step : flattener.steps()) {
            DrawnTileLayer tiles = step.layer();
            if (tiles != null) {
                layers.add(tiles.with(batches.size(), tiles.camera(), tiles.tint()));
            } else {
                batches.add(Objects.requireNonNull(step.batch()));
            }
        }
        WorldCameraChooser chooser = new WorldCameraChooser(batches, recording.owners);
        DrawCamera camera = Objects.requireNonNullElse(
                chooser.choose(earlier), DrawCamera.ofWindow(window.width(), window.height()));
        return new DrawnFrame(
                window.width(),
                window.height(),
                Objects.requireNonNullElse(flattener.background(), window.clearColor()) | 0xff000000,
                camera,
                chooser.classify(camera),
                recording.owners.toList(),
                layers,
                unreplayed(batches));
    }

    private void addLayer(FrameRecording.LayerMark mark) {
        DrawCamera camera = cameraOf(mark.state(), mark.projection());
        flattener.addLayer(
                mark.state(), new DrawnTileLayer(mark.id(), mark.revision(), mark.name(), 0, camera, mark.tint()));
    }

    private DrawBatch batchOf(RecordedDraw draw) {
        GlDrawState state = draw.state();
        RecordedDraw.PlaneView view = Objects.requireNonNullElse(draw.view(), RecordedDraw.PlaneView.IDENTITY);
        RecordedShapes shapes = draw.shapes();
        WindowBox scissor = state.scissor();
        return new DrawBatch(
                EngineReflection.labelOf(draw.renderer()),
                draw.reason(),
                draw.view() == null || !state.writesColor() ? Layer.NONE : Layer.WORLD,
                cameraOf(state, view.projection()),
                view.transform(),
                scissor == null ? null : scissor.mapped(fromBuffer(state)),
                state.blending(),
                draw.texture(),
                draw.customShader(),
                state.target() != GlDrawState.WINDOW,
                shapes == null ? DrawnShapes.NONE : shapes.convert(view.transform()));
    }

    private DrawCamera cameraOf(GlDrawState state, Affine2D projection) {
        WindowBox viewport = state.viewport();
        double halfWidth = viewport.width() / 2;
        double halfHeight = viewport.height() / 2;
        Affine2D toBuffer =
                new Affine2D(halfWidth, 0, 0, halfHeight, viewport.x() + halfWidth, viewport.y() + halfHeight);
        return new DrawCamera(fromBuffer(state).times(toBuffer).times(projection), viewport.mapped(fromBuffer(state)));
    }

    private Affine2D fromBuffer(GlDrawState state) {
        return state.target() == GlDrawState.WINDOW ? window.fromBuffer() : Affine2D.IDENTITY;
    }

    private List<String> unreplayed(List<DrawBatch> batches) {
        List<String> sentences = new ArrayList<>();
        List<RecordedDraw> draws = recording.draws;
        say(sentences, count(draws, draw -> draw.shapes() == null), "of a mesh or a 3D model: not shown");
        say(
                sentences,
                count(draws, draw -> draw.shapes() != null && draw.view() == null),
                "in 3D perspective: not shown");
        say(sentences, count(draws, RecordedDraw::customShader), "with a custom shader: shown without it");
        say(
                sentences,
                count(draws, draw -> draw.view() != null && draw.state().masked()),
                "with a depth or stencil test: shown without it");
        say(
                sentences,
                count(
                        batches,
                        batch -> batch.frameBuffer()
                                && batch.layer() == Layer.NONE
                                && batch.shapes().count() > 0),
                "into a frame buffer: shown at most through its texture");
        say(sentences, flattener.effects(), "of an effect made from a frame buffer: not shown");
        say(sentences, recording.dropped, "past the limit on a frame's size: not shown");
        return sentences;
    }

    private static <T> long count(List<T> items, Predicate<T> test) {
        return items.stream().filter(test).count();
    }

    private static void say(List<String> sentences, long count, String what) {
        if (count > 0) {
            sentences.add(count + (count == 1 ? " draw call " : " draw calls ") + what + ".");
        }
    }
}
