package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.ecs.internal.core.world.WorldExtensions;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloaded;
import dev.espalier.reflect.schema.Schema;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Detects that a prefab has changed, and updates its instances. It observes no pool until there is a prefab. */
final class PrefabChangeObserver implements WorldExtensions.Listener, StoreObserver {
    final ComponentStore marks;

    /** By prefab, what made its latest instance. They are dropped at any change to a prefab that can be observed. */
    final Map<Long, PrefabInstantiator> instantiators = new HashMap<>();

    private final LocalWorld world;
    private final Set<ComponentStore> watched = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Runnable catchUp = this::catchUp;
    private boolean watching;
    private boolean changed;
    private boolean following;
    private long structureHash;
    /** The instances that could not be updated last time, and have been logged. */
    private Set<Long> failed = Set.of();

    static final class Attach implements PoolSetup.Initializer {
        @Override
        public void attach(LocalWorld world, ComponentStore marks) {
            world.stores().skipInViews(marks, false);
            world.extensions()
                    .get(PrefabChangeObserver.class, inside -> new PrefabChangeObserver(inside, marks))
                    .watch(marks);
        }
    }

    private PrefabChangeObserver(LocalWorld world, ComponentStore marks) {
        this.world = world;
        this.marks = marks;
    }

    static PrefabChangeObserver of(LocalWorld world) {
        PrefabChangeObserver known = world.extensions().find(PrefabChangeObserver.class);
        if (known != null) {
            return known;
        }
        world.stores().pool(world.stores().bind(Prefab.class));
        return Objects.requireNonNull(world.extensions().find(PrefabChangeObserver.class));
    }

    private void watch(ComponentStore pool) {
        if (watched.add(pool)) {
            pool.observe(pool.binding().javaType() == EntityUnloaded.class ? new Reloads() : this);
        }
    }

    /** An instance cannot be updated while it is unloaded, so it is updated when it is loaded again. */
    private final class Reloads implements StoreObserver {
        @Override
        public void removed(int slot, Object old) {
            markChanged();
        }
    }

    @Override
    public void poolOpened(ComponentStore pool) {
        if (watching) {
            watch(pool);
        }
    }

    @Override
    public void added(int slot) {
        if (marks.has(slot)) {
            if (!watching) {
                watching = true;
                Arrays.stream(world.stores().pools()).forEach(this::watch);
            }
            markChanged();
        }
    }

    @Override
    public void replaced(int slot, Object old) {
        added(slot);
    }

    @Override
    public void removed(int slot, Object old) {
        if (old instanceof Prefab || marks.has(slot)) {
            markChanged();
        }
    }

    @Override
    public void touched(int base, char[] offsets, int length) {
        // The write has not happened yet, so the instances are updated at the end of the frame.
        for (int i = 0; i < length && !changed; i++) {
            changed = marks.has(base + offsets[i]);
        }
    }

    @Override
    public void converted(Schema before) {
        instantiators.clear();
    }

    private void markChanged() {
        instantiators.clear();
        if (!following) {
            changed = true;
            world.signals().post(catchUp);
        }
    }

    private void catchUp() {
        if (changed && !world.scans().anyOpen()) {
            follow();
        }
    }

    @Override
    public void frameEnded() {
        changed |= structureHash != structureHash();
        catchUp();
    }

    /** Brings every instance up to date, and returns the pass that did. */
    PrefabRefreshPass follow() {
        PrefabRefreshPass pass = new PrefabRefreshPass(world, marks);
        world.signals().together(() -> {
            following = true;
            try {
                pass.run();
            } finally {
                following = false;
                changed = false;
                structureHash = structureHash();
            }
        });
        pass.failures().forEach((instance, failure) -> {
            if (!failed.contains(instance)) {
                System.getLogger("dev.espalier").log(System.Logger.Level.WARNING, failure.getMessage());
            }
        });
        failed = pass.failures().keySet();
        return pass;
    }

    /** Whether any instance may be out of date, not counting direct field writes. */
    boolean isOutOfDate() {
        return changed || structureHash != structureHash();
    }

    /** A hash of the prefabs' names and hierarchy, whose changes cannot be observed. It allocates nothing. */
    private long structureHash() {
        long hash = 0;
        for (int slot = marks.present().next(0);
                slot >= 0;
                slot = marks.present().next(slot + 1)) {
            long entity = world.slots().handle(slot);
            long parent = world.tree().parent(entity);
            hash = (hash + entity + Objects.hashCode(world.tree().name(entity))) * 1_000_003;
            hash = (hash + world.tree().childCount(entity)) * 1_000_003;
            hash = parent == 0
                    ? hash
                    : (hash + parent) * 1_000_003 + world.tree().indexOf(entity);
        }
        return hash;
    }
}
