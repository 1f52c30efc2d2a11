package dev.espalier.ecs.clusters;

import dev.espalier.ecs.internal.core.scan.SlotCondition;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.SlotBitmap;
import dev.espalier.ecs.internal.core.storage.StoreObserver;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A bitmap of slots for each cluster that has any. */
final class ClusterIndex implements StoreObserver {
    private static final SlotBitmap NONE = new SlotBitmap();

    final ComponentStore members;
    private final Map<String, Cluster> byName = new HashMap<>();

    private static final class Cluster {
        final SlotBitmap slots = new SlotBitmap();
        int size;
    }

    static final class Attach implements PoolSetup.Initializer {
        @Override
        public void attach(LocalWorld world, ComponentStore members) {
            members.observe(world.extensions().get(ClusterIndex.class, inside -> new ClusterIndex(members)));
        }
    }

    private ClusterIndex(ComponentStore members) {
        this.members = members;
    }

    static ClusterIndex of(LocalWorld world) {
        world.stores().pool(world.stores().bind(InCluster.class));
        return Objects.requireNonNull(world.extensions().find(ClusterIndex.class));
    }

    List<String> names() {
        return byName.keySet().stream().sorted().toList();
    }

    IntStream slots(String name) {
        SlotBitmap slots = bits(name);
        return IntStream.iterate(slots.next(0), slot -> slot >= 0, slot -> slots.next(slot + 1));
    }

    private SlotBitmap bits(String name) {
        Cluster cluster = byName.get(name);
        return cluster == null ? NONE : cluster.slots;
    }

    SlotCondition condition(String name) {
        return new SlotCondition() {
            private SlotBitmap slots = bits(name);

            @Override
            public void prepare() {
                slots = bits(name);
            }

            @Override
            public long word(int index) {
                return slots.word(index);
            }

            @Override
            public long summary(int page) {
                return slots.summary(page);
            }
        };
    }

    @Override
    public void added(int slot) {
        String name = ((InCluster) Objects.requireNonNull(members.find(slot))).name();
        Cluster cluster = byName.computeIfAbsent(name, first -> new Cluster());
        cluster.slots.set(slot);
        cluster.size++;
    }

    @Override
    public void replaced(int slot, Object old) {
        removed(slot, old);
        added(slot);
    }

    @Override
    public void removed(int slot, Object old) {
        byName.computeIfPresent(((InCluster) old).name(), (name, cluster) -> {
            cluster.slots.clear(slot);
            return --cluster.size == 0 ? null : cluster;
        });
    }
}
