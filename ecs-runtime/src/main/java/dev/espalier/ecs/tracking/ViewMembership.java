package dev.espalier.ecs.tracking;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.core.scan.SlotCondition;
import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.EntityObserver;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.toggle.ComponentsDisabled;
import dev.espalier.ecs.toggle.EntityDisabled;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which entities a view held when its subscribers were last notified. Observers only mark the slots to check
 * again once the change is complete, so intermediate steps and rolled-back changes cause no notification.
 */
final class ViewMembership implements StoreObserver, EntityObserver {
    private final class Subscriber implements Connection {
        final boolean ofEnters;
        final Consumer<? super Entity> action;
        boolean closed;

        Subscriber(boolean ofEnters, Consumer<? super Entity> action) {
            this.ofEnters = ofEnters;
            this.action = action;
        }

        @Override
        public void close() {
            closed = true;
            if (subscribers.remove(this) && subscribers.isEmpty()) {
                detach();
            }
        }
    }

    private final LocalWorld world;
    private final ViewMatcher matcher;
    private final Runnable onDetach;
    private final Runnable settle = this::settle;
    private final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();
    private final Set<ComponentStore> observed = new HashSet<>();
    private final SlotBitmap members = new SlotBitmap();
    private final SlotBitmap dirty = new SlotBitmap();
    private long[] handles = {};
    private int markersSeen;
    private boolean prepared;
    private @Nullable RuntimeException failure;

    ViewMembership(LocalWorld world, ViewMatcher matcher, Runnable onDetach) {
        this.world = world;
        this.matcher = matcher;
        this.onDetach = onDetach;
        BitSet.valueOf(matcher.snapshot()).stream().forEach(this::admit);
        matcher.terms().read().forEach(this::observe);
        if (!matcher.terms().evenDisabled()) {
            observe(WorldInternals.store(WorldInternals.world(world), EntityDisabled.class));
            observe(WorldInternals.store(WorldInternals.world(world), ComponentsDisabled.class));
        }
        observeMarkers();
        if (!isStable()) {
            // Relations and kinds lock no pool, and so name none, but keep their state in the runtime's own.
            Arrays.stream(world.stores().pools())
                    .filter(ViewMembership::isBuiltIn)
                    .forEach(this::observe);
        }
        if (matcher.terms().required().isEmpty()) {
            // Any other view learns of created and destroyed entities from a pool that it requires.
            world.entities().observe(this);
        }
    }

    /** Calls an action for each entity that enters, or for each that leaves. */
    Connection connect(boolean enters, Consumer<? super Entity> action) {
        Subscriber follower = new Subscriber(enters, action);
        subscribers.add(follower);
        return follower;
    }

    boolean holds(Entity entity) {
        return members.get(entity.index()) && handles[entity.index()] == entity.bits();
    }

    /** Checks the whole view, if it can change without an observer being notified: over time, or by a new marker. */
    void catchUp() {
        if (observeMarkers() || !isStable()) {
            long[] now = matcher.snapshot();
            for (int word = 0; word < Math.max(now.length, members.pageLimit() << 6); word++) {
                long differing = members.word(word) ^ (word < now.length ? now[word] : 0);
                if (differing != 0) {
                    dirty.setWord(word, differing);
                }
            }
            world.signals().post(settle);
            world.signals().flush();
        }
    }

    private boolean isStable() {
        SlotCondition rest = matcher.terms().rest();
        return rest == null || rest.isStable();
    }

    private static boolean isBuiltIn(ComponentStore pool) {
        Class<?> type = pool.binding().javaType();
        return type != null && type.getPackageName().startsWith("dev.espalier.ecs.");
    }

    /** Notifies the subscribers. Call it only from a call that the world's hook queue delivers. */
    void settle() {
        prepared = false;
        int slot = dirty.next(0);
        while (slot >= 0) {
            dirty.clear(slot);
            review(slot);
            int later = dirty.next(slot);
            slot = later >= 0 ? later : dirty.next(0);
        }
        RuntimeException first = failure;
        failure = null;
        if (first != null) {
            throw first;
        }
    }

    private void review(int slot) {
        if (members.get(slot)
                && !(matches(slot) && handles[slot] == world.slots().handle(slot))) {
            members.clear(slot);
            notifySubscribers(false, handles[slot]);
        }
        if (!members.get(slot) && matches(slot)) {
            admit(slot);
            notifySubscribers(true, handles[slot]);
        }
    }

    private boolean matches(int slot) {
        if (!prepared) {
            matcher.prepare();
            prepared = true;
        }
        return matcher.matches(slot);
    }

    private void admit(int slot) {
        if (slot >= handles.length) {
            handles = Arrays.copyOf(handles, Math.max(slot + 1, handles.length * 2));
        }
        handles[slot] = world.slots().handle(slot);
        members.set(slot);
    }

    private void notifySubscribers(boolean entered, long handle) {
        Entity entity = Entity.of(handle);
        for (Subscriber follower : subscribers) {
            try {
                if (follower.ofEnters == entered && !follower.closed) {
                    follower.action.accept(entity);
                }
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
    }

    /** Observes the tags that make views skip an entity, and says whether any was new. */
    private boolean observeMarkers() {
        var markers = world.stores().skipped();
        if (markers.size() == markersSeen) {
            return false;
        }
        markers.forEach(marker -> observe(marker.store()));
        markersSeen = markers.size();
        return true;
    }

    private void observe(ComponentStore store) {
        if (observed.add(store)) {
            store.observe(this);
        }
    }

    private void detach() {
        observed.forEach(store -> store.stopObserving(this));
        world.entities().stopObserving(this);
        markersSeen = world.stores().skipped().size();
        onDetach.run();
    }

    private void markDirty(int slot) {
        dirty.set(slot);
        prepared = false;
        // Posted every time, since an earlier post may have been discarded with its change.
        world.signals().post(settle);
    }

    @Override
    public void added(int slot) {
        markDirty(slot);
    }

    @Override
    public void replaced(int slot, Object old) {
        // Disabled state, and whatever a feature's term reads, are stored in the component's value.
        markDirty(slot);
    }

    @Override
    public void removed(int slot, Object old) {
        markDirty(slot);
    }

    @Override
    public void entityCreated(int slot) {
        markDirty(slot);
    }

    @Override
    public void entityDestroying(int slot) {
        markDirty(slot);
    }
}
