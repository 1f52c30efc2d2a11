package dev.espalier.benchmarks.picture;

import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.inspector.InspectedGameProcess;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrameCodec;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameFrame;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Times a {@link SpriteGame} alone, with the agent and nobody looking, and with a client that asks for frames. */
public final class PictureTrial {
    /** The medians of some frames, in nanoseconds and bytes. */
    private record Frames(long count, long drawing, long turn, long bytes) {
        static Frames of(long[] answer, int from) {
            return new Frames(answer[from], answer[from + 1], answer[from + 2], answer[from + 3]);
        }

        /** The time of the game's drawing alone, and of all that these frames add to it, in microseconds. */
        double over(Frames alone) {
            return (alone.drawing + turn - alone.turn) / 1e3;
        }
    }

    private record Phase(Frames plain, Frames captured) {}

    private PictureTrial() {}

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            try (InspectedGameProcess game =
                    new InspectedGameProcess(SpriteGame.class, List.of(Integer.toString(trial.size())))) {
                measureCapture(trial, game);
            }
        });
    }

    private static void measureCapture(BenchmarkTrial trial, InspectedGameProcess game)
            throws IOException, InterruptedException {
        Runnable idle = () -> LockSupport.parkNanos(3_000_000);
        int rounds = trial.times(1000);
        var unused = run(game, false, 3 * rounds, idle);
        Frames batched = run(game, false, rounds, idle).plain();
        Frames drawn = run(game, true, rounds, idle).plain();
        trial.report(PictureGroup.BATCHED, batched.drawing() / 1e3);
        trial.report(PictureGroup.DRAWN, drawn.drawing() / 1e3);

        try (WorldClient client = RemoteClient.connect(game.loadAgent())) {
            Frames attached = run(game, false, rounds, idle).plain();
            trial.report(PictureGroup.IDLE_BYTES, (double) Math.max(0, attached.bytes() - batched.bytes()));

            Runnable capture = () -> {
                client.call(new GameFrame(false)).join();
                idle.run();
            };
            unused = run(game, false, 3 * rounds, capture);
            Phase phase = run(game, false, rounds, capture);
            BenchmarkTrial.check(phase.captured().count() >= rounds - 1, "the game has not noticed each capture");
            trial.report(PictureGroup.CAPTURED, phase.captured().over(batched));
            trial.report(PictureGroup.SKIPPED, phase.plain().over(batched));
            trial.report(
                    PictureGroup.CAPTURED_DRAWN,
                    run(game, true, rounds / 4, capture).captured().over(drawn));

            byte[] data = client.call(new GameFrame(false)).join().data();
            long owned = DrawnFrameCodec.decode(data).owners().stream()
                    .filter(owner -> owner.entity() != 0)
                    .count();
            BenchmarkTrial.check(owned == trial.size(), "only " + owned + " sprites have an entity");
            trial.report(PictureGroup.FRAME_BYTES, data.length / (double) trial.size());
        }
    }

    private static Phase run(InspectedGameProcess game, boolean rasterising, int rounds, Runnable round) {
        var unused = game.ask("take", rasterising ? 1 : 0);
        for (int i = 0; i < rounds; i++) {
            round.run();
        }
        long[] answer = game.ask("take", 0);
        return new Phase(Frames.of(answer, 0), Frames.of(answer, 4));
    }
}
