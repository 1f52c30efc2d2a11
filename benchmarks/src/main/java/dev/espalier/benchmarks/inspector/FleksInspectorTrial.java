package dev.espalier.benchmarks.inspector;

import static dev.espalier.benchmarks.inspector.InspectorGroup.FLEKS_CLIENT;
import static dev.espalier.benchmarks.inspector.InspectorGroup.FLEKS_IDLE;
import static dev.espalier.benchmarks.inspector.InspectorGroup.FLEKS_IDLE_BYTES;

import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Times a Fleks game alone, then with the agent, and then with a client that follows what the editor's panels do. */
public final class FleksInspectorTrial {
    private static final int PAGE_ROWS = 50;

    private FleksInspectorTrial() {}

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            try (InspectedGameProcess game = new InspectedGameProcess(trial.size(), "fleks")) {
                run(trial, game);
            }
        });
    }

    private static void run(BenchmarkTrial trial, InspectedGameProcess game) throws IOException, InterruptedException {
        game.warm();
        InspectedGameProcess.Frames alone = game.nextByCpuClock(trial.times(120));
        String url = game.loadAgent();
        game.warm();
        InspectedGameProcess.Frames idle = game.nextByCpuClock(trial.times(120));
        trial.report(FLEKS_IDLE, Math.max(0, idle.cost().median() - alone.cost().median()) / 1e3);
        trial.report(
                FLEKS_IDLE_BYTES,
                Math.max(0, idle.allocated().median() - alone.allocated().median()));
        if (trial.wants(FLEKS_CLIENT)) {
            try (WorldClient client = RemoteClient.connect(url)) {
                List<AtomicInteger> results = subscribe(client);
                game.pass(2 * InspectedGame.TICKS_PER_SECOND);
                InspectedGameProcess.Frames served = game.nextByCpuClock(trial.times(600));
                BenchmarkTrial.check(
                        results.stream().allMatch(count -> count.get() > 1), "a panel stood still: " + results);
                trial.report(
                        FLEKS_CLIENT,
                        Math.max(0, served.cost().percentile(99) - alone.cost().median()) / 1e6);
            }
        }
    }

    /** Follows the hierarchy, one entity, a table and the viewport, and counts the results of each. */
    private static List<AtomicInteger> subscribe(WorldClient client) {
        String first = HeadlessWindowDriver.await(client.call(new WorldChildren(null, 0, 1)))
                .rows()
                .get(0)
                .entity();
        Value.Struct position = Value.struct()
                .put("type", InspectedFleksWorld.Position.class.getCanonicalName())
                .put("x", "x")
                .put("y", "y")
                .build();
        return List.of(
                count(client, new WorldChildren(null, 0, PAGE_ROWS)),
                count(client, new WorldGet(first)),
                count(client, new WorldQuery("Health", 0, PAGE_ROWS, null)),
                count(
                        client,
                        EncodedCall.raw(
                                "viewport.frame",
                                Value.struct().put("position", position).build())));
    }

    private static AtomicInteger count(WorldClient client, RpcCall<?> request) {
        AtomicInteger results = new AtomicInteger();
        var unused = client.subscribe(
                request, result -> results.incrementAndGet(), error -> System.err.println(error.getMessage()));
        return results;
    }
}
