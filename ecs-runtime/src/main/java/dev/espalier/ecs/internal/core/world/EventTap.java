package dev.espalier.ecs.internal.core.world;

import org.jspecify.annotations.Nullable;

/** The one place through which a debugger sees every event of a world, whether or not the game has used any yet. */
public final class EventTap {
    /** What has just happened to an event. */
    public enum Stage {
        ENQUEUED,
        /** Its listeners and receivers are about to get it, from a dispatch or a flush. */
        DELIVERED,
        /** It was cleared or superseded while it was queued. */
        DROPPED
    }

    /** Called on the world's thread. It must neither throw nor change the world. */
    @FunctionalInterface
    public interface Listener {
        void saw(Stage stage, Object event);
    }

    private @Nullable Listener listener;

    private EventTap() {}

    public static EventTap of(LocalWorld world) {
        return world.extensions().get(EventTap.class, inside -> new EventTap());
    }

    /** Replaces the listener; null leaves none. */
    public void connect(@Nullable Listener next) {
        listener = next;
    }

    public void notifyListener(Stage stage, Object event) {
        if (listener != null) {
            listener.saw(stage, event);
        }
    }
}
