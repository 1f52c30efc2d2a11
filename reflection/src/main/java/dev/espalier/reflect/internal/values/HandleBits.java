package dev.espalier.reflect.internal.values;

/** The bit layout of an entity handle: generation high, index low, and {@code 12v3} as text. 0 is no entity. */
public final class HandleBits {
    public static final long NONE = 0;

    private static final long DEAD_SLOTS = 1 << 30;

    private HandleBits() {}

    public static long of(int index, int generation) {
        return (long) generation << 32 | Integer.toUnsignedLong(index);
    }

    /** A handle that encodes this one but is alive in no world, since its index is above the maximum. */
    public static long dead(long handle) {
        return handle | DEAD_SLOTS;
    }

    /** The handle that one from {@link #dead} stands for. */
    public static long original(long handle) {
        return handle & ~DEAD_SLOTS;
    }

    public static int index(long handle) {
        return (int) handle;
    }

    public static int generation(long handle) {
        return (int) (handle >>> 32);
    }

    public static String text(long handle) {
        return Integer.toUnsignedLong(index(handle)) + "v" + Integer.toUnsignedLong(generation(handle));
    }

    /** The handle with this text, or {@link #NONE} if the text is not one. */
    public static long parse(String text) {
        int v = text.indexOf('v');
        if (v < 1 || text.indexOf('+') >= 0) {
            return NONE;
        }
        try {
            return of(
                    Integer.parseUnsignedInt(text, 0, v, 10), Integer.parseUnsignedInt(text, v + 1, text.length(), 10));
        } catch (NumberFormatException e) {
            return NONE;
        }
    }
}
