package dev.espalier.inspector.internal.gdx;

import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.scenes.scene2d.Stage;
import dev.espalier.inspector.internal.agent.hooks.EcsFrames;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.gdx.calls.GameCalls;
import dev.espalier.inspector.internal.gdx.capture.FrameCapture;
import dev.espalier.inspector.internal.gdx.entities.GdxEntityIndex;
import dev.espalier.inspector.internal.gdx.pause.FrozenPicture;
import dev.espalier.inspector.internal.gdx.pixels.RecordedPictureEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The frame of the LWJGL3 back end. It ends after the first window's {@code render} and before its buffer swap, where
 * the picture can still be copied. A turn of the loop that renders nothing is a sync point too, but no tick.
 *
 * <p>The methods that stand in for a call to the game let the game's exceptions through, and report their own.
 */
final class Lwjgl3Frame extends GdxFrame {
    private final Lwjgl3Access backend;
    private final GameCalls calls;
    private final FrameCapture capture;
    private final RecordedPictureEncoder recordedPictures = new RecordedPictureEncoder();
    private final List<Lwjgl3WindowState> windows = new ArrayList<>();
    private boolean heldBefore;
    private boolean renderWanted;
    private boolean editUnshown;

    Lwjgl3Frame(
            GdxEntityIndex index,
            Lwjgl3Access backend,
            GameCalls calls,
            FrameCapture capture,
            Consumer<Throwable> faults) {
        super(index, faults);
        this.backend = backend;
        this.calls = calls;
        this.capture = capture;
    }

    @Override
    boolean hasWindow() {
        return true;
    }

    private Lwjgl3WindowState stateOf(Object window) {
        for (int i = 0; i < windows.size(); i++) {
            if (windows.get(i).window == window) {
                return windows.get(i);
            }
        }
        Lwjgl3WindowState added = new Lwjgl3WindowState(window, backend);
        windows.add(added);
        return added;
    }

    /** In place of the call that hands a window's input events to the game. */
    void processInput(Object window) {
        Lwjgl3WindowState state = stateOf(window);
        boolean runs = begin(input);
        if (!runs || heldBefore) {
            state.holdInput(backend);
        }
        if (runs) {
            try {
                state.deliverHeldInput();
                if (!heldBefore) {
                    backend.update(state.input);
                }
            } catch (Throwable e) {
                absorbOrThrow(state, e);
            }
        }
    }

    /** In place of the call that renders a window's frame. */
    void render(Object window) {
        Lwjgl3WindowState state = stateOf(window);
        state.rendered = true;
        boolean runs = begin(render);
        boolean fresh = runs || (needsRender(state) && FrozenPicture.hasPixels(state.graphics));
        if (fresh) {
            float delta = runs ? takeDelta() : 0;
            if (runs && !calls.speed.isNormal()) {
                delta = runAhead(state, delta >= 0 ? delta : state.graphics.getDeltaTime());
            }
            announceRender(state, !runs || loop().stepsLeft() == 1, !runs);
            runGame(state, delta);
        }
        try {
            if (fresh) {
                state.stageFrames.release();
                state.pausedStages.forget();
                state.ecsFrames.complete(state.graphics);
            } else {
                redrawStages(state);
                state.picture.paint(state.graphics);
            }
            if (state == windows.get(0)) {
                calls.jobs.afterRender(state.graphics, state.renders);
                if (loop().isFrozen() || !runs) {
                    pace();
                }
                endFrame(true);
                recordPicture(state);
            }
            state.followEcsPause(ecsFrozen);
            if (fresh) {
                keepPicture(state);
            }
        } catch (Throwable e) {
            faults.accept(e);
        }
    }

