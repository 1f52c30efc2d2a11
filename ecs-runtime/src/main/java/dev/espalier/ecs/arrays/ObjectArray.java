package dev.espalier.ecs.arrays;

import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Iterator;

/** An {@link ArrayComponent} of objects, whose class a subclass names: {@code class Route extends ObjectArray<Entity>}. */
public abstract class ObjectArray<T> extends ArrayComponent<T[]> implements Iterable<T> {
    private static final ClassValue<Class<?>> ITEM_TYPES = new ClassValue<>() {
        @Override
        protected Class<?> computeValue(Class<?> type) {
            if (type.getSuperclass() != ObjectArray.class) {
                return get(type.getSuperclass());
            }
            Type item = type.getGenericSuperclass() instanceof ParameterizedType parent
                    ? parent.getActualTypeArguments()[0]
                    : null;
            if ((item instanceof ParameterizedType generic ? generic.getRawType() : item) instanceof Class<?> known) {
                return known;
            }
            throw new IllegalStateException(
                    type.getName() + " must name the class of its items, as in extends ObjectArray<Waypoint>");
        }
    };

    protected ObjectArray() {}

    @Override
    @SuppressWarnings("unchecked") // The class is the one that the subclass gave for T.
    final T[] allocate(int length) {
        return (T[]) Array.newInstance(ITEM_TYPES.get(getClass()), length);
    }

    public final T get(int index) {
        return holding(index)[index];
    }

    public final void set(int index, T value) {
        holding(index)[index] = value;
    }

    public final void add(T value) {
        insert(size(), value);
    }

    /** Puts a value at an index; those from there on move down. */
    public final void insert(int index, T value) {
        opened(index)[index] = value;
    }

    /** The first index of an equal value, or -1. */
    public final int indexOf(T value) {
        return Arrays.asList(array()).indexOf(value);
    }

    @Override
    public final Iterator<T> iterator() {
        return Arrays.asList(array()).iterator();
    }
}
