package dev.espalier.inspector.internal.gdx;

import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.scenes.scene2d.Stage;
import dev.espalier.inspector.internal.agent.hooks.EcsFrames;
import dev.espalier.inspector.internal.agent.hooks.FrameCrashRouter;
import dev.espalier.inspector.internal.engines.common.ForeignLoop;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import dev.espalier.inspector.internal.gdx.entities.GdxEntityIndex;
import dev.espalier.inspector.internal.gdx.pause.PausedTimers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The frame of a libGDX application, divided into systems. A pause skips the game's {@code render} as a whole, since
 * nothing tells its logic from its drawing. A subclass ties the frame to one back end.
 */
abstract class GdxFrame {
    /** The delta time of a step, and of the first frame after a pause. */
    static final float STEP_SECONDS = 1 / 60f;

    private static final long STEP_NANOS = 1_000_000_000 / 60;

    /** A frame that hangs gives the game one chance to use a stage, however long it takes. */
    private static final long MAX_AGE_PER_FRAME_NANOS = 250_000_000;

    final GdxSystem input = new GdxSystem("input", false);
    final GdxSystem render = new GdxSystem("render", false);
    final GdxSystem act = new GdxSystem("Stage.act", false);
    final GdxSystem draw = new GdxSystem("Stage.draw", true);
    final GdxSystem step = new GdxSystem("World.step", false);
    final GdxEntityIndex index;
    final Consumer<Throwable> faults;

    /** The system that began last. */
    GdxSystem running = render;

    /** The stage whose {@code draw} has begun and not returned. */
    @Nullable
    Object drawing;

    /** The stages that the last render drew, in order. */
    final List<Stage> drawnStages = new ArrayList<>();

    /** Whether an ECS world in the game is paused for this frame. */
    boolean ecsFrozen;

    private final PausedTimers timers = new PausedTimers();
    private @Nullable ForeignWorld world;
    private long endedAt = System.nanoTime();
    private long syncs;
    private long pausedEcsFrames = EcsFrames.paused();
    private boolean interrupted;

    /** The count of ECS frames before and after the last frame that the game rendered. */
    private long ecsFramesBefore = EcsFrames.served();

    private long ecsFramesAfter = ecsFramesBefore;

    GdxFrame(GdxEntityIndex index, Consumer<Throwable> faults) {
        this.faults = faults;
        this.index = index;
    }

    abstract boolean hasWindow();

    final void follow(ForeignWorld followed) {
        world = followed;
    }

    final ForeignLoop loop() {
        return Objects.requireNonNull(world).loop();
    }

    final List<GdxSystem> systems(boolean hasBox2d) {
        return Stream.of(input, render, act, draw, step)
                .filter(system -> (system != input || hasWindow()) && (system != step || hasBox2d))
                .toList();
    }

    /** Starts a system, unless a pause or a switch stops it. Never throws. */
    final boolean begin(GdxSystem system) {
        try {
            // Many games step their physics and their actors outside the ECS, or in a system that draws.
            boolean runs = loop().mayRun(system)
                    && !(ecsFrozen && (system == act || system == step) && !EcsFrames.isAdvancing());
            if (runs && system == render) {
                drawnStages.clear();
            }
            // What follows a skipped part of the frame is the game's own code again.
            running = runs ? system : render;
            if (runs || (system != render && system != input)) {
                loop().starting(running);
            }
            return runs;
        } catch (Throwable e) {
            faults.accept(e);
            return true;
        }
    }

    /** A part of the frame has returned to the game's own code. */
    final void resumeRender() {
        if (drawing instanceof Stage stage && !drawnStages.contains(stage)) {
            drawnStages.add(stage);
        }
        drawing = null;
        if (running != render) {
            var unused = loop().mayRun(render);
            running = render;
            loop().starting(render);
        }
    }

    /** Whether what the running part of the frame threw is kept from the game. Never throws. */
    final boolean absorbs(ApplicationListener game, Throwable thrown) {
        try {
            return FrameCrashRouter.absorbs(
                    running, thrown, () -> DrawingRecovery.recover(game, index.roots(), (Stage) drawing));
        } catch (Throwable e) {
            faults.accept(e);
            return false;
        }
    }

    /** Whether a breakpoint has held the thread between two systems since the last frame ended. */
    final boolean wasHeld() {
        return loop().frames() != syncs;
    }

    /** The delta time for a render that is about to run, or a negative number to leave the back end's own. */
    final float takeDelta() {
        boolean replaced = interrupted || wasHeld();
        interrupted = false;
        return loop().isFrozen() ? 0 : replaced ? STEP_SECONDS : -1;
    }

    /**
     * The sync point.
     *
     * @param rendered whether the back end has asked for a frame, so that this counts as a tick unless it is paused
     */
    final void end(boolean rendered) {
        ForeignLoop loop = loop();
        // Asking ends the last system, after which a breakpoint may hold the thread.
        boolean ran = loop.mayRun(render) && rendered && !loop.isFrozen();
        boolean stopped = loop.isPaused() || !render.enabled;
        long now = System.nanoTime();
        // A paused ECS skips the systems that would use a stage or step a world.
        boolean ecsPaused = pausedEcsFrames != EcsFrames.paused();
        pausedEcsFrames = EcsFrames.paused();
        long free = stopped ? (ran ? STEP_NANOS : 0) : Math.min(now - endedAt, MAX_AGE_PER_FRAME_NANOS);
        index.age(ran && !ecsPaused, ecsPaused ? 0 : free);
        endedAt = now;
        interrupted |= wasHeld();
        drawing = null;

        if (rendered) {
            Objects.requireNonNull(world).endFrame();
        } else {
            Objects.requireNonNull(world).endIdleFrame();
        }

        for (Object gone = index.takeFinished(); gone != null; gone = index.takeFinished()) {
            Objects.requireNonNull(world).tombstones().expireBodiesOf(gone);
        }
        syncs = loop.frames();
        if (ran) {
            ecsFramesBefore = ecsFramesAfter;
            ecsFramesAfter = EcsFrames.served();
        } else {
            // The ECS worlds tick inside render, and would not answer without it.
            EcsFrames.syncIdle(ecsFramesBefore);
        }
        ecsFrozen = EcsFrames.isAnyFrozen(ecsFramesBefore);
        if (loop.isPaused() || !render.enabled) {
            interrupted = true;
            timers.hold(ran ? STEP_NANOS / 1_000_000 : 0);
        } else {
            timers.release();
        }
    }

    /** Waits out a frame that the game does not render, since its own code may be all that limits the frame rate. */
    final void pace() {
        LockSupport.parkNanos(endedAt + STEP_NANOS - System.nanoTime());
    }

    /** The application has ended. */
    final void close() {
        leave();
        index.roots().forEach(index::removeRoot);
        loop().close();
        loop().showAgain();
    }

    /** Gives back what a pause holds. */
    void leave() {
        timers.release();
    }
}