    /** Shows the edits of a pause without the game's {@code render}, whose logic would go on. */
    private void redrawStages(Lwjgl3WindowState state) {
        if (drawnStages.isEmpty()
                || windows.size() > 1
                || !loop().isPaused()
                || !FrozenPicture.hasPixels(state.graphics)) {
            return;
        }
        boolean first = state.pausedStages.follow(drawnStages, state.graphics) || !state.stageFrames.isStarted();
        if (!first && !editUnshown) {
            return;
        }
        boolean edited = editUnshown;
        editUnshown = false;
        if (first) {
            state.picture.paint(state.graphics);
            state.stageFrames.start(state.graphics);
        }
        backend.setDelta(state.graphics, 0);
        drawnStages.removeIf(stage -> index.rootOf(stage) == null);
        try {
            if (edited) {
                capture.beforeStageRedraw(drawnStages);
            }
            state.picture.drawInstead(() -> state.pausedStages.draw(List.copyOf(drawnStages)));
            if (edited) {
                capture.drawingEnded(state.graphics);
            }
        } catch (RuntimeException | AssertionError e) {
            capture.cancel();
            // The game has not asked for this drawing, so it never hears of a failure.
            if (!absorbs(state.game, e) || first) {
                drawnStages.clear();
            }
            DrawingRecovery.recover(state.game, index.roots(), (Stage) drawing);
            return;
        }
        state.stageFrames.complete(state.graphics);
        if (edited) {
            // A copy of a stretched copy would lose detail with each resize.
            state.picture.capture(state.graphics);
        }
        state.renders++;
    }

    /** Whether the copy of the last frame will not do, though the game is not to run. */
    private boolean needsRender(Lwjgl3WindowState state) {
        try {
            return !state.picture.isCurrent() || (state == windows.get(0) && calls.jobs.needsFreshRender());
        } catch (Throwable e) {
            faults.accept(e);
            return false;
        }
    }

    /** See {@link FrameCapture#beforeRender}. */
    private void announceRender(Lwjgl3WindowState state, boolean stays, boolean repeats) {
        try {
            if (state == windows.get(0)) {
                capture.beforeRender(stays, repeats, calls.jobs);
            }
        } catch (Throwable e) {
            faults.accept(e);
        }
    }

    /** Runs all but the last of the renders that a frame has at the game's speed, and gives the last one's delta time. */
    private float runAhead(Lwjgl3WindowState state, float seconds) {
        int renders = loop().isPaused() || ecsFrozen ? 1 : calls.speed.rendersFor(seconds);
        float delta = seconds;
        try {
            delta = calls.speed.apply(seconds, state == windows.get(0)) / renders;
        } catch (Throwable e) {
            faults.accept(e);
        }
        for (int done = 1; done < renders && !loop().isPaused(); done++) {
            runGame(state, delta);
            backend.clearPolling(state.input);
        }
        return delta;
    }

    /** A world that is being recorded has asked for the picture as it ticked, inside this frame. */
    private void recordPicture(Lwjgl3WindowState state) {
        Consumer<byte[]> receiver = calls.takePictureReceiver();
        if (receiver != null && FrozenPicture.hasPixels(state.graphics)) {
            long start = System.nanoTime();
            recordedPictures.take(state.graphics, receiver);
            calls.jobs.spend(System.nanoTime() - start);
        }
    }

    private void runGame(Lwjgl3WindowState state, float delta) {
        state.renders++;
        state.picture.outdate();
        if (delta >= 0) {
            backend.setDelta(state.graphics, delta);
        }
        long absorbed = EcsFrames.absorbed();
        try {
            state.game.render();
            if (absorbed != EcsFrames.absorbed()) {
                // The system that threw may have been drawing a stage.
                DrawingRecovery.recover(state.game, index.roots(), (Stage) drawing);
            }
        } catch (Throwable e) {
            absorbOrThrow(state, e);
        } finally {
            if (state == windows.get(0)) {
                capture.drawingEnded(state.graphics);
            }
        }
    }

    private void absorbOrThrow(Lwjgl3WindowState state, Throwable thrown) {
        if (!absorbs(state.game, thrown)) {
            throw EngineReflection.rethrow(thrown);
        }
    }

