package dev.espalier.ecs.internal.cluster;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code world.clusters}: gives {@code [{name, entities, unloaded, evicted}]}, by name. */
public final class ClustersJob implements Job {
    private static final int ENTITIES_BETWEEN_CLOCKS = 64;

    private static final class Counts {
        int entities;
        int unloaded;
        int evicted;
    }

    private final Map<String, Counts> byName = new TreeMap<>();
    private int slot;

    @Override
    public boolean step(WorldAccess world, long deadline) {
        PoolAccess members = find(world, Unloading.MEMBER);
        PoolAccess unloaded = find(world, Unloading.MARK);
        PoolAccess evicted = find(world, Unloading.EVICTED);
        for (int turn = 1; members != null; turn++) {
            long entity = members.next(slot);
            if (entity == Handles.NONE) {
                break;
            }
            slot = Handles.index(entity) + 1;
            long mark = HeapBudget.mark();
            String name = members.read(entity).asStruct().get("name").asText();
            if (byName.containsKey(name)) {
                HeapBudget.rewind(mark);
            }
            Counts counts = byName.computeIfAbsent(name, absent -> new Counts());
            counts.entities++;
            counts.unloaded += unloaded != null && unloaded.has(entity) ? 1 : 0;
            counts.evicted += evicted != null && evicted.has(entity) ? 1 : 0;
            if (turn % ENTITIES_BETWEEN_CLOCKS == 0 && System.nanoTime() - deadline > 0) {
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
    public Output finish() {
        List<Value> rows = new ArrayList<>();
        byName.forEach((name, counts) -> rows.add(Value.struct()
                .put("name", name)
                .put("entities", counts.entities)
                .put("unloaded", counts.unloaded)
                .put("evicted", counts.evicted)
                .build()));
        return new Output(Value.items(rows));
    }
}
