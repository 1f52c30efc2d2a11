package dev.espalier.reflect.internal.mapping.library;

import dev.espalier.reflect.internal.access.ObjectInstantiator;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the collection classes of libGDX, Artemis or Fleks, read into and written from a JDK collection. It is read from its
 * fields: libGDX hands out the same two iterators again and again, and the game may be in the middle of either.
 */
public final class LibraryContainer {
    private static final String GDX = "com.badlogic.gdx.utils.";
    private static final String ENTITY_BAG = "com.github.quillraven.fleks.collection.MutableEntityBag";
    private static final Map<String, Shape> SHAPES = shapes();
    private static final ClassValue<Optional<LibraryContainer>> KNOWN = new ClassValue<>() {
        @Override
        protected Optional<LibraryContainer> computeValue(Class<?> type) {
            try {
                return Optional.ofNullable(shapeOf(type)).map(shape -> new LibraryContainer(type, shape));
            } catch (RuntimeException | LinkageError unfamiliar) {
                // Another release of the library, or a module that is closed: the class is opaque.
                return Optional.empty();
            }
        }
    };

    /**
     * The JDK type and the item classes that a library collection corresponds to.
     *
     * @param like the JDK type that it behaves as
     * @param parts the class of its items, or of its keys and values; {@code Object} stands for the next type argument
     */
    public record Shape(Class<?> like, List<Class<?>> parts) {}

    private final Class<?> type;
    private final Shape shape;
    private final Map<String, Field> fields = new HashMap<>();
    private final Field size;
    private final Field table;
    private final Method clear;
    private final @Nullable Method insert;
    private final ObjectInstantiator instantiator;

    private LibraryContainer(Class<?> type, Shape shape) {
        this.type = type;
        this.shape = shape;
        for (Field field : ReflectiveFields.of(type)) {
            field.setAccessible(true);
            fields.put(field.getName(), field);
        }
        size = field("size");
        table = field("keyTable", "items", "data", "keys", "values");
        clear = method("clear", List.of());
        insert = holdsEntities()
                ? null
                : method(
                        shape.parts().size() == 2 ? "put" : fields.containsKey("head") ? "addLast" : "add",
                        shape.parts());
        instantiator = new ObjectInstantiator(type);
    }

    private static Map<String, Shape> shapes() {
        Map<String, Shape> all = new HashMap<>();
        for (String name : List.of("Array", "SnapshotArray", "DelayedRemovalArray")) {
            all.put(GDX + name, shape(List.class, Object.class));
        }
        for (Class<?> item :
                List.of(boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class)) {
            String name = item.getName();
            all.put(GDX + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "Array", shape(List.class, item));
        }
        all.put(GDX + "Queue", shape(List.class, Object.class));
        all.put(GDX + "LongQueue", shape(List.class, long.class));
        all.put(GDX + "IdentityMap", shape(IdentityHashMap.class, Object.class, Object.class));
        all.put(GDX + "ObjectSet", shape(Set.class, Object.class));
        all.put(GDX + "OrderedSet", shape(LinkedHashSet.class, Object.class));
        all.put(GDX + "IntSet", shape(Set.class, int.class));
        all.put(GDX + "ObjectMap", shape(Map.class, Object.class, Object.class));
        all.put(GDX + "OrderedMap", shape(LinkedHashMap.class, Object.class, Object.class));
        all.put(GDX + "ArrayMap", shape(LinkedHashMap.class, Object.class, Object.class));
        all.put(GDX + "ObjectIntMap", shape(Map.class, Object.class, int.class));
        all.put(GDX + "ObjectLongMap", shape(Map.class, Object.class, long.class));
        all.put(GDX + "ObjectFloatMap", shape(Map.class, Object.class, float.class));
        all.put(GDX + "IntMap", shape(Map.class, int.class, Object.class));
        all.put(GDX + "IntIntMap", shape(Map.class, int.class, int.class));
        all.put(GDX + "IntFloatMap", shape(Map.class, int.class, float.class));
        all.put(GDX + "LongMap", shape(Map.class, long.class, Object.class));
        all.put("com.artemis.utils.Bag", shape(List.class, Object.class));
        all.put("com.artemis.utils.IntBag", shape(List.class, int.class));
        all.put(ENTITY_BAG, shape(List.class, Object.class));
        return all;
    }

