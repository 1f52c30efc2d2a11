package dev.espalier.editor.fuzz;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Prints what ten times the input costs each reader, in processor time and in allocation. It asserts nothing. */
public final class Growth {
    private static final com.sun.management.ThreadMXBean THREADS =
            (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int ROUNDS = 5;

    private record Cost(double millis, double megabytes) {}

    private Growth() {}

    /** Takes a pattern for the names of the shapes to measure; without one, all are. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("growth");
        System.out.println(
                "| Input | n | ms at n | MB at n | Time at 10n | Allocation at 10n |\n|---|---|---|---|---|---|");
        for (Shapes.Shape shape : Shapes.all()) {
            if (args.length == 0
                    || Pattern.compile(args[0]).matcher(shape.name()).find()) {
                // The large one comes first, so that the small one is not measured in cold code.
                Cost large = cost(shape, 10 * shape.size(), folder);
                Cost small = cost(shape, shape.size(), folder);
                System.out.printf(
                        Locale.ROOT,
                        "| %s | %,d | %.1f | %.1f | %.1f× | %.1f× |%n",
                        shape.name(),
                        shape.size(),
                        small.millis,
                        small.megabytes,
                        large.millis / small.millis,
                        large.megabytes / small.megabytes);
            }
        }
        Files.delete(folder);
    }

    /** The least of a few rounds, or of fewer if they are slow. */
    private static Cost cost(Shapes.Shape shape, int size, Path folder) throws IOException {
        Sample sample = shape.input().apply(size);
        Path file = sample.writeTo(folder);
        long nanos = Long.MAX_VALUE;
        long bytes = Long.MAX_VALUE;
        long end = THREADS.getCurrentThreadCpuTime() + TimeUnit.SECONDS.toNanos(3);
        for (int round = 0; round < ROUNDS && THREADS.getCurrentThreadCpuTime() < end; round++) {
            long time = THREADS.getCurrentThreadCpuTime();
            long allocated = THREADS.getCurrentThreadAllocatedBytes();
            shape.reader().accept(file);
            nanos = Math.min(nanos, THREADS.getCurrentThreadCpuTime() - time);
            bytes = Math.min(bytes, THREADS.getCurrentThreadAllocatedBytes() - allocated);
        }
        sample.deleteFrom(folder);
        return new Cost(nanos / 1e6, bytes / 1e6);
    }
}
