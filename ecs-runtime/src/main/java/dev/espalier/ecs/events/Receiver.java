package dev.espalier.ecs.events;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.annotation.Opaque;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each delivered event of a type until it is read, whatever other receivers do. One that nobody reads grows
 * without end, so close it.
 */
@Opaque
public final class Receiver<E> implements Connection {
    private final PendingEventsAccess backlog;
    private final Class<E> type;
    private final String name;
    private final Connection connection;
    private boolean closed;

    Receiver(PendingEventsAccess backlog, Class<E> type, String name, Connection tie) {
        this.backlog = backlog;
        this.type = type;
        this.name = name;
        this.connection = tie;
    }

    /** The number of unread events. */
    public int count() {
        ArrayDeque<Object> events = pending().unread.get(name);
        int count = 0;
        if (events != null) {
            for (Object event : events) {
                count += PendingEvents.isA(type, event) ? 1 : 0;
            }
        }
        return count;
    }

    /** Takes the oldest unread event, or gives null if there is none. */
    public @Nullable E poll() {
        PendingEvents pending = pending();
        ArrayDeque<Object> events = pending.unread.get(name);
        if (events != null) {
            for (var each = events.iterator(); each.hasNext(); ) {
                Object event = each.next();
                if (PendingEvents.isA(type, event)) {
                    each.remove();
                    backlog.took(pending, 1);
                    return type.cast(event);
                }
            }
        }
        return null;
    }

    /** Reads the events that are unread now, oldest first. Those that arrive meanwhile wait for the next read. */
    public void drain(Consumer<? super E> reader) {
        for (int left = count(); left > 0 && !closed; left--) {
            E event = poll();
            if (event != null) {
                reader.accept(event);
            }
        }
    }

    /** Drops the unread events. */
    public void clear() {
        PendingEvents pending = pending();
        ArrayDeque<Object> events = pending.unread.remove(name);
        if (events != null) {
            backlog.took(pending, events.size());
        }
    }

    /** Drops the unread events, takes no more, and frees the name. */
    @Override
    public void close() {
        if (!closed) {
            clear();
            closed = true;
            connection.close();
        }
    }

    private PendingEvents pending() {
        if (closed) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    "the receiver \"" + name + "\" of " + type.getSimpleName()
                            + " is closed; ask Events for a new one");
        }
        return backlog.reading(type);
    }
}
