package dev.espalier.inspector.internal.gdx.pause;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Timer;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the tasks of libGDX's timers from coming due during a pause, by delaying them in each frame. Stopping the timers
 * would leave them stopped if the agent went away without another frame.
 */
public final class PausedTimers {
    /** How far ahead the tasks are kept, since the timers' thread runs on between two frames. */
    private static final long MARGIN_MILLIS = 250;

    private static final Field THREAD = EngineReflection.field(Timer.class, "thread");

    /** The first releases keep the running timers in a static field, which is also their lock. */
    private static final @Nullable Field STATIC_TIMERS = EngineReflection.fieldIfAny(Timer.class, "instances");

    private static final Field TIMERS =
            STATIC_TIMERS != null ? STATIC_TIMERS : EngineReflection.field(THREAD.getType(), "instances");
    private static final Field LOCK =
            STATIC_TIMERS != null ? STATIC_TIMERS : EngineReflection.field(Timer.class, "threadLock");

    private boolean holding;
    private long heldUntil;

    /** Takes the time since the last call out of the timers, apart from what the game has run for. */
    public void hold(long ranMillis) {
        long now = System.nanoTime() / 1_000_000;
        delay(holding ? now - heldUntil - ranMillis : MARGIN_MILLIS);
        holding = true;
        heldUntil = now;
    }

    public void release() {
        if (holding) {
            hold(MARGIN_MILLIS);
            holding = false;
        }
    }

    /** Moves every task of the running timers, to an earlier time if this is negative. */
    public static void delay(long millis) {
        Object thread = ReflectiveFields.get(THREAD, Timer.class);
        if (thread != null) {
            Object lock = EngineReflection.get(LOCK, null);
            synchronized (lock) {
                Array<?> timers = (Array<?>) EngineReflection.get(TIMERS, thread);
                for (int i = 0; i < timers.size; i++) {
                    ((Timer) timers.get(i)).delay(millis);
                }
                lock.notifyAll();
            }
        }
    }
}
