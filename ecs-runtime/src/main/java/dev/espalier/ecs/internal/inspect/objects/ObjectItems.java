package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.internal.inspect.objects.GameClasses.Author;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.LibraryContainer;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Map.Entry;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The items of an array, a collection or a map. They are read without running the game's code, so nothing is hashed or
 * compared, and only classes whose iteration is known to be the JDK's or libGDX's own are opened.
 *
 * @param entries gives the items from an offset, each as a key and a value. A list's keys are null, as are a set's values.
 * @param writer writes a list's item by its index, or a map's value by its key; null if the items cannot be written
 */
record ObjectItems(
        Shape shape,
        int size,
        IntFunction<Iterator<? extends Entry<?, ?>>> entries,
        @Nullable ItemWriter writer) {
    enum Shape {
        LIST,
        SET,
        MAP
    }

    /** Makes the accessor of one item. It must not hold the collection. */
    interface ItemWriter {
        PartAccessor of(int index, @Nullable Object key);
    }

    private static final Pattern PLAIN = Pattern.compile(
            "java\\.util\\.(ArrayList|LinkedList|ArrayDeque|Vector|Stack"
                    + "|PriorityQueue|(Linked|Identity|Weak)?Hash(Set|Map)|Hashtable|Tree(Set|Map)|EnumMap|(Regular|Jumbo)EnumSet"
                    + "|Arrays\\$ArrayList|ImmutableCollections\\$(List|Set|Map)\\w+|Collections\\$(Empty|Singleton)(List|Set|Map)"
                    + "|concurrent\\.(CopyOnWriteArray(List|Set)|Concurrent(Hash|SkipList)Map|ConcurrentHashMap\\$KeySetView))");

    private static final Pattern WRAPPER =
            Pattern.compile("java\\.util\\.Collections\\$(Unmodifiable|Synchronized)\\w*(Collection|List|Set|Map)");

    private static final Set<String> READING =
            Set.of("size", "get", "iterator", "listIterator", "entrySet", "isEmpty", "keySet", "navigableKeySet");

    /** Whether a class is a plain collection of the JDK, or extends one and overrides nothing that reads it. */
    private static final ClassValue<Boolean> READABLE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            if (GameClasses.authorOf(type) == Author.JDK) {
                return PLAIN.matcher(type.getName()).matches();
            }
            try {
                return get(type.getSuperclass())
                        && Arrays.stream(type.getDeclaredMethods())
                                .noneMatch(method -> READING.contains(method.getName()));
            } catch (LinkageError absentClass) {
                return false;
            }
        }
    };

    /** Null for an object that has no items, or whose items only its own code could give. */
    static @Nullable ObjectItems of(Object object, GameClasses classes) {
        if (object.getClass().isArray()) {
            return indexed(
                    Array.getLength(object),
                    index -> Array.get(object, index),
                    (index, key) -> new PartAccessor(
                            array -> Array.get(array, index), (array, item) -> Array.set(array, index, item)));
        }
        if (object instanceof Value.Items list) {
            return indexed(list.items().size(), list.items()::get, null);
        }
        if (object instanceof Value.Struct struct) {
            return new ObjectItems(
                    Shape.MAP,
                    struct.size(),
                    from -> skip(struct.fields().entrySet().iterator(), from),
                    null);
        }
        if (object instanceof Collection<?> || object instanceof Map<?, ?>) {
            Object inner = unwrapped(object, classes);
            if (inner != null && READABLE.get(inner.getClass())) {
                return ofJdk(inner);
            }
        }
        Class<?> base = LibraryContainer.libraryClassOf(object.getClass());
        LibraryContainer library = base == null ? null : LibraryContainer.of(base);
        return library == null ? null : ofLibrary(library, object);
    }

    /** A wrapper may hold a collection of the game's own making. Null if what it holds cannot be seen. */
    private static @Nullable Object unwrapped(Object object, GameClasses classes) {
        if (!WRAPPER.matcher(object.getClass().getName()).matches()) {
            return object;
        }
        Field held = ReflectiveFields.of(object.getClass()).get(0);
        return classes.open(held)
                ? unwrapped(Objects.requireNonNull(ReflectiveFields.get(held, object)), classes)
                : null;
    }

    @SuppressWarnings("unchecked") // An item is replaced only by one of its own class.
    private static ObjectItems ofJdk(Object object) {
        if (object instanceof Map<?, ?> map) {
            return new ObjectItems(
                    Shape.MAP,
                    map.size(),
                    from -> skip(map.entrySet().iterator(), from),
                    (index, key) -> new PartAccessor(
                            owner -> ((Map<?, ?>) owner).get(key),
                            (owner, item) -> ((Map<@Nullable Object, @Nullable Object>) owner).put(key, item)));
        }
        ItemWriter byIndex = (index, key) -> new PartAccessor(
                owner -> ((List<?>) owner).get(index),
                (owner, item) -> ((List<@Nullable Object>) owner).set(index, item));
        if (object instanceof List<?> list && object instanceof RandomAccess) {
            return indexed(list.size(), list::get, byIndex);
        }
        Collection<?> items = (Collection<?>) object;
        boolean isSet = object instanceof Set<?>;
        return new ObjectItems(
                isSet ? Shape.SET : Shape.LIST,
                items.size(),
                from -> mapped(skip(items.iterator(), from), isSet),
                object instanceof List<?> ? byIndex : null);
    }

    private static ObjectItems ofLibrary(LibraryContainer library, Object container) {
        int size = library.size(container);
        if (library.shape().like() == List.class) {
            return indexed(
                    size,
                    index -> library.itemAt(container, index),
                    (index, key) -> new PartAccessor(
                            owner -> library.itemAt(owner, index),
                            (owner, item) -> library.setItemAt(owner, index, item)));
        }
        boolean isMap = library.shape().parts().size() == 2;
        return new ObjectItems(
                isMap ? Shape.MAP : Shape.SET,
                size,
                from -> skip(library.storedEntries(container).iterator(), from),
                isMap
                        ? (index, key) -> new PartAccessor(
                                owner -> ((Map<?, ?>) library.view(owner)).get(key),
                                (owner, item) -> library.put(owner, key, item))
                        : null);
    }

    private static ObjectItems indexed(int size, IntFunction<@Nullable Object> item, @Nullable ItemWriter writer) {
        return new ObjectItems(
                Shape.LIST,
                size,
                from -> mapped(IntStream.range(from, size).mapToObj(item).iterator(), false),
                writer);
    }

    private static <T> Iterator<T> skip(Iterator<T> items, int count) {
        for (int i = 0; i < count && items.hasNext(); i++) {
            items.next();
        }
        return items;
    }

    private static Iterator<Entry<?, ?>> mapped(Iterator<?> items, boolean asKeys) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return items.hasNext();
            }

            @Override
            public Entry<?, ?> next() {
                Object item = items.next();
                return new SimpleImmutableEntry<>(asKeys ? item : null, asKeys ? null : item);
            }
        };
    }

    /** Copies of some entries, since a map may hand out one entry object again and again. */
    List<Entry<?, ?>> page(int offset, int limit) {
        List<Entry<?, ?>> page = new ArrayList<>();
        if (offset < size && limit > 0) {
            for (Iterator<? extends Entry<?, ?>> rest = entries.apply(offset);
                    page.size() < limit && rest.hasNext(); ) {
                page.add(new SimpleImmutableEntry<>(rest.next()));
            }
        }
        return page;
    }
}
