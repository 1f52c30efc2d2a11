package dev.espalier.reflect.value;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A {@link Value.Struct} as a map, which cannot be changed. */
final class StructFields extends AbstractMap<String, Value> {
    private final StructKeys keys;
    private final Value[] values;

    StructFields(StructKeys keys, Value[] values) {
        this.keys = keys;
        this.values = values;
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public @Nullable Value get(@Nullable Object key) {
        int position = key == null ? -1 : keys.indexOf(key);
        return position < 0 ? null : values[position];
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super Value> action) {
        for (int i = 0; i < values.length; i++) {
            action.accept(keys.names[i], values[i]);
        }
    }

    @Override
    public Collection<Value> values() {
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    @Override
    public Set<String> keySet() {
        return new OrderedView<>(values.length, i -> keys.names[i], this::containsKey);
    }

    @Override
    public Set<Map.Entry<String, Value>> entrySet() {
        return new OrderedView<>(
                values.length,
                i -> Map.entry(keys.names[i], values[i]),
                other -> other instanceof Map.Entry<?, ?> entry
                        && containsKey(entry.getKey())
                        && Objects.equals(get(entry.getKey()), entry.getValue()));
    }

    private static final class OrderedView<T> extends AbstractSet<T> {
        private final int size;
        private final IntFunction<T> item;
        private final Predicate<@Nullable Object> contains;

        OrderedView(int size, IntFunction<T> item, Predicate<@Nullable Object> contains) {
            this.size = size;
            this.item = item;
            this.contains = contains;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public boolean contains(@Nullable Object other) {
            return contains.test(other);
        }

        @Override
        public Spliterator<T> spliterator() {
            return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.DISTINCT);
        }

        @Override
        public Iterator<T> iterator() {
            return new Iterator<>() {
                private int next;

                @Override
                public boolean hasNext() {
                    return next < size;
                }

                @Override
                public T next() {
                    if (next == size) {
                        throw new NoSuchElementException();
                    }
                    return item.apply(next++);
                }
            };
        }
    }
}
