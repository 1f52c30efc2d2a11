package dev.espalier.ecs;

import java.util.function.Consumer;

/**
 * Logic that handles typed messages. Only {@link #subscribe} is required:
 *
 * <pre>{@code
 * public void subscribe(World world, Inbox inbox) {
 *     inbox.on(Update.class, update -> world.each(Position.class, Velocity.class, (p, v) -> p.x += v.dx));
 * }
 * }</pre>
 */
public interface WorldSystem {
    /** Says which messages the system handles. Called once, when it is added. */
    void subscribe(World world, Inbox inbox);

    /** Runs before the first dispatch or tick after the system was added, and before any new system's {@link #init}. */
    default void preInit(World world) {}

    /** Runs once every new system's {@link #preInit} has. */
    default void init(World world) {}

    /** Asked before each message; false skips it. */
    default boolean isActive(World world) {
        return true;
    }

    /** Runs in {@link World#tick()} if the system handled a message in that frame. */
    default void postUpdate(World world) {}

    /** Runs when a system that was initialised is removed, or its world is closed. */
    default void destroy(World world) {}

    /** Takes a system's handlers. */
    final class Inbox {
        private final ScheduledSystem system;

        Inbox(ScheduledSystem system) {
            this.system = system;
        }

        /** Handles every message of this type or a subtype. */
        public <M> Inbox on(Class<M> type, Consumer<? super M> handler) {
            system.listen(type, message -> handler.accept(type.cast(message)));
            return this;
        }
    }
}
