package dev.espalier.ecs.arrays;

/** An {@link ArrayComponent} of unboxed {@code long} values. */
public abstract class LongArray extends ArrayComponent<long[]> {
    protected LongArray() {}

    @Override
    final long[] allocate(int length) {
        return new long[length];
    }

    public final long get(int index) {
        return holding(index)[index];
    }

    public final void set(int index, long value) {
        holding(index)[index] = value;
    }

    public final void add(long value) {
        insert(size(), value);
    }

    public final void insert(int index, long value) {
        opened(index)[index] = value;
    }
}
