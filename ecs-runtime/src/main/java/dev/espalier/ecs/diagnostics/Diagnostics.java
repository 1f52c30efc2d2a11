package dev.espalier.ecs.diagnostics;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.hierarchy.EntityTree;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.SlotAllocator;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Measures and checks a world. Use it on the world's thread. */
public final class Diagnostics {
    private final LocalWorld world;

    private Diagnostics(LocalWorld world) {
        this.world = world;
    }

    public static Diagnostics of(World world) {
        return new Diagnostics(WorldInternals.inside(world));
    }

    /** An estimate of each pool's bytes, by type name. What a component only points at is not counted. */
    public Map<String, Long> footprint() {
        Map<String, Long> bytes = new TreeMap<>();
        world.pools().forEach(pool -> bytes.put(WorldLookup.nameOf(world.schema(), pool), pool.bytes()));
        return bytes;
    }

    /**
     * Shows each misuse of an entity, a pool or the hierarchy to a handler just before it is thrown: a place to log,
     * set a breakpoint, or throw something else. It replaces the previous handler.
     */
    public void onViolation(Consumer<? super EcsException> handler) {
        world.signals().onViolation(handler);
    }

    /**
     * Checks that the world's structures agree with each other, and describes where they do not. Only a second thread,
     * a faulty custom storage or misuse with the checks off can cause that. It walks the whole world.
     */
    public List<String> validate() {
        List<String> problems = new ArrayList<>();
        checkSlots(problems);
        for (ComponentStore store : world.stores().pools()) {
            checkPool(store, problems);
        }
        checkTree(problems);
        world.extensions().listeners().forEach(listener -> listener.validate(problems));
        return problems;
    }

    private void checkSlots(List<String> problems) {
        SlotAllocator slots = world.slots();
        SlotTable table = slots.table();
        BitSet free = new BitSet();
        for (int slot : table.free()) {
            if (free.get(slot) || slots.alive().get(slot)) {
                problems.add("slot " + slot + " is free twice, or both free and alive");
            }
            free.set(slot);
        }
        checkCount("the world", slots.alive(), slots.count(), problems);
    }

    private void checkPool(ComponentStore store, List<String> problems) {
        String pool = "the " + store.binding().label() + " pool";
        Class<?> type = store.binding().javaType();
        for (int slot = store.present().next(0);
                slot >= 0;
                slot = store.present().next(slot + 1)) {
            Object component = store.find(slot);
            if (!world.slots().alive().get(slot)) {
                problems.add(pool + " holds slot " + slot + ", which has no live entity");
            } else if (component == null || (type != null && !type.isInstance(component))) {
                problems.add(
                        pool + " gives " + component + " for " + world.tree().describe(slot));
            }
        }
        checkCount(pool, store.present(), store.size(), problems);
    }

    private static void checkCount(String what, SlotBitmap bits, int counted, List<String> problems) {
        int found = 0;
        for (int slot = bits.next(0); slot >= 0; slot = bits.next(slot + 1)) {
            found++;
        }
        if (found != counted) {
            problems.add(what + " counts " + counted + " entities but holds " + found);
        }
    }

    private void checkTree(List<String> problems) {
        EntityTree tree = world.tree();
        try {
            long[] reached = WorldLookup.subtrees(tree, HandleBits.NONE);
            if (reached.length != world.slots().count()) {
                problems.add("the hierarchy reaches " + reached.length + " of "
                        + world.slots().count() + " entities");
            }
            for (long parent : reached) {
                for (long child : tree.children(parent, 0, Integer.MAX_VALUE)) {
                    if (tree.parent(child) != parent) {
                        problems.add(WorldLookup.describe(tree, child) + " is listed under the wrong parent");
                    }
                }
            }
        } catch (RuntimeException e) {
            problems.add("the hierarchy cannot be walked: " + e.getMessage());
        }
    }
}
