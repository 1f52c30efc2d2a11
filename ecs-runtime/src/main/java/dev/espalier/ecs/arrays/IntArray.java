package dev.espalier.ecs.arrays;

/** An {@link ArrayComponent} of unboxed {@code int} values. */
public abstract class IntArray extends ArrayComponent<int[]> {
    protected IntArray() {}

    @Override
    final int[] allocate(int length) {
        return new int[length];
    }

    public final int get(int index) {
        return holding(index)[index];
    }

    public final void set(int index, int value) {
        holding(index)[index] = value;
    }

    public final void add(int value) {
        insert(size(), value);
    }

    public final void insert(int index, int value) {
        opened(index)[index] = value;
    }
}
