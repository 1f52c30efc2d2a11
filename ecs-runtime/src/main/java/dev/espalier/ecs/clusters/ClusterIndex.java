package dev.espalier.ecs.clusters;

import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.local.Wired;
import dev.espalier.ecs.internal.scan.Condition;
import dev.espalier.ecs.internal.storage.Bits;
import dev.espalier.ecs.internal.storage.Observer;
import dev.espalier.ecs.internal.storage.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A bitmap of slots for each cluster that has any. */
final class ClusterIndex implements Observer {
    private static final Bits NONE = new Bits();

    final Store members;
    private final Map<String, Cluster> byName = new HashMap<>();

    private static final class Cluster {
        final Bits slots = new Bits();
        int size;
    }

    static final class Attach implements Wired.Wiring {
        @Override
        public void attach(LocalWorld world, Store members) {
            members.observe(world.extensions().get(ClusterIndex.class, inside -> new ClusterIndex(members)));
        }
    }

    private ClusterIndex(Store members) {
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
        Bits slots = bits(name);
        return IntStream.iterate(slots.next(0), slot -> slot >= 0, slot -> slots.next(slot + 1));
    }

    private Bits bits(String name) {
        Cluster cluster = byName.get(name);
        return cluster == null ? NONE : cluster.slots;
    }

    Condition condition(String name) {
        return new Condition() {
            private Bits slots = bits(name);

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
