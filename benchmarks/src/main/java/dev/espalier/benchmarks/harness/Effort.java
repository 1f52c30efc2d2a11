package dev.espalier.benchmarks.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How long JMH runs each timed probe, and with which JVM flags. An iteration holds at least one call. */
public record Effort(int forks, Duration warmup, int iterations, Duration each, List<String> jvmFlags) {
    /** The default collector on a heap of a fixed size, such as {@code 2g}, that takes no page fault while timed. */
    public static List<String> steadyHeap(String size) {
        List<String> flags =
                new ArrayList<>(List.of("-Xms" + size, "-Xmx" + size, "-XX:+UseG1GC", "-XX:+AlwaysPreTouch"));
        if (System.getProperty("os.name").equals("Linux")) {
            flags.add("-XX:+UseTransparentHugePages");
        }
        return flags;
    }
}
