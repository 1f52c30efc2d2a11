package dev.espalier.benchmarks.render;

import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.editor.scene.importing.ImageSize;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** Runs both commands on one map, each from its start to its exit. */
public final class RenderTrial {
    private static final String LAUNCHER = "editor-app/target/app/bin/espalier";
    private static final int TILE = 16;
    private static final int COLUMNS = 8;

    /** The share of each layer's cells that have a tile. */
    private static final double[] FILLED = {1, 0.5, 0.25, 0.1};

    private RenderTrial() {}

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            Path folder = Path.of(Objects.requireNonNull(System.getenv("ESPALIER_HOME")));
            int cells = (int) Math.sqrt(trial.size());
            Path out = folder.resolve("out.png");
            for (int shades : RenderGroup.SHADES) {
                String map = writeMap(folder, cells, shades).toString();
                time(
                        trial,
                        RenderGroup.task(RenderGroup.OURS, shades),
                        out,
                        cells * TILE,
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
                        cells * TILE,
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

    private static Path writeMap(Path folder, int cells, int shades) throws IOException {
        Random random = new Random(1);
        writeSheet(folder.resolve("sheet.png"), shades, random);
        int half = COLUMNS * COLUMNS / 2;
        StringBuilder map = new StringBuilder("""
                <map version="1.8" orientation="orthogonal" width="%1$d" height="%1$d" tilewidth="%2$d" tileheight="%2$d">
                <tileset firstgid="1" name="sheet" tilewidth="%2$d" tileheight="%2$d">
                <image source="sheet.png" width="%3$d" height="%3$d"/></tileset>
                """.formatted(cells, TILE, COLUMNS * TILE));
        for (double filled : FILLED) {
            int first = filled == 1 ? 1 : 1 + half;
            map.append("<layer width=\"%1$d\" height=\"%1$d\"><data encoding=\"csv\">".formatted(cells))
                    .append(IntStream.range(0, cells * cells)
                            .mapToObj(i ->
                                    Integer.toString(random.nextDouble() < filled ? first + random.nextInt(half) : 0))
                            .collect(Collectors.joining(",")))
                    .append("</data></layer>\n");
        }
        return Files.writeString(folder.resolve("map.tmx"), map.append("</map>"));
    }

    /** Solid tiles for the ground, and below them discs for the other layers. */
    private static void writeSheet(Path file, int shades, Random random) throws IOException {
        BufferedImage image = new BufferedImage(COLUMNS * TILE, COLUMNS * TILE, BufferedImage.TYPE_INT_ARGB);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                boolean clear = y >= image.getHeight() / 2
                        && Math.hypot(x % TILE - TILE / 2.0, y % TILE - TILE / 2.0) > TILE / 3.0;
                image.setRGB(
                        x,
                        y,
                        clear
                                ? 0
                                : (0xff000000
                                        | ((x / TILE) << 21)
                                        | ((y / TILE) << 13)
                                        | (random.nextInt(shades) << 5)));
            }
        }
        ImageIO.write(image, "png", file.toFile());
    }
}
