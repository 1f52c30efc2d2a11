package dev.espalier.reflect.internal.io;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;

/** Measures the heap, so that a size which a file declares can be refused before it exhausts the JVM's memory. */
public final class HeapSpace {
    private HeapSpace() {}

    /** Whether this many things of about this size are more than the whole heap. A {@link HeapBudget} refuses sooner. */
    public static boolean cannotHold(long count, int bytesEach) {
        HeapBudget.require(Math.min(count, Long.MAX_VALUE / 4 / bytesEach) * bytesEach);
        return count > Runtime.getRuntime().maxMemory() / bytesEach;
    }

    /**
     * About how many bytes could still be allocated. It forces no collection, which would stop the game: what has been
     * allocated since the last one counts as free where the collector can tell it apart, since nearly all of it is garbage.
     */
    public static long free() {
        long certain = unallocated();
        try {
            return Math.max(certain, Runtime.getRuntime().maxMemory() - Pools.surviving());
        } catch (LinkageError | RuntimeException withoutManagement) {
            return certain;
        }
    }

    /** Whether {@link #free} is at least this much. It is faster when plenty is free. */
    public static boolean hasFree(long bytes) {
        return unallocated() >= bytes || free() >= bytes;
    }

    /** The bytes that this thread has allocated so far, garbage included, or -1 if the JVM does not tell. */
    static long allocatedByThread() {
        try {
            return Threads.BEAN.getCurrentThreadAllocatedBytes();
        } catch (LinkageError | RuntimeException withoutManagement) {
            return -1;
        }
    }

    private static final class Threads {
        static final ThreadMXBean BEAN = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    }

    private static long unallocated() {
        Runtime jvm = Runtime.getRuntime();
        return jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory();
    }

    /** A class of its own, since a runtime image may lack {@code java.management}. */
    private static final class Pools {
        private static final List<MemoryPoolMXBean> HEAP = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .toList();

        static long surviving() {
            long bytes = 0;
            for (MemoryPoolMXBean pool : HEAP) {
                // Only the pools of new objects have no threshold, and a heap of one pool has those too.
                boolean young = !pool.isUsageThresholdSupported() || HEAP.size() == 1;
                MemoryUsage collected = young ? pool.getCollectionUsage() : null;
                boolean known = collected != null && (collected.getUsed() > 0 || HEAP.size() > 1);
                bytes += (collected != null && known ? collected : pool.getUsage()).getUsed();
            }
            return bytes;
        }
    }

    /** The out-of-memory message for a subject such as "the file". */
    public static String refusal(String subject) {
        return subject + " does not fit in memory; give Java more with -Xmx";
    }
}