    private void keepPicture(Lwjgl3WindowState state) {
        // Without the copy, a tool that is watching would need one more render for each frame of such a game.
        if (isStopped() || (!state.graphics.isContinuousRendering() && calls.jobs.isInUse())) {
            if (FrozenPicture.hasPixels(state.graphics)) {
                state.picture.capture(state.graphics);
                // By the next frame the window may have another size.
                var unused = state.pausedStages.follow(drawnStages, state.graphics);
            }
        } else if (!loop().isPaused()) {
            state.picture.release();
        }
    }

    /** Whether the next frame will be a copy of this one. */
    private boolean isStopped() {
        return !loop().mayRun(render);
    }

    private void endFrame(boolean rendered) {
        boolean wasStopped = isStopped();
        heldBefore = wasHeld();
        end(rendered);
        // Without continuous rendering, nothing else would show an edit, or what the game asked for during a pause.
        boolean edited = index.takeEdited();
        editUnshown |= edited;
        renderWanted |= edited || loop().stepsLeft() > 0 || (wasStopped && !isStopped());
    }

    /** In place of the call that renders while a window is being resized, which is no frame of the loop. */
    void renderResized(ApplicationListener game) {
        Lwjgl3WindowState state =
                windows.stream().filter(each -> each.game == game).findFirst().orElse(null);
        if (state == null) {
            game.render();
        } else if (!loop().isPaused() && render.enabled) {
            runGame(state, -1);
        } else {
            try {
                state.picture.paint(state.graphics);
            } catch (Throwable e) {
                faults.accept(e);
            }
        }
    }

    /** A window has had its turn in the loop. */
    void updated(Object window) {
        Lwjgl3WindowState state = stateOf(window);
        if (!state.rendered && state == windows.get(0)) {
            if (loop().stepsLeft() > 0 && backend.isMinimised(window)) {
                // A minimised window ignores a request to render.
                render(window);
            } else {
                idle(state);
            }
        }
        state.rendered = false;
        if (renderWanted) {
            renderWanted = false;
            windows.forEach(each -> each.graphics.requestRendering());
        }
    }

    private void idle(Lwjgl3WindowState state) {
        try {
            endFrame(false);
        } catch (Throwable e) {
            faults.accept(e);
        }
        // The buffers were swapped long ago, so only one more render, in which no time passes, can give a picture.
        if (isStopped() && !state.picture.isCurrent() && !backend.isMinimised(state.window)) {
            runGame(state, 0);
            try {
                keepPicture(state);
            } catch (Throwable e) {
                faults.accept(e);
            }
        }
        if (calls.jobs.hasJobs()) {
            serveUnseen(state);
        }
    }

    /**
     * Serves the jobs with a frame that is never swapped, since asking a game without continuous rendering for a frame
     * would advance it. The copy serves the next jobs, until the game renders again.
     */
    private void serveUnseen(Lwjgl3WindowState state) {
        boolean hasPixels = FrozenPicture.hasPixels(state.graphics);
        boolean fresh = hasPixels && needsRender(state);
        if (fresh) {
            announceRender(state, isStopped(), true);
            runGame(state, 0);
        }
        try {
            if (fresh) {
                state.picture.capture(state.graphics);
            } else if (hasPixels) {
                state.picture.paint(state.graphics);
            }
            calls.jobs.afterRender(state.graphics, state.renders);
        } catch (Throwable e) {
            faults.accept(e);
        }
    }

    /** A window is about to be destroyed. */
    void disposing(Object window) {
        Lwjgl3WindowState state = stateOf(window);
        state.releasePictures();
        windows.remove(state);
        if (windows.isEmpty()) {
            close();
        }
    }

    @Override
    void leave() {
        super.leave();
        calls.close();
        capture.cancel();
        capture.release();
        for (Lwjgl3WindowState state : windows) {
            state.releasePictures();
            state.deliverHeldInput();
        }
    }
}
