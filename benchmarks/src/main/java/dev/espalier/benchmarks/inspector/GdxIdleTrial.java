package dev.espalier.benchmarks.inspector;

import dev.espalier.benchmarks.harness.BenchmarkTrial;
import java.util.List;

/** Times a libGDX game with no ECS alone, and then with the agent and nobody connected. */
public final class GdxIdleTrial {
    private GdxIdleTrial() {}

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            try (InspectedGameProcess game =
                    new InspectedGameProcess(GdxIdleGame.class, List.of(Integer.toString(trial.size())))) {
                long[] alone = game.ask("burst", 0);
                game.loadAgent();
                long[] attached = game.ask("burst", 0);
                trial.report(InspectorGroup.GDX_IDLE, Math.max(0, attached[0] - alone[0]) / 1e3);
                trial.report(InspectorGroup.GDX_IDLE_BYTES, (double) attached[1]);
            }
        });
    }
}
