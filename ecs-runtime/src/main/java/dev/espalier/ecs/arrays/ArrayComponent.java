package dev.espalier.ecs.arrays;

import java.lang.reflect.Array;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Several values of one type as one component. Extend a subclass, such as {@code final class Scores extends IntArray
 * {}}; your class is the component type. It is saved and edited as the list {@code items}.
 *
 * <p>The array is exactly as long as its content, so a change of size copies it: fill a long one with {@link #resize}
 * or {@link #addAll}. Like any direct field write, a change is observed only inside {@code amend}.
 *
 * @param <A> the Java array that holds the values
 */
public abstract class ArrayComponent<A> {
    // A file may say null.
    private @Nullable A items;

    ArrayComponent() {
        items = allocate(0);
    }

    abstract A allocate(int length);

    /** The array itself, for a tight loop. It is this component's until the size changes or the editor writes it. */
    public final A array() {
        A held = items == null ? allocate(0) : items;
        items = held;
        return held;
    }

    public final int size() {
        return Array.getLength(array());
    }

    public final boolean isEmpty() {
        return size() == 0;
    }

    /** Truncates the array, or pads it with zeros, falses or nulls. */
    public final void resize(int size) {
        if (size < 0) {
            throw new IllegalArgumentException(getClass().getSimpleName() + " cannot have " + size + " items");
        }
        splice(Math.min(size, size()), Math.max(0, size() - size), Math.max(0, size - size()));
    }

    public final void clear() {
        resize(0);
    }

    /** Appends a copy of these values. */
    public final void addAll(A values) {
        int at = size();
        int count = Array.getLength(values);
        System.arraycopy(values, 0, splice(at, 0, count), at, count);
    }

    /** Removes one item; those after it move up. */
    public final void removeAt(int index) {
        splice(checked(index, size()), 1, 0);
    }

    /** The array, once the index is known to be in it. */
    final A holding(int index) {
        checked(index, size());
        return array();
    }

    /** The array, with a gap inserted at this index. */
    final A opened(int index) {
        return splice(checked(index, size() + 1), 0, 1);
    }

    private A splice(int at, int dropped, int gap) {
        A old = array();
        A next = allocate(size() - dropped + gap);
        System.arraycopy(old, 0, next, 0, at);
        System.arraycopy(old, at + dropped, next, at + gap, size() - at - dropped);
        items = next;
        return next;
    }

    private int checked(int index, int limit) {
        if (index < 0 || index >= limit) {
            throw new IndexOutOfBoundsException(getClass().getSimpleName() + " has " + size() + " items, so no index "
                    + index + "; add or resize first");
        }
        return index;
    }

    @Override
    public String toString() {
        return IntStream.range(0, size())
                .mapToObj(index -> String.valueOf(Array.get(array(), index)))
                .collect(Collectors.joining(", ", getClass().getSimpleName() + "[", "]"));
    }
}
