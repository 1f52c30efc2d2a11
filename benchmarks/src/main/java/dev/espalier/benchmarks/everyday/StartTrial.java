package dev.espalier.benchmarks.everyday;

import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Times the packaged {@code espalier validate} on a small scene, and a JVM that does nothing. */
public final class StartTrial {
    static final String VALIDATE = "validate";
    static final String EMPTY = "an empty JVM";

    private StartTrial() {}

    /** The program that does nothing. */
    public static final class Empty {
        private Empty() {}

        public static void main(String[] args) {}
    }

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            World world = new World();
            world.createAll(
                    trial.size(), number -> List.of(OrdinaryGame.componentsOf(number % OrdinaryGame.KINDS.size())));
            Path scene = Path.of(System.getenv("ESPALIER_HOME"), "level.scene.json");
            Archives.pack(world, scene);
            ProcessBuilder command =
                    new ProcessBuilder("sh", "editor-app/target/app/bin/espalier", VALIDATE, scene.toString());
            trial.report(VALIDATE, medianMillis(trial, command));
            trial.report(EMPTY, medianMillis(trial, BenchmarkTrial.java(List.of(), Empty.class, List.of())));
        });
    }

    private static double medianMillis(BenchmarkTrial trial, ProcessBuilder command)
            throws IOException, InterruptedException {
        double[] millis = new double[trial.times(9)];
        for (int i = 0; i < millis.length; i++) {
            long start = System.nanoTime();
            int code = command.redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .waitFor();
            millis[i] = (System.nanoTime() - start) / 1e6;
            BenchmarkTrial.check(code == 0, command.command() + " failed");
        }
        Arrays.sort(millis);
        return millis[millis.length / 2];
    }
}
