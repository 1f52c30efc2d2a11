package dev.espalier.inspector.internal.gdx.pause;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.utils.BufferUtils;
import com.badlogic.gdx.utils.viewport.Viewport;
import java.nio.IntBuffer;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/**
 * Draws a paused game's stages where its last frame has them. That frame is stretched if the window is resized, whatever
 * the game's {@code resize} does to their viewports. Use it with the window's OpenGL context current.
 */
public final class PausedStages {

    private final IdentityHashMap<Stage, Placement> placements = new IdentityHashMap<>();
    private int width;
    private int height;
    private boolean resized;

    /** {@code share} is the stage's part of the window, from 0 to 1. */
    private record Placement(Rectangle share, CameraView view) {}

    /** What a viewport's {@code update} sets in its camera. */
    private record CameraView(float width, float height, Vector3 position) {

        static CameraView of(Camera camera) {
            return new CameraView(camera.viewportWidth, camera.viewportHeight, camera.position.cpy());
        }

        void applyTo(Camera camera) {
            camera.viewportWidth = width;
            camera.viewportHeight = height;
            camera.position.set(position);
            camera.update();
        }
    }

    /** Notes where the stages lie, unless that is known, and returns whether the window's size is a new one. */
    public boolean follow(List<Stage> stages, Graphics window) {
        boolean first = placements.isEmpty();
        boolean changed = width != window.getBackBufferWidth() || height != window.getBackBufferHeight();
        width = window.getBackBufferWidth();
        height = window.getBackBufferHeight();
        resized = !first && (resized || changed);
        for (Stage stage : stages) {
            if (!placements.containsKey(stage)) {
                placements.put(
                        stage, new Placement(shareOf(stage.getViewport(), window), CameraView.of(stage.getCamera())));
            }
        }
        return first || changed;
    }

    /** A game that neither updates nor applies a viewport draws on the whole window, and the viewport keeps an old size. */
    private Rectangle shareOf(Viewport viewport, Graphics window) {
        IntBuffer left = BufferUtils.newIntBuffer(16);
        Gdx.gl20.glGetIntegerv(GL20.GL_VIEWPORT, left);
        float across = window.getWidth();
        float up = window.getHeight();
        boolean centred = Math.abs(2 * viewport.getScreenX() + viewport.getScreenWidth() - across) <= 1
                && Math.abs(2 * viewport.getScreenY() + viewport.getScreenHeight() - up) <= 1;
        return !centred && left.get(2) == width && left.get(3) == height
                ? new Rectangle(0, 0, 1, 1)
                : new Rectangle(
                        viewport.getScreenX() / across,
                        viewport.getScreenY() / up,
                        viewport.getScreenWidth() / across,
                        viewport.getScreenHeight() / up);
    }

    /** Draws stages that it follows. It leaves OpenGL's viewport changed, and what an actor throws passes through. */
    public void draw(List<Stage> stages) {
        for (Stage stage : stages) {
            Placement placement = Objects.requireNonNull(placements.get(stage));
            Rectangle share = placement.share;
            Gdx.gl20.glViewport(
                    Math.round(share.x * width),
                    Math.round(share.y * height),
                    Math.round(share.width * width),
                    Math.round(share.height * height));
            Camera camera = stage.getCamera();
            CameraView games = CameraView.of(camera);
            try {
                (resized ? placement.view : games).applyTo(camera);
                stage.draw();
            } finally {
                games.applyTo(camera);
            }
        }
    }

    /** The game has drawn a frame of its own. */
    public void forget() {
        if (!placements.isEmpty()) {
            placements.clear();
        }
    }
}
