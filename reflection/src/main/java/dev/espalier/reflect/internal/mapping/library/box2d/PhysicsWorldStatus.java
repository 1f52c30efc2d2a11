package dev.espalier.reflect.internal.mapping.library.box2d;

import org.jspecify.annotations.Nullable;

/**
 * Tells whether a Box2D world's native memory is still there, which libGDX does not record. The agent's hooks mark a
 * world when it steps and when it is disposed of, and the inspector touches only a world that bears the first mark.
 *
 * <p>The mark is in the world itself, so that the agent's copy of this class and the game's both see it. It is the
 * {@code peak} of the world's pool of bodies: a statistic that libGDX only ever raises, and never uses.
 */
public final class PhysicsWorldStatus {
    private static final int DISPOSED = Integer.MAX_VALUE;

    /** A watched world's mark is this plus the low bits of its thread's id. */
    private static final int WATCHED = 1 << 30;

    private static final int THREAD_BITS = (1 << 29) - 1;
    private static final ThreadLocal<Boolean> INSPECTING = ThreadLocal.withInitial(() -> false);

    private PhysicsWorldStatus() {}

    /**
     * Says whether this thread now works for the inspector, and returns what held before. The game's own calls, such as
     * a save, need no mark, since the game knows what it has disposed of.
     */
    public static boolean setInspecting(boolean inspecting) {
        boolean before = INSPECTING.get();
        INSPECTING.set(inspecting);
        return before;
    }

    /** The game uses this world on the current thread, and the caller will hear when it is disposed of. */
    public static void markWatched(Object world) {
        mark(world, watchedHere());
    }

    /** The caller will no longer hear when this world is disposed of. */
    public static void markUnwatched(Object world) {
        mark(world, 0);
    }

    public static void markDisposed(Object world) {
        mark(world, DISPOSED);
    }

    public static boolean isDisposed(Object world) {
        return markOf(world) == DISPOSED;
    }

    /** Why nothing of a world may be touched now, or null if it may. */
    public static @Nullable String whyUnusable(Object world) {
        int mark = markOf(world);
        if (mark == DISPOSED) {
            return "its physics world has been disposed of";
        }
        if (mark != watchedHere() && INSPECTING.get()) {
            return mark >= WATCHED
                    ? "its physics world steps on another thread"
                    : "the agent has not seen its physics world step; run espalier attach on the game, and let it play";
        }
        return Box2dCalls.flag(world, "isLocked") ? "its physics world is in the middle of a step" : null;
    }

    private static int watchedHere() {
        return WATCHED | (int) (Thread.currentThread().getId() & THREAD_BITS);
    }

    private static int markOf(Object world) {
        return (int) Box2dCalls.field(Box2dCalls.field(world, "freeBodies"), "peak");
    }

    private static void mark(Object world, int mark) {
        if (!isDisposed(world)) {
            Box2dCalls.setField(Box2dCalls.field(world, "freeBodies"), "peak", mark);
        }
    }
}
