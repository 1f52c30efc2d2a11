package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ClusterStatus;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The job of {@code world.clusters}, whose rows are sorted by name. */
public final class ClustersJob implements InspectionJob<List<ClusterStatus>> {
    private static final int ENTITIES_PER_DEADLINE_CHECK = 64;

    private static final class Counts {
        int entities;
        int unloaded;
        int evicted;
    }

    private final Map<String, Counts> byName = new TreeMap<>();
    private int slot;

    @Override
    public boolean step(WorldAccess world, long deadline) {
        PoolAccess members = find(world, TypeNames.IN_CLUSTER);
        PoolAccess unloaded = find(world, TypeNames.ENTITY_UNLOADED);
        PoolAccess evicted = find(world, TypeNames.ENTITY_EVICTED);
        for (int turn = 1; members != null; turn++) {
            long entity = members.next(slot);
            if (entity == HandleBits.NONE) {
                break;
            }
            slot = HandleBits.index(entity) + 1;
            long mark = HeapBudget.mark();
            String name = members.read(entity).asStruct().get("name").asText();
            if (byName.containsKey(name)) {
                HeapBudget.rewind(mark);
            }
            Counts counts = byName.computeIfAbsent(name, absent -> new Counts());
            counts.entities++;
            counts.unloaded += unloaded != null && unloaded.has(entity) ? 1 : 0;
            counts.evicted += evicted != null && evicted.has(entity) ? 1 : 0;
            if (turn % ENTITIES_PER_DEADLINE_CHECK == 0 && System.nanoTime() - deadline > 0) {
                return false;
            }
        }
        return true;
    }

    private static @Nullable PoolAccess find(WorldAccess world, String type) {
        return world.pools().stream()
                .filter(pool -> pool.type().name().equals(type))
                .findFirst()
                .orElse(null);
    }

    @Override
    public List<ClusterStatus> finish() {
        List<ClusterStatus> rows = new ArrayList<>();
        byName.forEach(
                (name, counts) -> rows.add(new ClusterStatus(name, counts.entities, counts.unloaded, counts.evicted)));
        return rows;
    }
}
