package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.GameCrash;
import dev.espalier.ecs.internal.access.OverwriteDetector;
import dev.espalier.ecs.internal.access.SystemWatcher;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.objects.GameClasses;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.reflect.internal.mapping.library.box2d.PhysicsWorldStatus;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks a world around each system, at the end of each frame and after each edit, and attributes each change to the
 * code that ran since the previous check. It listens to the systems only while it has work. On the world's thread.
 */
public final class WorldDebugger implements SystemWatcher {
    final BreakpointSet breakpoints = new BreakpointSet();
    final ActiveMonitors monitors = new ActiveMonitors();
    final SystemStepper stepper;
    final CrashHold crash;
    final ChangeDetector.Context context;

    private final WorldAccess world;
    private final OverwriteDetector overwrites;
    private final LongConsumer cost;
    private final BiConsumer<BreakpointStopMode, @Nullable String> stops;
    // A system may dispatch to others.
    private final Deque<String> running = new ArrayDeque<>();
    private boolean watching;
    private int syncs;
    private long tick;
    private long startedAt;

    /**
     * {@code holdPause} records which subscription holds the pause that is about to begin, or null for none. {@code
     * cost} receives the nanoseconds that the checks take.
     */
    public WorldDebugger(
            WorldAccess world, GameClasses classes, Consumer<@Nullable String> holdPause, LongConsumer cost) {
        this.cost = cost;
        this.world = world;
        overwrites = world.loop().recentEdits().overwrites();
        stepper = new SystemStepper(world.loop(), holdPause);
        crash = new CrashHold(world.loop(), holdPause);
        stops = stepper::stop;
        context = new ChangeDetector.Context(world, classes, () -> syncs > 0);
    }

    /** Whether the game's thread is waiting between two systems, so that a sync point is not the end of a frame. */
    public boolean isMidTick() {
        return stepper.heldAfter() != null || crash.isHeld();
    }

    /** Whether it waits there for a step or a breakpoint on data, where another engine takes no structural change. */
    public boolean isStepping() {
        return stepper.heldAfter() != null;
    }

    /** As {@link CrashListener#isCatching}. No call could be served during a call that ticks the world. */
    public boolean isCatching() {
        return breakpoints.isCatching() && syncs == 0;
    }

    /** As {@link CrashListener#caught}. */
    public boolean caught(GameCrash thrown) {
        if (watching) {
            lookAndCharge();
        }
        CrashReport report = CrashReports.of(world, thrown);
        long number = breakpoints.lastHit() + 1;
        List<@Nullable String> holders = breakpoints.noteCrash(report);
        if (holders.isEmpty()) {
            return true;
        }
        stepper.endHold();
        boolean goesOn = crash.hold(report, number, holders);
        monitors.heldUp();
        startedAt = System.nanoTime();
        return goesOn;
    }

    /** Whether the game is held at an exception that it is about to get. */
    public boolean isLettingThrough() {
        return crash.isLettingThrough();
    }

    /** Sets what else the game's thread does while it is held at an exception. Any thread. */
    public void runWhileCrashed(Runnable work) {
        crash.runWhileHeld(work);
    }

    /** The sync point, at which {@code serve} answers the calls. Never throws. */
    public void sync(Runnable serve) {
        stepper.setInSync(true);
        boolean frameEnd = syncs++ == 0 && !isMidTick();
        try {
            if (watching && frameEnd) {
                endFrame();
            }
            serve.run();
            if (frameEnd) {
                tick = world.loop().tick();
                watchIfNeeded();
            }
        } catch (Throwable e) {
            // Each part catches its own exceptions, so memory has run out. Free the memory that the copies take.
            close();
        } finally {
            stepper.setInSync(--syncs > 0);
        }
    }

    private void endFrame() {
        lookAndCharge();
        long now = world.loop().tick();
        monitors.frameEnded(now, now != tick);
        overwrites.frameEnded(world, now != tick);
        if (now != tick) {
            stepper.tickEnded();
        }
        tick = now;
        monitors.expire(System.nanoTime());
    }

    private void watchIfNeeded() {
        boolean needed =
                breakpoints.watchesData() || !monitors.isEmpty() || stepper.isPending() || overwrites.isWatching();
        if (needed != watching) {
            watching = needed;
            running.clear();
            world.loop().watchSystems(needed ? this : null);
        }
    }

    @Override
    public void before(String system) {
        lookAndCharge();
        next(system);
    }

    @Override
    public void next(String system) {
        running.push(system);
    }

    @Override
    public void after(String system) {
        lookAndCharge();
        running.poll();
        if (running.isEmpty() && stepper.holdIfWanted(system)) {
            monitors.heldUp();
            startedAt = System.nanoTime();
        }
    }

    /** Charges the time up to now to the running system, and the time of the check to the inspector. */
    private void lookAndCharge() {
        long now = System.nanoTime();
        String system = running.peek();
        if (system != null) {
            monitors.ran(system, now - startedAt);
        }
        boolean outer = PhysicsWorldStatus.setInspecting(true);
        try {
            look(false);
        } finally {
            PhysicsWorldStatus.setInspecting(outer);
        }
        startedAt = System.nanoTime();
        cost.accept(startedAt - now);
    }

    private void look(boolean edit) {
        ChangeCause cause = new ChangeCause(tick, edit ? null : running.peek(), edit);
        breakpoints.look(cause, stops);
        monitors.look(cause);
        overwrites.look(
                edit ? null : Objects.requireNonNullElse(cause.system(), "The game's code outside its systems"));
    }

    /** Wraps a job that writes, so that its changes are attributed to an edit. */
    public <R> InspectionJob<R> asEdit(InspectionJob<R> job) {
        return new InspectionJob<>() {
            @Override
            public boolean step(WorldAccess same, long deadline) {
                try {
                    return job.step(same, deadline);
                } catch (EcsException | OutOfMemoryError e) {
                    // What the game's own code did before it threw may stay.
                    if (!(e instanceof EcsException refusal && refusal.reason() == EcsException.Reason.GAME_FAILED)) {
                        monitors.editRefused();
                    }
                    throw e;
                } finally {
                    tick = same.loop().tick();
                    look(true);
                }
            }

            @Override
            public void processOffThread() {
                job.processOffThread();
            }

            @Override
            public boolean needsOffThreadWork() {
                return job.needsOffThreadWork();
            }

            @Override
            public R finish() {
                return job.finish();
            }
        };
    }

    /** Takes the current state as the baseline without reporting hits, and restarts the monitors. Used by a rewind. */
    public void rebase() {
        tick = world.loop().tick();
        breakpoints.rebase();
        overwrites.clear();
        monitors.close();
    }

    /** Ends the breakpoints and the hold that name this subscription, and says whether it had any breakpoint. */
    public boolean release(String subscription) {
        stepper.release(subscription);
        crash.release(subscription);
        return breakpoints.release(subscription);
    }

    /** Ends all debugging, and removes everything that the debugger added to the world. */
    public void close() {
        breakpoints.clear();
        overwrites.clear();
        monitors.close();
        crash.close();
        stepper.endHold();
        watchIfNeeded();
    }
}
