package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.Registry;
import java.util.Collection;
import java.util.List;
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

    /** Runs once every new system's {@link #preInit} has, and every {@link Injected} field is set. */
    default void init(World world) {}

    /** Asked before each message; false skips it. */
    default boolean isActive(World world) {
        return true;
    }

    /** Runs in {@link World#tick()} if the system handled a message in that frame. */
    default void postUpdate(World world) {}

    /** Runs when a system that was initialised is removed, or its world is closed. */
    default void destroy(World world) {}

    /** Collects a system's handlers. */
    final class Inbox {
        private final ScheduledSystem system;
        private final Registry registry;

        Inbox(ScheduledSystem system, Registry registry) {
            this.registry = registry;
            this.system = system;
        }

        /** Refuses the system, and so keeps it out of the world, unless each of these types meets a contract. */
        public Inbox require(Contract contract, Class<?>... types) {
            return require(contract, List.of(types));
        }

        /** Refuses the system, and so keeps it out of the world, unless each of these types meets a contract. */
        public Inbox require(Contract contract, Collection<? extends Class<?>> types) {
            List<String> breaches = types.stream()
                    .flatMap(type -> contract.violations(registry.type(type).def()))
                    .sorted()
                    .toList();
            if (!breaches.isEmpty()) {
                throw new EcsException(
                        EcsException.Reason.BAD_VALUE,
                        "the system " + system + " cannot be added: " + String.join("; ", breaches));
            }
            return this;
        }

        /** Handles every message of this type or a subtype. */
        public <M> Inbox on(Class<M> type, Consumer<? super M> handler) {
            system.listen(type, message -> handler.accept(type.cast(message)));
            return this;
        }
    }
}
