package dev.espalier.ecs.arrays;

/** An {@link ArrayComponent} of unboxed {@code short} values. */
public abstract class ShortArray extends ArrayComponent<short[]> {
    protected ShortArray() {}

    @Override
    final short[] allocate(int length) {
        return new short[length];
    }

    public final short get(int index) {
        return holding(index)[index];
    }

    public final void set(int index, short value) {
        holding(index)[index] = value;
    }

    public final void add(short value) {
        insert(size(), value);
    }

    public final void insert(int index, short value) {
        opened(index)[index] = value;
    }
}
