package dev.espalier.ecs.internal.debug;

import dev.espalier.ecs.internal.local.EventTap;
import dev.espalier.ecs.internal.local.Extensions;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.storage.EntityObserver;
import dev.espalier.ecs.internal.storage.GlobalStore;
import dev.espalier.ecs.internal.storage.Observer;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Fills the event log for an Espalier world, which reports each structural change and event as it happens. */
final class ObservedNews implements Gauge, EntityObserver, Extensions.Listener {
    private static final int LONGEST_TEXT = 200;

    private final LocalWorld world;
    private final Consumer<Log.News> log;
    private final IdentityHashMap<Store, Observer> observers = new IdentityHashMap<>();

    ObservedNews(LocalWorld world, Consumer<Log.News> log) {
        this.world = world;
        this.log = log;
        world.entities().observe(this);
        world.extensions().listeners().add(this);
        world.stores().all().forEach(this::poolOpened);
        EventTap.of(world).connect(this::saw);
    }

    @Override
    public void poolOpened(Store pool) {
        if (pool instanceof GlobalStore) {
            return;
        }
        String type = pool.binding().label();
        Observer observer = new Observer() {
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
    public void born(int slot) {
        tell("created", slot, null);
    }

    @Override
    public void dying(int slot) {
        tell("destroyed", slot, null);
    }

    private void tell(String kind, int slot, @Nullable String type) {
        long entity = world.slots().handle(slot);
        String name = world.slots().isAlive(entity) ? world.tree().name(entity) : null;
        log.accept(new Log.News(kind, entity, name, type, null));
    }

    private void saw(EventTap.Stage stage, Object event) {
        String name = event.getClass().getName();
        String type = name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
        log.accept(new Log.News(stage.name().toLowerCase(Locale.ROOT), Handles.NONE, null, type, text(event)));
    }

    /** Formats the event immediately, since the game may reuse the object. */
    private static @Nullable String text(Object event) {
        try {
            String text = event.toString();
            if (text.startsWith(event.getClass().getName() + "@")) {
                return null;
            }
            return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text;
        } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError e) {
            return null;
        }
    }

    @Override
    public void close() {
        EventTap.of(world).connect(null);
        observers.forEach(Store::stopObserving);
        world.extensions().listeners().remove(this);
        world.entities().stopObserving(this);
    }
}
