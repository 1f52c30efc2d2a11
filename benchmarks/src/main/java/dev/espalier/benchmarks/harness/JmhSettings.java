package dev.espalier.benchmarks.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How long JMH runs each timed probe, and with which JVM flags. An iteration holds at least one call. */
public record JmhSettings(int forks, Duration warmup, int iterations, Duration each, List<String> jvmFlags) {
    /** For a group with no timed probe. */
    public static JmhSettings ofFlags(List<String> jvmFlags) {
        return new JmhSettings(1, Duration.ZERO, 1, Duration.ZERO, jvmFlags);
    }

    /**
     * The default collector on a heap of a fixed size that takes no page fault while timed. The young generation is
     * large, because a collection during the set-up scatters a world's objects, and would penalise allocation.
     */
    public static List<String> steadyHeap(int gigabytes) {
        List<String> flags = new ArrayList<>(List.of(
                "-Xms" + gigabytes + "g",
                "-Xmx" + gigabytes + "g",
                "-Xmn" + gigabytes * 384 + "m",
                "-XX:+UseG1GC",
                "-XX:+AlwaysPreTouch"));
        if (System.getProperty("os.name").equals("Linux")) {
            flags.add("-XX:+UseTransparentHugePages");
        }
        return flags;
    }
}
