package dev.espalier.ecs.events;

import dev.espalier.ecs.Connection;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A world's event listeners, in the order in which they connected. */
final class EventListeners {
    private final class Registration implements Connection {
        final Class<?> type;
        final Consumer<Object> action;
        boolean closed;

        Registration(Class<?> type, Consumer<Object> action) {
            this.type = type;
            this.action = action;
        }

        @Override
        public void close() {
            closed = true;
            all.remove(this);
            byClass.clear();
        }
    }

    private final List<Registration> all = new ArrayList<>();
    private final IdentityHashMap<Class<?>, Registration[]> byClass = new IdentityHashMap<>();

    Connection add(Class<?> type, Consumer<Object> action) {
        Registration tie = new Registration(type, action);
        all.add(tie);
        byClass.clear();
        return tie;
    }

    /** Calls every listener of an event, and returns the first failure. */
    @Nullable
    RuntimeException notifyListeners(Object event) {
        Registration[] ties = byClass.get(event.getClass());
        if (ties == null) {
            ties = all.stream().filter(tie -> tie.type.isInstance(event)).toArray(Registration[]::new);
            byClass.put(event.getClass(), ties);
        }
        RuntimeException first = null;
        for (Registration tie : ties) {
            try {
                if (!tie.closed) {
                    tie.action.accept(event);
                }
            } catch (RuntimeException e) {
                first = first == null ? e : first;
            }
        }
        return first;
    }
}
