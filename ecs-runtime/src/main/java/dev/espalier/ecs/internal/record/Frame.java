package dev.espalier.ecs.internal.record;

/**
 * One recorded tick.
 *
 * @param key whether it can be read without the frames before it
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
record Frame(long tick, boolean key, byte[] bytes) {
    /** This record, its array's header and its place in a list. */
    private static final int OVERHEAD = 64;

    /** The memory that it takes, which is more than its room in a file. */
    long weight() {
        return (long) bytes.length + OVERHEAD;
    }
}
