package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.ecs.internal.tree.Tree;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a world from one snapshot to another, as one change that touches only what differs. Hooks, relations and
 * indexes are therefore notified as for any patch. On the world's thread.
 */
final class Restorer {
    private final LocalWorld world;
    private final Snapshot from;
    private final Snapshot to;
    private final long[] before;
    private final long[] after;
    private final Map<String, PoolChange> changes = new LinkedHashMap<>();
    private final boolean isMirror;
    private final SharedObjectRestore objects;

    /**
     * Builds every component, and changes nothing yet.
     *
     * @param present the objects of a game; null for a playback world, which keeps the shared objects as components
     */
    private Restorer(
            LocalWorld world,
            Snapshot from,
            @Nullable ObjectCapture present,
            Snapshot to,
            ObjectIds ids,
            @Nullable OpaqueParts opaque) {
        this.world = world;
        this.from = from;
        this.to = to;
        before = from.handles();
        after = to.handles();
        isMirror = present == null;
        findChanges();
        objects = new SharedObjectRestore(from, present, to, ids, changes);
        for (PoolChange change : changes.values()) {
            change.plan(objects, opaque);
        }
        objects.plan(opaque);
    }

    /** Updates a playback world, whose current state is {@code from}. */
    static void show(LocalWorld world, Snapshot from, Snapshot to) {
        change(
                world,
                new Capture(world, new ObjectIds()),
                from,
                () -> new Restorer(world, from, null, to, new ObjectIds(), null));
    }

    /** Restores a game's world. It refuses to bring a component back without an opaque object that it had. */
    static void restore(LocalWorld world, Capture capture, Capture.Present present, Snapshot to, OpaqueParts opaque) {
        change(
                world,
                capture,
                present.snapshot(),
                () -> new Restorer(world, present.snapshot(), present.objects(), to, capture.ids(), opaque));
    }

    private static void change(LocalWorld world, Capture capture, Snapshot from, Supplier<Restorer> prepare) {
        if (world.scans().anyOpen()) {
            throw Store.iterating("the world");
        }
        world.atomically(() -> {
            Restorer forth = prepare.get();
            try {
                forth.apply();
            } catch (RuntimeException e) {
                // Only a storage, a comparator or a hash function of the game's own can refuse this late.
                Capture.Present now = capture.takeBefore(from);
                new Restorer(world, now.snapshot(), forth.isMirror ? null : now.objects(), from, capture.ids(), null)
                        .apply();
                throw e;
            }
            // This is done before the hooks run, since they may ask for it.
            world.setTick(forth.to.tick());
        });
    }

    private void findChanges() {
        if (differs(Snapshot.TYPES)) {
            world.declare(to.schema().types().stream()
                    .filter(type -> type.form() != TypeDef.Form.UNTYPED
                            && world.registry().find(type.name()) == null
                            && (isMirror || !SharedObjects.is(type)))
                    .toList());
        }
        Set<String> pools = to.keys(Snapshot.POOL, from);
        Set<String> globals = to.keys(Snapshot.GLOBAL, from);
        if (!isMirror) {
            pools.remove(Snapshot.SHARED);
            globals.remove(Snapshot.SHARED_BY_GLOBALS);
        }
        // Every pool is made first: each new one may change the schema, which is costly to ask for again.
        pools.stream()
                .map(key -> PoolChange.typeOf(world, key.substring(Snapshot.POOL.length())))
                .toList()
                .forEach(world::pool);
        for (String key : pools) {
            changes.put(key, PoolChange.ofPool(world, key, from.sheet(key), to.sheet(key), before, after));
        }
        for (String key : globals) {
            changes.put(key, PoolChange.ofGlobal(world, key, from.sheet(key), to.sheet(key)));
        }
    }

    private void apply() {
        boolean others = !Arrays.equals(before, after);
        boolean rearranged = others || differs(Snapshot.TREE) || differs(Snapshot.NAMES);
        if (rearranged) {
            world.tree().clear();
        }
        changes.values().forEach(PoolChange::remove);
        for (int slot = 0; others && slot < before.length; slot++) {
            if (before[slot] != Handles.NONE && (slot >= after.length || after[slot] != before[slot])) {
                world.entities().destroy(slot);
            }
        }
        world.entities().rewindSlots(to.slots());
        if (rearranged) {
            arrange();
        }
        if (others || differs(Snapshot.ORIGINS) || differs(Snapshot.LOADS)) {
            setOrigins();
        }
        objects.apply();
        changes.values().forEach(PoolChange::put);
        for (String key : to.keys(Snapshot.ORDER, from)) {
            PoolChange.storeOf(world, key.substring(Snapshot.ORDER.length()))
                    .setOrder(to.sheets().containsKey(key) ? to.ints(key, 0).clone() : null);
        }
        world.setFileExtras(
                to.single(Snapshot.EXTRAS) instanceof Value.Struct extras
                        ? extras
                        : Value.struct().build());
    }

    private boolean differs(String key) {
        return !from.sheet(key).isSameAs(to.sheet(key));
    }

    private void arrange() {
        Tree tree = world.tree();
        Sheet placed = to.sheet(Snapshot.TREE);
        int[] parents = to.ints(Snapshot.TREE, 0);
        for (int slot : to.preorder()) {
            int parent = parents[placed.cellOf(slot)];
            tree.append(after[slot], parent == 0 ? Handles.NONE : after[parent - 1]);
        }
        Sheet names = to.sheet(Snapshot.NAMES);
        for (int cell = 0; cell < names.size(); cell++) {
            tree.rename(after[names.rows()[cell]], names.value(cell).asText());
        }
    }

    /** Sets origins one load at a time, since the world orders loads by when each got its first entity. */
    private void setOrigins() {
        Arrays.stream(from.sheet(Snapshot.ORIGINS).rows())
                .mapToLong(slot -> before[slot])
                .filter(world.entities()::isAlive)
                .forEach(entity -> world.entities().setOrigin(entity, null));
        Sheet origins = to.sheet(Snapshot.ORIGINS);
        Map<Value, List<Integer>> byLoad = new LinkedHashMap<>();
        if (to.single(Snapshot.LOADS) instanceof Value.Items loads) {
            loads.items().forEach(load -> byLoad.put(load, new ArrayList<>()));
        }
        IntStream.range(0, origins.size())
                .forEach(cell -> byLoad.computeIfAbsent(
                                OriginValues.loadOf(origins.value(cell)), unlisted -> new ArrayList<>())
                        .add(cell));
        byLoad.forEach((stored, cells) -> {
            Origin.Load load = OriginValues.load(stored);
            cells.forEach(cell -> world.entities()
                    .setOrigin(after[origins.rows()[cell]], OriginValues.origin(origins.value(cell), load)));
        });
    }
}
