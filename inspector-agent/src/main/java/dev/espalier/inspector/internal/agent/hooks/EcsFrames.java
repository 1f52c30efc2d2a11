package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Counts the frames of all hooked ECS worlds, from which the application around them tells what they are doing. */
public final class EcsFrames {
    private static final AtomicLong SERVED = new AtomicLong();
    private static final AtomicLong UNSERVED = new AtomicLong();
    private static final AtomicLong PAUSED = new AtomicLong();
    private static volatile LastFrame[] lastFrames = {};

    private static final class LastFrame extends WeakReference<ForeignWorld> {
        volatile long thread;
        volatile long number;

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
            ForeignWorld world = last.get();
            if (world != null
                    && last.number > since
                    && last.thread == Thread.currentThread().getId()) {
                world.endIdleFrame();
            }
        }
    }
}
