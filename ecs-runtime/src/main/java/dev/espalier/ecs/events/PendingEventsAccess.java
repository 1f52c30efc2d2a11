package dev.espalier.ecs.events;

import dev.espalier.ecs.Global;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.WorldExtensions;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives access to a world's {@link PendingEvents}, which a load, a reset or the editor may swap at any time. */
final class PendingEventsAccess implements WorldExtensions.Listener {
    // Stands in while the global is not set, and is never added to.
    private final PendingEvents idle = new PendingEvents();
    private final Registry registry;
    private final Global<PendingEvents> place;
    private final Set<Class<?>> named = new HashSet<>();
    private @Nullable PendingEvents revived;
    private @Nullable Schema revivedBy;

    PendingEventsAccess(World world) {
        registry = world.registry();
        PendingEvents.describeTo(registry);
        place = world.global(PendingEvents.class);
    }

    /** Notes a class that loaded events may be of. */
    void expect(Class<?> type) {
        named.add(type);
    }

    /** What is pending, with the loaded events of this type, and of each one named before, as objects. */
    @SuppressWarnings("ReferenceEquality") // A registry keeps its schema until it learns something.
    PendingEvents reading(Class<?> type) {
        PendingEvents pending = place.find();
        if (pending == null) {
            return idle;
        }
        if (pending.anyStored) {
            expect(type);
            named.forEach(registry::type);
            if (pending != revived || registry.schema() != revivedBy) {
                pending.revive(registry);
                revived = pending;
                revivedBy = registry.schema();
            }
        }
        return pending;
    }

    /** The pending events, with the count raised for one more event, which the caller adds. */
    PendingEvents adding() {
        PendingEvents pending = place.find();
        if (pending == null) {
            pending = place.put(new PendingEvents());
        }
        pending.size++;
        return pending;
    }

    /** Counts events that the caller removed. The global is removed with the last one, so that it is not saved. */
    void took(PendingEvents pending, int count) {
        pending.size -= count;
        if (pending.size == 0 && isCurrent(pending)) {
            place.remove();
        }
    }

    boolean isCurrent(PendingEvents pending) {
        return place.find() == pending;
    }

    @Override
    public void validate(List<String> problems) {
        reading(Object.class)
                .stored()
                .map(StoredEvent::problem)
                .filter(Objects::nonNull)
                .forEach(problems::add);
    }
}
