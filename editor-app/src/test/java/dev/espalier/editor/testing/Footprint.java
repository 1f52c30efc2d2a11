package dev.espalier.editor.testing;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.Set;

/** What a JVM holds on to: the heap that survives a collection, and its threads. */
public record Footprint(long kilobytes, int threads) {
    private static final Set<String> POOLED = Set.of("espalier-server", "espalier-client", "espalier-recorder");

    public static Footprint now() {
        collectEverything();
        // The present usage would include the whole allocation buffer of each thread that has run since.
        long bytes = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
        return new Footprint(bytes >> 10, ManagementFactory.getThreadMXBean().getThreadCount());
    }

    /**
     * JavaFX holds the picture of each closed scroll pane softly, and a plain collection leaves some garbage in place.
     * Asking for more than the heap holds clears both.
     */
    private static void collectEverything() {
        System.gc();
        long longs = Runtime.getRuntime().maxMemory() / Long.BYTES + 1;
        try {
            if (longs < Integer.MAX_VALUE - 8) {
                throw new AssertionError("the heap had room for " + new long[(int) longs].length + " longs");
            }
        } catch (OutOfMemoryError expected) {
            // It is thrown only once everything that can be freed has been.
        }
    }

    /** The threads that serve or make calls, which end a little after their last one. */
    public static long pooledThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> POOLED.contains(thread.getName()))
                .count();
    }

    public static Footprint parse(String text) {
        String[] words = text.split(" ", -1);
        return new Footprint(Long.parseLong(words[0]), Integer.parseInt(words[2]));
    }

    @Override
    public String toString() {
        return kilobytes + " KB, " + threads + " threads";
    }
}
