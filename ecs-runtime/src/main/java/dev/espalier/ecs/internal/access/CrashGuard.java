package dev.espalier.ecs.internal.access;

import dev.espalier.reflect.internal.mapping.library.OpenBatches;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides what becomes of an exception that escapes a system or a frame. If a client has a {@code threw()} breakpoint,
 * the client decides. If not, and a tool has edited the game, {@link RecentEdits} takes the newest edit back. In both
 * cases the engine is first made able to go on. Otherwise nothing is touched. On the world's thread.
 */
public final class CrashGuard {
    private final FrameLoop loop;
    private final RecentEdits edits;
    private volatile @Nullable CrashListener listener;
    private @Nullable OpenBatches batches;

    /** An exception passes several guarded calls on its way out, and is decided on at the first. */
    private @Nullable WeakReference<Throwable> escaping;

    private boolean letThrough;
    private boolean handling;

    CrashGuard(FrameLoop loop, RecentEdits edits) {
        this.loop = loop;
        this.edits = edits;
    }

    /** Any thread. */
    public void listen(@Nullable CrashListener newListener) {
        listener = newListener;
    }

    /** Whether a client decides what becomes of an exception. */
    public boolean isCatching() {
        CrashListener current = listener;
        return current != null && current.isCatching();
    }

    /** Whether an exception would be kept from the game, at least for a while. */
    public boolean isArmed() {
        return edits.isGuarding() || isCatching();
    }

    /** Whether a client has chosen to let this exception, or its cause, reach the game. */
    public boolean letsThrough(Throwable thrown) {
        return letThrough && isEscaping(thrown);
    }

    private boolean isEscaping(Throwable thrown) {
        WeakReference<Throwable> known = escaping;
        return known != null && GameCrash.chainOf(thrown).stream().anyMatch(known::refersTo);
    }

    /** Called before each system, with a way to list them all. */
    public void beforeSystem(Object system, Supplier<List<?>> systems) {
        escaping = null;
        if (!isArmed()) {
            batches = null;
            return;
        }
        OpenBatches known = batches != null ? batches : new OpenBatches();
        batches = known;
        if (!known.includes(system)) {
            known.include(systems.get());
            known.include(List.of(system));
        }
        known.beforeSystem();
    }

    /**
     * Returns whether the exception is kept from the game, whose frame then goes on. Never throws.
     *
     * @param thrower tells one system from another
     * @param repair mends what the caller knows to be half done, once it is clear that the game may go on
     */
    public boolean absorb(Object thrower, GameCrash crash, Runnable repair) {
        // A client's call may run the game's systems while the game is held.
        if (handling || isEscaping(crash.thrown())) {
            return false;
        }
        handling = true;
        try {
            return decide(thrower, crash, repair);
        } catch (Throwable e) {
            // Memory has run out, most likely. The game gets its own exception.
            return false;
        } finally {
            handling = false;
        }
    }

    private boolean decide(Object thrower, GameCrash crash, Runnable repair) {
        CrashListener current = listener;
        boolean catching = current != null && current.isCatching();
        if (catching || edits.mayBlame(thrower, crash.thrown())) {
            if (batches != null) {
                batches.endBegun();
            }
            repair.run();
            loop.recover();
            if (current == null || !catching) {
                edits.blame(thrower, crash);
                return true;
            }
            if (loop.betweenFrames(() -> current.caught(crash))) {
                return true;
            }
        }
        escaping = new WeakReference<>(crash.thrown());
        letThrough = catching;
        if (current != null && current.isRecording()) {
            var unused = loop.betweenFrames(() -> {
                current.escaping(crash);
                return true;
            });
        }
        return false;
    }

    /** Gives the world a sync point while another world's crash holds their common thread. */
    public void syncWhileHeldElsewhere() {
        if (!handling) {
            var unused = loop.betweenFrames(() -> {
                loop.sync();
                return true;
            });
        }
    }

    /** An exception that escaped this world was kept from the game further out, so the engine must be able to go on. */
    public void absorbedElsewhere() {
        if (escaping != null) {
            escaping = null;
            loop.abandonFrame();
        }
    }
}
