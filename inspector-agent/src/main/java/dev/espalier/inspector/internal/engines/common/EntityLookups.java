package dev.espalier.inspector.internal.engines.common;

import org.jspecify.annotations.Nullable;

/**
 * Remembers the last component look-up on the thread whose frame is being captured, in whichever engine. What is drawn
 * next belongs to that entity. Only that thread writes here, and others merely find that they are not it.
 */
public final class EntityLookups {
    private static @Nullable Thread watched;
    private static @Nullable Object source;
    private static long id;

    private EntityLookups() {}

    /** Null stops watching. */
    public static void watch(@Nullable Thread thread) {
        watched = thread;
        forget();
    }

    /** For a hook. The arguments mean what {@link EngineAdapter#slotOfLookup} takes them to mean. */
    public static void note(Object lookedIn, long entityId) {
        if (watched == Thread.currentThread()) {
            // Storing a reference costs a write barrier, and a system looks up several components of each entity.
            if (source != lookedIn) {
                source = lookedIn;
            }
            id = entityId;
        }
    }

    public static void forget() {
        source = null;
        id = 0;
    }

    public static @Nullable Object source() {
        return source;
    }

    public static long id() {
        return id;
    }
}
