package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the frames of all hooked ECS worlds, from which the application around them tells what they are doing. */
public final class EcsFrames {
    /** A world with a fixed time step skips frames, and still counts as part of the game for this long. */
    private static final long MAX_GAP_NANOS = 1_000_000_000;

    private static final AtomicLong SERVED = new AtomicLong();
    private static final AtomicLong UNSERVED = new AtomicLong();
    private static final AtomicLong PAUSED = new AtomicLong();
    private static final AtomicLong ABSORBED = new AtomicLong();
    private static volatile LastFrame[] lastFrames = {};

    private static final class LastFrame extends WeakReference<ForeignWorld> {
        volatile long thread;
        volatile long number;
        volatile long nanos;

        LastFrame(ForeignWorld world) {
            super(world);
        }
    }

    private EcsFrames() {}

    static void count(ForeignWorld world) {
        if (world.loop().frames() > 0) {
            LastFrame last = lastFrameOf(world);
            last.thread = Thread.currentThread().getId();
            last.number = SERVED.incrementAndGet();
            last.nanos = System.nanoTime();
        } else {
            UNSERVED.incrementAndGet();
        }
        if (world.loop().isPaused()) {
            PAUSED.incrementAndGet();
        }
    }

    private static LastFrame lastFrameOf(ForeignWorld world) {
        for (LastFrame last : lastFrames) {
            if (last.refersTo(world)) {
                return last;
            }
        }
        return add(new LastFrame(world));
    }

    private static synchronized LastFrame add(LastFrame added) {
        lastFrames = Stream.concat(Arrays.stream(lastFrames).filter(last -> !last.refersTo(null)), Stream.of(added))
                .toArray(LastFrame[]::new);
        return added;
    }

    /** The frames of worlds that the agent has been told of. */
    public static long served() {
        return SERVED.get();
    }

    /** The frames of worlds whose entities are still being listed. */
    public static long unserved() {
        return UNSERVED.get();
    }

    public static long paused() {
        return PAUSED.get();
    }

    /** Gives a sync point to each world that this thread has ticked since {@link #served} was at this count. */
    public static void syncIdle(long since) {
        for (LastFrame last : lastFrames) {
            ForeignWorld world = ownWorld(last);
            if (world != null && last.number > since) {
                world.endIdleFrame();
            }
        }
    }

    /** Whether a world that this thread ticks is frozen, given a count of {@link #served} from before the last frame. */
    public static boolean isAnyFrozen(long since) {
        for (LastFrame last : lastFrames) {
            ForeignWorld world = ownWorld(last);
            if (world != null
                    && world.loop().isFrozen()
                    && (last.number > since || System.nanoTime() - last.nanos < MAX_GAP_NANOS)) {
                return true;
            }
        }
        return false;
    }

    /** Whether this thread is inside a system for which time passes. */
    public static boolean isAdvancing() {
        for (LastFrame last : lastFrames) {
            ForeignWorld world = ownWorld(last);
            if (world != null && world.loop().isAdvancing()) {
                return true;
            }
        }
        return false;
    }

    static void countAbsorbed() {
        ABSORBED.incrementAndGet();
    }

    /** The exceptions that were kept from the game inside an ECS world. */
    public static long absorbed() {
        return ABSORBED.get();
    }

    private static @Nullable ForeignWorld ownWorld(LastFrame last) {
        return last.thread == Thread.currentThread().getId() ? last.get() : null;
    }
}
