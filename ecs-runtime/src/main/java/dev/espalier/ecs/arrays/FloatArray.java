package dev.espalier.ecs.arrays;

/** An {@link ArrayComponent} of unboxed {@code float} values. */
public abstract class FloatArray extends ArrayComponent<float[]> {
    protected FloatArray() {}

    @Override
    final float[] allocate(int length) {
        return new float[length];
    }

    public final float get(int index) {
        return holding(index)[index];
    }

    public final void set(int index, float value) {
        holding(index)[index] = value;
    }

    public final void add(float value) {
        insert(size(), value);
    }

    public final void insert(int index, float value) {
        opened(index)[index] = value;
    }
}
