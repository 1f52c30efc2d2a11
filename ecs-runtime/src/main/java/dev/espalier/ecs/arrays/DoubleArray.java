package dev.espalier.ecs.arrays;

/** An {@link ArrayComponent} of unboxed {@code double} values. */
public abstract class DoubleArray extends ArrayComponent<double[]> {
    protected DoubleArray() {}

    @Override
    final double[] allocate(int length) {
        return new double[length];
    }

    public final double get(int index) {
        return holding(index)[index];
    }

    public final void set(int index, double value) {
        holding(index)[index] = value;
    }

    public final void add(double value) {
        insert(size(), value);
    }

    public final void insert(int index, double value) {
        opened(index)[index] = value;
    }
}
