package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.EntityObserver;
import dev.espalier.ecs.internal.core.storage.GlobalStore;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.EventTap;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.WorldExtensions;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Fills the event log for an Espalier world, which reports each structural change and event as it happens. */
final class ObservingLogSource implements DebugMonitor, EntityObserver, WorldExtensions.Listener {
    private static final int MAX_TEXT_LENGTH = 200;

    private final LocalWorld world;
    private final Consumer<EventLogMonitor.LogEvent> log;
    private final IdentityHashMap<ComponentStore, StoreObserver> observers = new IdentityHashMap<>();

    ObservingLogSource(LocalWorld world, Consumer<EventLogMonitor.LogEvent> log) {
        this.world = world;
        this.log = log;
        world.entities().observe(this);
        world.extensions().listeners().add(this);
        world.stores().all().forEach(this::poolOpened);
        EventTap.of(world).connect(this::saw);
    }

    @Override
    public void poolOpened(ComponentStore pool) {
        if (pool instanceof GlobalStore) {
            return;
        }
        String type = pool.binding().label();
        StoreObserver observer = new StoreObserver() {
            @Override
            public void added(int slot) {
                tell("added", slot, type);
            }

            @Override
            public void removed(int slot, Object old) {
                tell("removed", slot, type);
            }
        };
        observers.put(pool, observer);
        pool.observe(observer);
    }

    @Override
    public void entityCreated(int slot) {
        tell("created", slot, null);
    }

    @Override
    public void entityDestroying(int slot) {
        tell("destroyed", slot, null);
    }

    private void tell(String kind, int slot, @Nullable String type) {
        long entity = world.slots().handle(slot);
        String name = world.slots().isAlive(entity) ? world.tree().name(entity) : null;
        log.accept(new EventLogMonitor.LogEvent(kind, entity, name, type, null));
    }

    private void saw(EventTap.Stage stage, Object event) {
        String name = event.getClass().getName();
        String type = name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
        log.accept(new EventLogMonitor.LogEvent(
                stage.name().toLowerCase(Locale.ROOT), HandleBits.NONE, null, type, text(event)));
    }

    /** Formats the event immediately, since the game may reuse the object. */
    private static @Nullable String text(Object event) {
        try {
            String text = event.toString();
            if (text.startsWith(event.getClass().getName() + "@")) {
                return null;
            }
            return text.length() > MAX_TEXT_LENGTH ? text.substring(0, MAX_TEXT_LENGTH) + "…" : text;
        } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError e) {
            return null;
        }
    }

    @Override
    public void close() {
        EventTap.of(world).connect(null);
        observers.forEach(ComponentStore::stopObserving);
        world.extensions().listeners().remove(this);
        world.entities().stopObserving(this);
    }
}