    private static Shape shape(Class<?> like, Class<?>... parts) {
        return new Shape(like, List.of(parts));
    }

    /** A game's subclass counts if it can be made, and has no state of its own that a list or a map would lose. */
    private static @Nullable Shape shapeOf(Class<?> type) {
        if (type.getName().equals(ENTITY_BAG)) {
            // Its array holds entity objects or bare ids, depending on the release.
            return ReflectiveFields.of(type).stream()
                    .filter(field -> field.getType().isArray())
                    .map(field -> shape(List.class, field.getType().getComponentType()))
                    .findFirst()
                    .orElseThrow();
        }
        Class<?> base = libraryClassOf(type);
        boolean plain = base == type
                || (base != null
                        && !Modifier.isAbstract(type.getModifiers())
                        && ReflectiveFields.of(type).size()
                                == ReflectiveFields.of(base).size()
                        && Arrays.stream(type.getDeclaredConstructors()).anyMatch(it -> it.getParameterCount() == 0));
        return plain && base != null ? SHAPES.get(base.getName()) : null;
    }

    /** The library's collection class that this is or extends, if any. */
    public static @Nullable Class<?> libraryClassOf(Class<?> type) {
        Class<?> base = type;
        while (base != null && !SHAPES.containsKey(base.getName())) {
            base = base.getSuperclass();
        }
        return base;
    }

    /** Null for any other class. */
    public static @Nullable LibraryContainer of(Class<?> type) {
        return KNOWN.get(type).orElse(null);
    }

