package dev.espalier.ecs.internal.inspect.debug;

/** A ring buffer of the latest numbers of a series. */
final class SampleRingBuffer {
    private final double[] ring;
    private long count;

    SampleRingBuffer(int capacity) {
        ring = new double[capacity];
    }

    void add(double sample) {
        ring[(int) (count++ % ring.length)] = sample;
    }

    /** A copy, oldest first. */
    double[] toArray() {
        double[] copy = new double[(int) Math.min(count, ring.length)];
        for (int i = 0; i < copy.length; i++) {
            copy[i] = ring[(int) ((count - copy.length + i) % ring.length)];
        }
        return copy;
    }
}
