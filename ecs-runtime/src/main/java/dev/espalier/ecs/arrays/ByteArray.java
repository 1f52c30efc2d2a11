package dev.espalier.ecs.arrays;

/** An {@link ArrayComponent} of unboxed {@code byte} values. */
public abstract class ByteArray extends ArrayComponent<byte[]> {
    protected ByteArray() {}

    @Override
    final byte[] allocate(int length) {
        return new byte[length];
    }

    public final byte get(int index) {
        return holding(index)[index];
    }

    public final void set(int index, byte value) {
        holding(index)[index] = value;
    }

    public final void add(byte value) {
        insert(size(), value);
    }

    public final void insert(int index, byte value) {
        opened(index)[index] = value;
    }
}
