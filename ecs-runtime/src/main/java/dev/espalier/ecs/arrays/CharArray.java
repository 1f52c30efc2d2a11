package dev.espalier.ecs.arrays;

/** An {@link ArrayComponent} of unboxed {@code char} values. */
public abstract class CharArray extends ArrayComponent<char[]> {
    protected CharArray() {}

    @Override
    final char[] allocate(int length) {
        return new char[length];
    }

    public final char get(int index) {
        return holding(index)[index];
    }

    public final void set(int index, char value) {
        holding(index)[index] = value;
    }

    public final void add(char value) {
        insert(size(), value);
    }

    public final void insert(int index, char value) {
        opened(index)[index] = value;
    }
}
