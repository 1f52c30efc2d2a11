package dev.espalier.benchmarks.inspector;

import static dev.espalier.benchmarks.inspector.InspectorGroup.ALONE;
import static dev.espalier.benchmarks.inspector.InspectorGroup.BREAKPOINT;
import static dev.espalier.benchmarks.inspector.InspectorGroup.IDLE;
import static dev.espalier.benchmarks.inspector.InspectorGroup.IDLE_BYTES;
import static dev.espalier.benchmarks.inspector.InspectorGroup.MINUTE;
import static dev.espalier.benchmarks.inspector.InspectorGroup.PACK;
import static dev.espalier.benchmarks.inspector.InspectorGroup.RANDOM_MINUTE;
import static dev.espalier.benchmarks.inspector.InspectorGroup.RECORDING;

import dev.espalier.benchmarks.harness.BenchmarkSamples;
import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Times one game alone, then with the agent, then with the editor, and then with each of the debugger's tools. */
public final class InspectorTrial {
    private static final int MINUTE_TICKS = 60 * InspectedGame.TICKS_PER_SECOND;

    private final BenchmarkTrial trial;
    private final InspectedGameProcess game;
    private final InspectedGameProcess.Frames alone;

    private InspectorTrial(BenchmarkTrial trial, InspectedGameProcess game) {
        this.trial = trial;
        this.game = game;
        game.warm();
        alone = game.next(trial.times(120));
    }

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            try (InspectedGameProcess game = new InspectedGameProcess(trial.size(), "espalier")) {
                new InspectorTrial(trial, game).run();
            }
        });
    }

    private void run() throws IOException, InterruptedException {
        trial.report(ALONE, alone.whole().median() / 1e6);
        String url = game.loadAgent();
        if (trial.wants(IDLE, IDLE_BYTES)) {
            trial.report(IDLE_BYTES, reportAddedTime(IDLE).allocated().max());
        }
        if (AttachedEditorDriver.isWanted(trial)) {
            AttachedEditorDriver.measure(trial, game, url);
        }
        try (WorldClient client = RemoteClient.connect(url)) {
            if (trial.wants(BREAKPOINT)) {
                breakpoint(client);
            }
            if (trial.wants(PACK)) {
                pack(client);
            }
            if (trial.wants(MINUTE)) {
                record(client, MINUTE);
            }
            if (trial.wants(RECORDING, RANDOM_MINUTE)) {
                game.setWandering(true);
                record(client, RANDOM_MINUTE);
            }
        }
    }

    private InspectedGameProcess.Frames reportAddedTime(String task) {
        game.warm();
        InspectedGameProcess.Frames frames = game.next(trial.times(120));
        trial.report(task, Math.max(0, frames.cost().median() - alone.cost().median()) / 1e3);
        return frames;
    }

    private void breakpoint(WorldClient client) {
        String entity = HeadlessWindowDriver.await(client.call(new WorldChildren(null, trial.size() / 2, 1)))
                .rows()
                .get(0)
                .entity();
        call(
                client,
                "debug.break",
                Value.struct()
                        .put("expr", "changed(Health.hp), entity == " + entity)
                        .put("stop", "never"));
        reportAddedTime(BREAKPOINT);
        HeadlessWindowDriver.await(
                client.call(new WorldPatch(List.of(Edit.set(entity, "Health", FieldPath.parse("hp"), Value.of(-3))))));
        game.pass(2);
        BenchmarkTrial.check(
                call(client, "debug.hits", Value.struct()).asList().size() == 1, "the breakpoint did not hit once");
        call(client, "debug.clear", Value.struct());
    }

    private void pack(WorldClient client) {
        List<Long> stalls = new ArrayList<>();
        for (int round = -2; round < trial.times(5); round++) {
            int start = game.now();
            int packed = HeadlessWindowDriver.await(client.call(new WorldPack("pack", null, false, null)))
                    .entities();
            BenchmarkTrial.check(packed == trial.size(), "the pack has " + packed + " entities");
            game.pass(2);
            if (round >= 0) {
                stalls.add((long) game.since(start).cost().max());
            }
        }
        trial.report(PACK, BenchmarkSamples.of(stalls).median() / 1e6);
    }

    private void record(WorldClient client, String task) {
        call(client, "rewind.start", Value.struct());
        int start = game.now();
        Value.Struct state;
        do {
            game.hurry(20);
            // This waits for the packing thread, which a loop without pauses would outrun.
            state = call(client, "rewind.state", Value.struct()).asStruct();
        } while (game.now() - start < MINUTE_TICKS);
        trial.report(task, state.get("bytes").asDouble() / state.get("ticks").asDouble() * MINUTE_TICKS / 1e6);
        int more = task.equals(RANDOM_MINUTE) ? trial.times(300) : 2;
        InspectedGameProcess.Frames frames = game.next(more);
        if (task.equals(RANDOM_MINUTE)) {
            trial.report(RECORDING, frames.cost().percentile(99) / 1e6);
        }
        Value.Struct after = call(client, "rewind.state", Value.struct()).asStruct();
        BenchmarkTrial.check(
                after.get("recording").asBoolean()
                        && after.get("skipped").asLong() == 0
                        && after.get("last").asLong() >= state.get("last").asLong() + more - 1,
                "ticks went unrecorded: " + after);
        call(client, "rewind.stop", Value.struct().put("discard", true));
    }

    private static Value call(WorldClient client, String method, Value.Struct.Builder params) {
        return HeadlessWindowDriver.await(client.call(EncodedCall.raw(method, params.build())));
    }
}
