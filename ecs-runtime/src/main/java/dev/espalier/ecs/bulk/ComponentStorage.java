package dev.espalier.ecs.bulk;

/**
 * Custom storage for one type's components, for {@link Storage#useCustom}. The world remembers which entities have one,
 * so {@link #get} and {@link #clear} are called only for an index that was set.
 */
public interface ComponentStorage<T> {
    /** The component at an {@linkplain dev.espalier.ecs.Entity#index() entity's index}. */
    T get(int index);

    void set(int index, T component);

    void clear(int index);

    /** An estimate of the memory in use, for the editor's list of pools. */
    default long bytes() {
        return 0;
    }
}
