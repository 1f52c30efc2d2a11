package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.bodies.BodyTransaction;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.hierarchy.EntityTree;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.reflect.internal.values.HandleBits;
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
final class SnapshotRestorer {
    private final LocalWorld world;
    private final TickSnapshot from;
    private final TickSnapshot to;
    private final long[] before;
    private final long[] after;
    private final Map<String, PoolRestore> changes = new LinkedHashMap<>();
    private final boolean isMirror;
    private final SharedObjectRestore objects;

    /**
     * Builds every component, and changes nothing yet.
     *
     * @param present the objects of a game; null for a playback world, which keeps the shared objects as components
     */
    private SnapshotRestorer(
            LocalWorld world,
            TickSnapshot from,
            @Nullable ObjectCapture present,
            TickSnapshot to,
            SharedObjectIds ids,
            @Nullable OpaqueRestoreCheck opaque) {
        this.world = world;
        this.from = from;
        this.to = to;
        before = from.handles();
        after = to.handles();
        isMirror = present == null;
        findChanges();
        objects = new SharedObjectRestore(from, present, to, ids, changes);
        for (PoolRestore change : changes.values()) {
            change.plan(objects, opaque);
        }
        objects.plan(opaque);
    }

    /** Updates a playback world, whose current state is {@code from}. */
    static void show(LocalWorld world, TickSnapshot from, TickSnapshot to) {
        change(
                world,
                new SnapshotCapture(world, new SharedObjectIds()),
                from,
                () -> new SnapshotRestorer(world, from, null, to, new SharedObjectIds(), null));
    }

    /** Restores a game's world. It refuses to bring a component back without an opaque object that it had. */
    static void restore(
            LocalWorld world,
            SnapshotCapture capture,
            SnapshotCapture.LiveSnapshot present,
            TickSnapshot to,
            OpaqueRestoreCheck opaque) {
        change(
                world,
                capture,
                present.snapshot(),
                () -> new SnapshotRestorer(world, present.snapshot(), present.objects(), to, capture.ids(), opaque));
    }

    private static void change(
            LocalWorld world, SnapshotCapture capture, TickSnapshot from, Supplier<SnapshotRestorer> prepare) {
        if (world.scans().anyOpen()) {
            throw ComponentStore.iterating("the world");
        }
        BodyTransaction.run(world, bodies -> {
            bodies.watchAll();
            SnapshotRestorer forth = prepare.get();
            try {
                forth.apply();
            } catch (RuntimeException e) {
                // Only a storage, a comparator or a hash function of the game's own can refuse this late.
                SnapshotCapture.LiveSnapshot now = capture.takeBefore(from);
                new SnapshotRestorer(
                                world, now.snapshot(), forth.isMirror ? null : now.objects(), from, capture.ids(), null)
                        .apply();
                throw e;
            }
            // This is done before the hooks run, since they may ask for it.
            world.setTick(forth.to.tick());
        });
    }

    private void findChanges() {
        if (differs(TickSnapshot.TYPES)) {
            world.declare(to.schema().types().stream()
                    .filter(type -> type.form() != TypeDef.Form.UNTYPED
                            && world.registry().find(type.name()) == null
                            && (isMirror || !SharedObjects.is(type)))
                    .toList());
        }
        Set<String> pools = to.keys(TickSnapshot.POOL, from);
        Set<String> globals = to.keys(TickSnapshot.GLOBAL, from);
        if (!isMirror) {
            pools.remove(TickSnapshot.SHARED);
            globals.remove(TickSnapshot.SHARED_BY_GLOBALS);
        }
        // Every pool is made first: each new one may change the schema, which is costly to ask for again.
        pools.stream()
                .map(key -> PoolRestore.typeOf(world, key.substring(TickSnapshot.POOL.length())))
                .toList()
                .forEach(world::pool);
        for (String key : pools) {
            changes.put(key, PoolRestore.ofPool(world, key, from.table(key), to.table(key), before, after));
        }
        for (String key : globals) {
            changes.put(key, PoolRestore.ofGlobal(world, key, from.table(key), to.table(key)));
        }
    }

    private void apply() {
        boolean others = !Arrays.equals(before, after);
        boolean rearranged = others || differs(TickSnapshot.TREE) || differs(TickSnapshot.NAMES);
        if (rearranged) {
            world.tree().clear();
        }
        changes.values().forEach(PoolRestore::remove);
        for (int slot = 0; others && slot < before.length; slot++) {
            if (before[slot] != HandleBits.NONE && (slot >= after.length || after[slot] != before[slot])) {
                world.entities().destroy(slot);
            }
        }
        world.entities().rewindSlots(to.slots());
        if (rearranged) {
            arrange();
        }
        if (others || differs(TickSnapshot.ORIGINS) || differs(TickSnapshot.LOADS)) {
            setOrigins();
        }
        objects.apply();
        changes.values().forEach(PoolRestore::put);
        for (String key : to.keys(TickSnapshot.ORDER, from)) {
            PoolRestore.storeOf(world, key.substring(TickSnapshot.ORDER.length()))
                    .setOrder(to.tables().containsKey(key) ? to.ints(key, 0).clone() : null);
        }
        world.setFileExtras(
                to.single(TickSnapshot.EXTRAS) instanceof Value.Struct extras
                        ? extras
                        : Value.struct().build());
    }

    private boolean differs(String key) {
        return !from.table(key).isSameAs(to.table(key));
    }

    private void arrange() {
        EntityTree tree = world.tree();
        SnapshotTable placed = to.table(TickSnapshot.TREE);
        int[] parents = to.ints(TickSnapshot.TREE, 0);
        for (int slot : to.preorder()) {
            int parent = parents[placed.cellOf(slot)];
            tree.append(after[slot], parent == 0 ? HandleBits.NONE : after[parent - 1]);
        }
        SnapshotTable names = to.table(TickSnapshot.NAMES);
        for (int cell = 0; cell < names.size(); cell++) {
            tree.rename(after[names.rows()[cell]], names.value(cell).asText());
        }
    }

    /** Sets origins one load at a time, since the world orders loads by when each got its first entity. */
    private void setOrigins() {
        Arrays.stream(from.table(TickSnapshot.ORIGINS).rows())
                .mapToLong(slot -> before[slot])
                .filter(world.entities()::isAlive)
                .forEach(entity -> world.entities().setOrigin(entity, null));
        SnapshotTable origins = to.table(TickSnapshot.ORIGINS);
        Map<Value, List<Integer>> byLoad = new LinkedHashMap<>();
        if (to.single(TickSnapshot.LOADS) instanceof Value.Items loads) {
            loads.items().forEach(load -> byLoad.put(load, new ArrayList<>()));
        }
        IntStream.range(0, origins.size())
                .forEach(cell -> byLoad.computeIfAbsent(
                                RecordedOrigins.loadOf(origins.value(cell)), unlisted -> new ArrayList<>())
                        .add(cell));
        byLoad.forEach((stored, cells) -> {
            EntityOrigin.Load load = RecordedOrigins.load(stored);
            cells.forEach(cell -> world.entities()
                    .setOrigin(after[origins.rows()[cell]], RecordedOrigins.origin(origins.value(cell), load)));
        });
    }
}
