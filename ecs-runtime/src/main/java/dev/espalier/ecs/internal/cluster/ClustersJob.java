package dev.espalier.ecs.internal.cluster;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.job.Job;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;

/** {@code world.clusters}: gives {@code [{name, entities, unloaded, evicted}]}, by name. */
public final class ClustersJob implements Job {
    private final List<Value> rows = new ArrayList<>();

    @Override
    public boolean step(WorldAccess world, long deadline) {
        Unloading.members(world)
                .forEach((name, members) -> rows.add(Value.struct()
                        .put("name", name)
                        .put("entities", members.size())
                        .put("unloaded", count(world, members, Unloading.MARK))
                        .put("evicted", count(world, members, Unloading.EVICTED))
                        .build()));
        return true;
    }

    private static long count(WorldAccess world, List<Long> members, String type) {
        return world.pools().stream()
                .filter(pool -> pool.size() > 0 && pool.type().name().equals(type))
                .mapToLong(pool -> members.stream().filter(pool::has).count())
                .sum();
    }

    @Override
    public Output finish() {
        return new Output(Value.items(rows));
    }
}
