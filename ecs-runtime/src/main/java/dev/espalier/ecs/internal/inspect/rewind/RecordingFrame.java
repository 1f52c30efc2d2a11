package dev.espalier.ecs.internal.inspect.rewind;

/**
 * One recorded tick.
 *
 * @param key whether it can be read without the frames before it
 * @param version the oldest version of the file whose readers understand it
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
record RecordingFrame(long tick, boolean key, int version, byte[] bytes) {
    /** This record, its array's header and its place in a list. */
    private static final int OVERHEAD = 64;

    /** Its size in memory, which is more than its size in a file. */
    long heapBytes() {
        return (long) bytes.length + OVERHEAD;
    }
}
