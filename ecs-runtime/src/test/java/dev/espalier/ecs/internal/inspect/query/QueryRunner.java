package dev.espalier.ecs.internal.inspect.query;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.reflect.value.Value;
import java.util.List;

/** Runs queries as the service does, but with no time at all in each frame. */
final class QueryRunner {
    private QueryRunner() {}

    static Value.Struct.Builder params(String expr) {
        return Value.struct().put("expr", expr);
    }

    static Value.Struct run(World world, Value.Struct.Builder params, Runnable betweenFrames) {
        InspectionJob<?> job = QueryJob.of(RpcMethod.decode(WorldQuery.class, params.build()));
        while (!job.step(WorldInternals.inside(world), System.nanoTime() - 1)) {
            if (job.needsOffThreadWork()) {
                job.processOffThread();
            }
            betweenFrames.run();
        }
        return RpcMethod.of(WorldQuery.class)
                .encodeResult(job.finish())
                .result()
                .asStruct();
    }

    static Value.Struct run(World world, Value.Struct.Builder params) {
        return run(world, params, () -> {});
    }

    static List<String> column(Value.Struct result, String key) {
        return result.get("rows").asList().stream()
                .map(row -> row.asStruct().get(key))
                .map(cell -> cell.isNull() ? "-" : cell.asText())
                .toList();
    }
}
