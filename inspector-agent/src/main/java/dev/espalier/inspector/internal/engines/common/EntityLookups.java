package dev.espalier.inspector.internal.engines.common;

import org.jspecify.annotations.Nullable;

/**
 * Remembers the last component look-up on the thread whose frame is being captured, in whichever engine. What is drawn
 * next belongs to that entity. Each frame has a new one, since storing a reference costs least in a young object.
 */
public final class EntityLookups {
    /** Another thread that sees it merely finds that it is not the one. */
    private static @Nullable EntityLookups watching;

    private final Thread thread = Thread.currentThread();
    private @Nullable Object source;
    private long id;

    private EntityLookups() {}

    /** Starts to watch this thread. */
    public static EntityLookups watch() {
        EntityLookups lookups = new EntityLookups();
        watching = lookups;
        return lookups;
    }

    public static void stopWatching() {
        watching = null;
    }

    /** For a hook. The arguments mean what {@link EngineAdapter#slotOfLookup} takes them to mean. */
    public static void note(Object lookedIn, long entityId) {
        EntityLookups lookups = watching;
        if (lookups != null && lookups.thread == Thread.currentThread()) {
            lookups.source = lookedIn;
            lookups.id = entityId;
        }
    }

    public void forget() {
        source = null;
    }

    /** Null if there has been no look-up since {@link #forget}. */
    public @Nullable Object source() {
        return source;
    }

    public long id() {
        return id;
    }
}
