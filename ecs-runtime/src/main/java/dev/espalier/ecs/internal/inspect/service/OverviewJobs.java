package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.RecentEdits;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The jobs of the methods that summarise a world. */
final class OverviewJobs {
    private OverviewJobs() {}

    static InspectionJob schema() {
        return new SingleStepJob(world -> world.schema().toValue());
    }

    static InspectionJob info(RpcMethod.Input in) {
        ServiceSettings settings = in.settings();
        TickCostMeter meter = in.meter();
        return new SingleStepJob(world -> {
            Set<String> capabilities = new TreeSet<>(world.capabilities());
            if (settings.live()) {
                meter.sample(world.loop().tick());
            } else {
                capabilities.remove("systems");
            }
            if (settings.live() && !settings.readOnly()) {
                capabilities.add("items");
                capabilities.add("pause");
                capabilities.add("record");
                if (in.rewinder().canRestore()) {
                    capabilities.add("restore");
                }
            }
            RecentEdits recent = world.loop().recentEdits();
            Value.Struct info = Value.struct()
                    .put("protocol", WorldService.PROTOCOL)
                    .put("name", settings.name())
                    .put("engine", world.engine())
                    .put("tick", world.loop().tick())
                    .put("epoch", in.rewinder().epoch())
                    .put("paused", world.loop().isPaused())
                    .put("entities", world.entities().count())
                    .put(
                            "capabilities",
                            Value.items(capabilities.stream().map(Value::of).toList()))
                    .put("readOnly", settings.readOnly())
                    .put("costMicros", meter.costMicros())
                    .put("tickRate", Value.of(meter.tickRate()))
                    .build();
            return recent.notices() == 0
                    ? info
                    : info.with(
                            "faults",
                            Value.struct()
                                    .put("count", recent.notices())
                                    .put("last", recent.lastNotice())
                                    .build());
        });
    }

    static InspectionJob pools() {
        return new SingleStepJob(world -> {
            Schema schema = world.schema();
            Map<String, Value> rows = new TreeMap<>();
            for (PoolAccess pool : world.pools()) {
                String name = WorldLookup.nameOf(schema, pool);
                rows.put(
                        name,
                        Value.struct()
                                .put("name", name)
                                .put("size", pool.size())
                                .put("storage", pool.storage())
                                .put("bytes", pool.bytes())
                                .build());
            }
            return Value.items(rows.values().stream().toList());
        });
    }
}
