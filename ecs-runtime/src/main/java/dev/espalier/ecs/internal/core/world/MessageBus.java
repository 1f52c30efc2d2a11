package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.error.EcsException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Delivers each of a world's messages and events: to its listeners, and then to the systems that handle it. */
public final class MessageBus {
    private static final int MAX_DEPTH = 200;

    private final Consumer<Object> systems;
    private @Nullable Function<Object, @Nullable RuntimeException> listeners;
    private int depth;

    /** Once set, every nested delivery fails at once. Listeners that each answer would otherwise go on for ever. */
    private @Nullable EcsException endless;

    public MessageBus(Consumer<Object> systems) {
        this.systems = systems;
    }

    /** {@code all} calls every listener of a message, and returns the first failure. */
    public void setListeners(Function<Object, @Nullable RuntimeException> all) {
        listeners = all;
    }

    /** A listener's failure is thrown after the systems have run. */
    public void deliver(Object message) {
        if (depth == MAX_DEPTH && endless == null) {
            endless = new EcsException(
                    EcsException.Reason.CYCLE,
                    "dispatches are nested " + MAX_DEPTH + " deep, the last a "
                            + message.getClass().getSimpleName()
                            + "; a handler dispatches what leads back to it, so enqueue that event or add a condition");
        }
        if (endless != null) {
            throw endless;
        }
        depth++;
        try {
            RuntimeException failure = listeners == null ? null : listeners.apply(message);
            systems.accept(message);
            if (failure != null) {
                throw failure;
            }
        } finally {
            endless = --depth == 0 ? null : endless;
        }
    }
}
