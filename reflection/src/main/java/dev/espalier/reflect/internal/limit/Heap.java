package dev.espalier.reflect.internal.limit;

/** Refuses what a few bytes of a file promise and this JVM could never hold, before other threads run out as well. */
public final class Heap {
    private Heap() {}

    /** Whether this many things of about this size are more than the whole heap. */
    public static boolean cannotHold(long count, int bytesEach) {
        return count > Runtime.getRuntime().maxMemory() / bytesEach;
    }

    /** Says so of a subject such as "the file". */
    public static String refusal(String subject) {
        return subject + " does not fit in memory; give Java more with -Xmx";
    }
}