    private Field field(String... candidates) {
        return Arrays.stream(candidates)
                .map(fields::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    private Method method(String name, List<Class<?>> parameters) {
        try {
            return Objects.requireNonNull(libraryClassOf(type)).getMethod(name, parameters.toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    public Shape shape() {
        return shape;
    }

    /** Whether this is a bag of Fleks, whose items are entities or their ids. */
    public boolean holdsEntities() {
        return type.getName().equals(ENTITY_BAG);
    }

    public int size(Object container) {
        return (int) read(size, container);
    }

    private static Object read(Field field, Object container) {
        return Objects.requireNonNull(ReflectiveFields.get(field, container));
    }

    /** A new, mutable JDK collection or map with the same contents. */
    public Object view(Object container) {
        if (shape.like() == List.class) {
            int first = fields.containsKey("head") ? (int) read(field("head"), container) : 0;
            return run(read(table, container), first, size(container));
        }
        Map<@Nullable Object, @Nullable Object> entries = entries(container);
        return shape.parts().size() == 2 ? entries : new LinkedHashSet<>(entries.keySet());
    }

    /** One item of a list. */
    public @Nullable Object itemAt(Object container, int index) {
        return Array.get(read(table, container), slotOf(container, index));
    }

    public void setItemAt(Object container, int index, @Nullable Object item) {
        Array.set(read(table, container), slotOf(container, index), item);
    }

    private int slotOf(Object container, int index) {
        int first = fields.containsKey("head") ? (int) read(field("head"), container) : 0;
        return (first + Objects.checkIndex(index, size(container))) % Array.getLength(read(table, container));
    }

    /** Sets the value of one key of a map. */
    public void put(Object container, @Nullable Object key, @Nullable Object value) {
        try {
            Objects.requireNonNull(insert).invoke(container, key, value);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    /** A queue's items wrap around the end of its array. */
    private static List<@Nullable Object> run(Object array, int first, int count) {
        List<@Nullable Object> items = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            items.add(Array.get(array, (first + i) % Array.getLength(array)));
        }
        return items;
    }

    private Map<@Nullable Object, @Nullable Object> entries(Object container) {
        Map<@Nullable Object, @Nullable Object> entries =
                shape.like() == IdentityHashMap.class ? new IdentityHashMap<>() : new LinkedHashMap<>();
        if (table.getName().equals("keyTable") && shape.like().getSimpleName().startsWith("Linked")) {
            Object order = read(field("keys", "items"), container);
            ((List<?>) Objects.requireNonNull(of(order.getClass())).view(order)).forEach(key -> entries.put(key, null));
        }
        storedEntries(container).forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
        return entries;
    }

    /** The entries of a map or a set in the order of its table, each read when it is asked for. No key is hashed. */
    public Stream<Map.Entry<@Nullable Object, @Nullable Object>> storedEntries(Object container) {
        Object keys = read(table, container);
        boolean hashed = table.getName().equals("keyTable");
        Object values = shape.parts().size() == 1 ? keys : read(field("valueTable", "values"), container);
        // A table marks a free slot with null or 0, and so stores the key 0 separately.
        Object free = Array.get(Array.newInstance(keys.getClass().getComponentType(), 1), 0);
        int places = hashed ? placesInUse(container, keys) : size(container);
        boolean hasZero = fields.containsKey("hasZeroValue") && (boolean) read(field("hasZeroValue"), container);
        Object zeroValue =
                hasZero && shape.parts().size() == 2 ? ReflectiveFields.get(field("zeroValue"), container) : free;
        return IntStream.range(0, hasZero ? places + 1 : places)
                .filter(i -> !hashed || i == places || !Objects.equals(free, Array.get(keys, i)))
                .mapToObj(i -> i == places
                        ? new SimpleImmutableEntry<>(free, zeroValue)
                        : new SimpleImmutableEntry<>(Array.get(keys, i), Array.get(values, i)));
    }

    /** Up to libGDX 1.9.10 a table ends in a stash, and removed keys may lie beyond the part of it that is in use. */
    private int placesInUse(Object container, Object keys) {
        return fields.containsKey("stashSize")
                ? (int) read(field("capacity"), container) + (int) read(field("stashSize"), container)
                : Array.getLength(keys);
    }

    /** An empty container with the same ordering and array classes as {@code like}, which the game may rely on. */
    public Object create(@Nullable Object like) {
        Object made = Objects.requireNonNull(instantiator.construct());
        for (String name : like == null ? List.<String>of() : List.of("ordered", "items", "data", "keys", "values")) {
            Field field = fields.get(name);
            if (field != null && like != null && field.getType() == boolean.class) {
                ReflectiveFields.set(field, made, ReflectiveFields.get(field, like));
            } else if (field != null && like != null && field.getType() == Object[].class) {
                Class<?> item = read(field, like).getClass().getComponentType();
                ReflectiveFields.set(field, made, Array.newInstance(item, Array.getLength(read(field, made))));
            }
        }
        return made;
    }

    /** Gives a container the contents of a JDK collection or map. The container's own refusal passes through. */
    public Object fill(Object container, Object view) {
        try {
            clear.invoke(container);
            if (insert == null) {
                store(container, (List<?>) view);
            } else if (view instanceof Map<?, ?> map) {
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    insert.invoke(container, entry.getKey(), entry.getValue());
                }
            } else {
                for (Object item : (Collection<?>) view) {
                    insert.invoke(container, item);
                }
            }
            return container;
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    /** For a bag whose method of adding has another name and parameter in each release. */
    private void store(Object container, List<?> items) {
        if (Array.getLength(read(table, container)) < items.size()) {
            ReflectiveFields.set(
                    table, container, Array.newInstance(shape.parts().get(0), items.size()));
        }
        for (int i = 0; i < items.size(); i++) {
            Array.set(read(table, container), i, Objects.requireNonNull(items.get(i)));
        }
        ReflectiveFields.set(size, container, items.size());
    }
}
