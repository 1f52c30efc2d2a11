package dev.espalier.benchmarks.render;

import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.editor.scene.importing.ImageSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Runs both commands on one map, each from its start to its exit. */
public final class RenderTrial {
    private static final String LAUNCHER = "editor-app/target/app/bin/espalier";

    private RenderTrial() {}

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            Path folder = Path.of(Objects.requireNonNull(System.getenv("ESPALIER_HOME")));
            int cells = (int) Math.sqrt(trial.size());
            Path out = folder.resolve("out.png");
            for (int shades : RenderGroup.SHADES) {
                String map = BenchmarkMap.write(folder, cells, shades, false).toString();
                time(
                        trial,
                        RenderGroup.task(RenderGroup.OURS, shades),
                        out,
                        cells * BenchmarkMap.TILE,
                        "sh",
                        LAUNCHER,
                        "render",
                        map,
                        "-o",
                        out.toString());
                time(
                        trial,
                        RenderGroup.task(RenderGroup.PEER, shades),
                        out,
                        cells * BenchmarkMap.TILE,
                        RenderGroup.PEER,
                        map,
                        out.toString());
            }
        });
    }

    private static void time(BenchmarkTrial trial, String task, Path out, int pixels, String... command)
            throws IOException, InterruptedException {
        if (!trial.wants(task)) {
            return;
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("QT_QPA_PLATFORM", "offscreen");
        long least = Long.MAX_VALUE;
        for (int run = 0; run < trial.times(2); run++) {
            long start = System.nanoTime();
            Process process = builder.start();
            Duration used = Duration.ZERO;
            // A process that has ended no longer tells its processor time.
            while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
                used = process.info().totalCpuDuration().orElse(used);
            }
            least = Math.min(least, BenchmarkTrial.CPU_CLOCK ? used.toNanos() : System.nanoTime() - start);
            BenchmarkTrial.check(
                    process.exitValue() == 0 && ImageSize.of(out).equals(Optional.of(new ImageSize(pixels, pixels))),
                    task + " did not draw the map");
            Files.delete(out);
        }
        trial.report(task, least / 1e6);
    }
}
