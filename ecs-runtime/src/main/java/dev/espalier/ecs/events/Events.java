package dev.espalier.ecs.events;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.World;
import dev.espalier.ecs.WorldSystem;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.core.world.EventTap;
import dev.espalier.ecs.internal.core.world.EventTap.Stage;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.MessageBus;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.annotation.Opaque;
import java.lang.invoke.MethodType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A world's events. Any object is an event, and wherever a type is named its subtypes count too. An event is delivered
 * once, by {@link #dispatch} or by the {@link #flush} after its {@link #enqueue}, to the receivers, listeners and systems
 * that handle it then. So is a message of {@link World#dispatch}. If listeners throw, the rest still run and the first failure reaches the caller.
 *
 * <p>Queued and unread events are the global {@code PendingEvents}: a pack keeps them, and the editor shows them.
 */
@Opaque
public final class Events {
    private final PendingEventsAccess backlog;
    private final EventTap tap;
    private final MessageBus bus;
    private final EventListeners listeners = new EventListeners();
    private final EventListeners receivers = new EventListeners();
    private final Set<String> receiverNames = new HashSet<>();
    private boolean flushing;

    private Events(World world) {
        LocalWorld inside = WorldInternals.inside(world);
        backlog = inside.extensions().get(PendingEventsAccess.class, same -> new PendingEventsAccess(world));
        tap = EventTap.of(inside);
        bus = Objects.requireNonNull(inside.extensions().find(MessageBus.class));
        bus.setListeners(event -> {
            // Receivers come first, so that they have a cause before whatever a listener dispatches in answer.
            receivers.notifyListeners(event);
            return listeners.notifyListeners(event);
        });
    }

    public static Events of(World world) {
        return WorldInternals.inside(world).extensions().get(Events.class, inside -> new Events(world));
    }

    /** Calls a listener with each event of this type as it is delivered, after the listeners that connected earlier. */
    public <E> Connection on(Class<E> type, Consumer<? super E> listener) {
        Class<E> boxed = boxed(type);
        backlog.expect(boxed);
        return listeners.add(boxed, event -> listener.accept(boxed.cast(event)));
    }

    /**
     * Starts to keep the events of this type for one reader.
     *
     * @param name what its unread events are saved under, and which no other open receiver has
     */
    public <E> Receiver<E> receiver(Class<E> type, String name) {
        if (name.isBlank() || name.startsWith("$")) {
            throw new EcsException(
                    Reason.BAD_VALUE, "\"" + name + "\" cannot name a receiver: it is blank or starts with $");
        }
        if (!receiverNames.add(name)) {
            throw new EcsException(
                    Reason.ALREADY_PRESENT,
                    "a receiver is already named \"" + name + "\"; give each reader its own name, or close that one");
        }
        Class<E> boxed = boxed(type);
        backlog.expect(boxed);
        Connection tie = receivers.add(
                boxed,
                event -> backlog.adding()
                        .unread
                        .computeIfAbsent(name, same -> new ArrayDeque<>())
                        .add(event));
        return new Receiver<>(backlog, boxed, name, () -> {
            tie.close();
            receiverNames.remove(name);
        });
    }

    /** Delivers an event now, ahead of any that are queued. */
    public void dispatch(Object event) {
        RuntimeException failure = deliver(checked(event));
        if (failure != null) {
            throw failure;
        }
    }

    /** Keeps an event for the next {@link #flush}. */
    public void enqueue(Object event) {
        checked(event);
        backlog.adding().queued.add(event);
        tap.notifyListener(Stage.ENQUEUED, event);
    }

    /** Enqueues a singleton: an event that takes the place of any others of its class. {@link #latest} reads it. */
    public void enqueueSingle(Object event) {
        clear(checked(event) instanceof Enum<?> constant ? constant.getDeclaringClass() : event.getClass());
        enqueue(event);
    }

    /** The number of queued events. */
    public int count() {
        return count(Object.class);
    }

    /** The number of queued events of a type, in time linear in the length of the queue. */
    public int count(Class<?> type) {
        Class<?> boxed = boxed(type);
        List<@Nullable Object> queued = backlog.reading(boxed).queued;
        int count = 0;
        for (int i = 0; i < queued.size(); i++) {
            count += PendingEvents.isA(boxed, queued.get(i)) ? 1 : 0;
        }
        return count;
    }

    /** A snapshot of the queued events of a type, oldest first. They stay queued. */
    public <E> List<E> pending(Class<E> type) {
        Class<E> boxed = boxed(type);
        List<E> found = new ArrayList<>();
        for (Object event : backlog.reading(boxed).queued) {
            if (PendingEvents.isA(boxed, event)) {
                found.add(boxed.cast(event));
            }
        }
        return found;
    }

    /** The newest queued event of a type, or null if there is none. It stays queued. */
    public <E> @Nullable E latest(Class<E> type) {
        Class<E> boxed = boxed(type);
        List<@Nullable Object> queued = backlog.reading(boxed).queued;
        for (int i = queued.size() - 1; i >= 0; i--) {
            if (PendingEvents.isA(boxed, queued.get(i))) {
                return boxed.cast(queued.get(i));
            }
        }
        return null;
    }

    /** Delivers the queued events in order, and says how many. Those enqueued meanwhile wait for the next flush. */
    public int flush() {
        return flush(Object.class);
    }

    /** As {@link #flush()}, for one type. */
    public int flush(Class<?> type) {
        if (flushing) {
            throw new EcsException(
                    Reason.ILLEGAL_STATE,
                    "a listener cannot flush during a flush; use dispatch for an event that must not wait");
        }
        Class<?> boxed = boxed(type);
        PendingEvents pending = backlog.reading(boxed);
        RuntimeException first = null;
        int delivered = 0;
        flushing = true;
        try {
            for (int i = 0, end = pending.queued.size(); i < end && backlog.isCurrent(pending); i++) {
                Object event = take(pending, i, boxed);
                if (event != null) {
                    delivered++;
                    RuntimeException failure = deliver(event);
                    first = first == null ? failure : first;
                }
            }
        } finally {
            flushing = false;
            closeGaps(pending);
        }
        if (first != null) {
            throw first;
        }
        return delivered;
    }

    /** Drops the queued events of a type undelivered, and says how many. Receivers keep what they have. */
    public int clear(Class<?> type) {
        Class<?> boxed = boxed(type);
        PendingEvents pending = backlog.reading(boxed);
        int dropped = 0;
        for (int i = 0; i < pending.queued.size(); i++) {
            Object event = take(pending, i, boxed);
            if (event != null) {
                dropped++;
                tap.notifyListener(Stage.DROPPED, event);
            }
        }
        closeGaps(pending);
        return dropped;
    }

    /** A system that {@linkplain #flush(Class) flushes} a type of event at its place in a message's schedule. */
    public WorldSystem flushOn(Class<?> message, Class<?> type) {
        return new FlushEvents(message, () -> flush(type));
    }

    /** A system that {@linkplain #clear clears} a type of event at its place in a message's schedule. */
    public WorldSystem clearOn(Class<?> message, Class<?> type) {
        return new ClearEvents(message, () -> clear(type));
    }

    // Two classes, because a system is listed under its class's name.
    private record FlushEvents(Class<?> message, Runnable step) implements WorldSystem {
        @Override
        public void subscribe(World world, Inbox inbox) {
            inbox.on(message, any -> step.run());
        }
    }

    private record ClearEvents(Class<?> message, Runnable step) implements WorldSystem {
        @Override
        public void subscribe(World world, Inbox inbox) {
            inbox.on(message, any -> step.run());
        }
    }

    private @Nullable Object take(PendingEvents pending, int index, Class<?> type) {
        if (!PendingEvents.isA(type, pending.queued.get(index))) {
            return null;
        }
        Object event = pending.queued.set(index, null);
        backlog.took(pending, 1);
        return event;
    }

    private void closeGaps(PendingEvents pending) {
        if (!flushing) {
            pending.queued.removeIf(Objects::isNull);
        }
    }

    private @Nullable RuntimeException deliver(Object event) {
        tap.notifyListener(Stage.DELIVERED, event);
        try {
            bus.deliver(event);
            return null;
        } catch (RuntimeException failure) {
            return failure;
        }
    }

    private static Object checked(Object event) {
        if (Objects.requireNonNull(event, "an event cannot be null") instanceof Class<?> type) {
            throw new EcsException(
                    Reason.BAD_VALUE, "a Class is not an event; pass an instance of " + type.getSimpleName());
        }
        return event;
    }

    @SuppressWarnings("unchecked") // A primitive's class has its box as its type argument.
    private static <E> Class<E> boxed(Class<E> type) {
        return type.isPrimitive()
                ? (Class<E>) MethodType.methodType(type).wrap().returnType()
                : type;
    }
}
