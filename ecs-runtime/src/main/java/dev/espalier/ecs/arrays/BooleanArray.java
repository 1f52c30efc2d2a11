package dev.espalier.ecs.arrays;

/** An {@link ArrayComponent} of unboxed {@code boolean} values. */
public abstract class BooleanArray extends ArrayComponent<boolean[]> {
    protected BooleanArray() {}

    @Override
    final boolean[] allocate(int length) {
        return new boolean[length];
    }

    public final boolean get(int index) {
        return holding(index)[index];
    }

    public final void set(int index, boolean value) {
        holding(index)[index] = value;
    }

    public final void add(boolean value) {
        insert(size(), value);
    }

    public final void insert(int index, boolean value) {
        opened(index)[index] = value;
    }
}
