package dev.espalier.reflect.internal.mapping.library.box2d;

import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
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

    /** The worlds that this copy of the class has marked as watched, each with the id of its thread. */
    private static final Map<Object, Long> MARKED = new WeakHashMap<>();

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

    /**
     * The game uses this world, and the caller will hear when it is disposed of. It belongs to the thread that last
     * stepped it, or that first used it.
     */
    public static synchronized void markWatched(Object world, boolean stepped) {
        Long known = MARKED.get(world);
        long thread = Thread.currentThread().getId();
        if (known == null || (stepped && known != thread)) {
            mark(world, watchedHere());
            MARKED.put(world, thread);
        }
    }

    /** Nothing will hear any longer when a world is disposed of. */
    public static synchronized void markAllUnwatched() {
        MARKED.keySet().forEach(world -> mark(world, 0));
        MARKED.clear();
    }

    public static synchronized void markDisposed(Object world) {
        mark(world, DISPOSED);
        MARKED.remove(world);
    }

    /** The game's physics world, if the agent knows of just one; else null. */
    public static synchronized @Nullable Object onlyWatched() {
        List<Object> all = List.copyOf(MARKED.keySet());
        return all.size() == 1 ? all.get(0) : null;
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
