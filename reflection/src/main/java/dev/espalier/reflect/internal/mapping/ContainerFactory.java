package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.LibraryContainer;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Creates the empty, mutable collection or map for a declared type, and says which classes it can replace. */
@SuppressWarnings({"unchecked", "JdkObsolete"}) // Items are checked by their models; the game chose the classes.
public final class ContainerFactory {
    private static final List<Class<?>> USUAL = List.of(
            ArrayList.class,
            LinkedHashSet.class,
            TreeSet.class,
            ArrayDeque.class,
            LinkedHashMap.class,
            TreeMap.class,
            ConcurrentHashMap.class,
            ConcurrentSkipListMap.class,
            LinkedBlockingDeque.class,
            EnumSet.class,
            EnumMap.class);

    /** Their collections hold nothing but their items. */
    private static final List<String> LIBRARIES = List.of(
            "java.",
            "jdk.",
            "sun.",
            "javafx.",
            "com.sun.",
            "kotlin.",
            "scala.",
            "com.google.common.",
            "it.unimi.dsi.",
            "org.eclipse.collections.");

    private static final ClassValue<Optional<Constructor<?>>> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected Optional<Constructor<?>> computeValue(Class<?> type) {
            boolean usable =
                    (type.getName().startsWith("java.util.") || type.getName().equals("kotlin.collections.ArrayDeque"))
                            && Modifier.isPublic(type.getModifiers())
                            && !Modifier.isAbstract(type.getModifiers())
                            && isContainer(type);
            return Arrays.stream(usable ? type.getConstructors() : new Constructor<?>[0])
                    .filter(constructor -> constructor.getParameterCount() == 0)
                    .findAny();
        }
    };

    private static final ClassValue<Boolean> PLAIN = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            Class<?> base = baseOf(type);
            return isOfLibrary(type)
                    || (base != null
                            && ReflectiveFields.of(type).stream()
                                    .allMatch(field -> field.isSynthetic()
                                            || field.getDeclaringClass().isAssignableFrom(base)));
        }
    };

    private ContainerFactory() {}

    public static boolean isContainer(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    }

    private static boolean isOfLibrary(Class<?> type) {
        return LIBRARIES.stream().anyMatch(type.getName()::startsWith);
    }

    /** Whether a collection or map type can be made; {@code item} is the class of its items or keys. */
    public static boolean supports(Class<?> declared, Class<?> item) {
        if (declared == EnumSet.class || declared == EnumMap.class) {
            return item.isEnum();
        }
        return CONSTRUCTORS.get(declared).isPresent()
                || (isContainer(declared) && USUAL.stream().anyMatch(declared::isAssignableFrom));
    }

    /** The nearest superclass that is a collection which can be made, of the JDK or of a game library. */
    public static @Nullable Class<?> baseOf(Class<?> type) {
        Class<?> base = type;
        while (base != null && CONSTRUCTORS.get(base).isEmpty()) {
            base = base.getSuperclass();
        }
        return base != null ? base : LibraryContainer.libraryClassOf(type);
    }

    /** Whether a collection of this class has no state but its items. */
    static boolean isPlain(Class<?> type) {
        return type == ArrayList.class || PLAIN.get(type);
    }

    /** Whether a collection shows as its items. Only one that adds fields to a ready-made class shows as an object. */
    static boolean showsItems(Class<?> type) {
        return isPlain(type) || baseOf(type) == null;
    }

    /** Whether a collection is a class of the game's that keeps its items in fields of its own. */
    static boolean isSelfMade(Class<?> type) {
        return !isPlain(type) && !type.isAnonymousClass();
    }

    /** The class that a collection is saved as: its own, or for one that cannot be made the one that behaves as it does. */
    public static Class<?> savedClassOf(Object container) {
        Class<?> type = container.getClass();
        if (CONSTRUCTORS.get(type).isPresent() || container instanceof EnumMap || container instanceof BlockingQueue) {
            return type;
        }
        if (!isOfLibrary(type) && (baseOf(type) != null || isSelfMade(type))) {
            // Braces around an initialiser make a class too.
            boolean initializer = type.isAnonymousClass() && isPlain(type) && type.getDeclaredMethods().length == 0;
            return initializer ? type.getSuperclass() : type;
        }
        if (container instanceof Map) {
            return container instanceof SortedMap
                    ? TreeMap.class
                    : isInsertionOrdered(container) ? LinkedHashMap.class : HashMap.class;
        }
        if (container instanceof Set) {
            return container instanceof EnumSet
                    ? EnumSet.class
                    : container instanceof SortedSet
                            ? TreeSet.class
                            : isInsertionOrdered(container) ? LinkedHashSet.class : HashSet.class;
        }
        return container instanceof Queue ? LinkedList.class : ArrayList.class;
    }

    /** Whether this is a collection that cannot be made, for which one of that class stands in. */
    static boolean isSavedAs(Object object, Class<?> type) {
        return isContainer(object.getClass())
                && (savedClassOf(object) == type
                        || (object instanceof EnumSet && type == HashSet.class)
                        || (object instanceof EnumMap && type == HashMap.class));
    }

    /** Whether a set or a map keeps its items in insertion order. */
    static boolean isInsertionOrdered(Object container) {
        Collection<?> keys = container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
        Spliterator<?> items = keys.spliterator();
        // A wrapper of a sorted collection does not give out its comparator, so only the order can be kept.
        return items.hasCharacteristics(Spliterator.SORTED)
                ? !(container instanceof SortedMap || keys instanceof SortedSet) && items.getComparator() != null
                : items.hasCharacteristics(Spliterator.ORDERED);
    }

    /**
     * Whether {@link #collection} or {@link #map} creates a container that behaves like this one.
     *
     * @param inOrder whether the order in which a file has the items is the container's own
     */
    static boolean isImplied(
            Object container, Class<?> declared, Class<?> item, @Nullable Object like, BooleanSupplier inOrder) {
        Class<?> own = container.getClass() == ArrayList.class ? ArrayList.class : savedClassOf(container);
        if (own == ArrayList.class && (like == null || like.getClass() == own)) {
            return true;
        }
        Class<?> made = (like != null && like.getClass() == own) ? own : savedClassOf(create(declared, item, like));
        if (own == HashSet.class || own == HashMap.class) {
            return own.isAssignableFrom(made);
        }
        return own == made && inOrder.getAsBoolean();
    }

    /** Whether a load can get the comparator or other setting that this collection needs from {@code like}. */
    static boolean canRebuild(Object container, @Nullable Object like) {
        if (container instanceof ArrayList) {
            return true;
        }
        if (capacityOf(container) != Integer.MAX_VALUE) {
            return like != null && like.getClass() == container.getClass() && capacityOf(like) == capacityOf(container);
        }
        if (isIdentitySet(container)) {
            return isIdentitySet(like) || new HashSet<>((Set<?>) container).size() == ((Set<?>) container).size();
        }
        if (container instanceof Properties properties) {
            return properties.keySet().containsAll(properties.stringPropertyNames());
        }
        Object own = comparatorOf(container);
        Object lent = (like != null && like.getClass() == container.getClass()) ? comparatorOf(like) : null;
        return (own == null || lent == null) ? own == lent : own.getClass() == lent.getClass();
    }

    /** Why a load cannot make this collection again, where {@link #canRebuild} says so. */
    static String describeSetting(Object container) {
        if (container instanceof Properties) {
            return "a Properties with defaults";
        }
        return isIdentitySet(container)
                ? "an identity set of equal items, which its owner's constructor does not make"
                : "a " + container.getClass().getSimpleName() + " whose "
                        + (capacityOf(container) != Integer.MAX_VALUE ? "capacity" : "comparator")
                        + " its owner's constructor does not make";
    }

    private static int capacityOf(Object container) {
        Class<?> type = container.getClass();
        return (type == ArrayBlockingQueue.class
                        || type == LinkedBlockingQueue.class
                        || type == LinkedBlockingDeque.class)
                ? ((BlockingQueue<?>) container).size() + ((BlockingQueue<?>) container).remainingCapacity()
                : Integer.MAX_VALUE;
    }

    /** Such a set has no class of its own, but its spliterator does. */
    private static boolean isIdentitySet(@Nullable Object container) {
        return container instanceof Set<?> set
                && !(set instanceof HashSet)
                && set.spliterator().getClass().getName().startsWith("java.util.IdentityHashMap$Key");
    }

    static @Nullable Object comparatorOf(Object container) {
        if (container instanceof SortedSet<?> set) {
            return set.comparator();
        }
        if (container instanceof SortedMap<?, ?> map) {
            return map.comparator();
        }
        if (container instanceof PriorityBlockingQueue<?> queue) {
            return queue.comparator();
        }
        return container instanceof PriorityQueue<?> queue ? queue.comparator() : null;
    }

    static Collection<@Nullable Object> collection(Class<?> declared, Class<?> item, @Nullable Object like) {
        return (Collection<@Nullable Object>) create(declared, item, like);
    }

    static Map<@Nullable Object, @Nullable Object> map(Class<?> declared, Class<?> key, @Nullable Object like) {
        return (Map<@Nullable Object, @Nullable Object>) create(declared, key, like);
    }

    /** An empty collection for a field of this class; null if it is no collection, or none can be made. */
    static @Nullable Object empty(Class<?> declared) {
        LibraryContainer library = LibraryContainer.of(declared);
        return library != null
                ? library.create(null)
                : supports(declared, Object.class) ? create(declared, Object.class, null) : null;
    }

    /** An empty collection of the same class and order; null for any other object. */
    static @Nullable Object emptyLike(@Nullable Object like) {
        if (like == null) {
            return null;
        }
        LibraryContainer library = LibraryContainer.of(like.getClass());
        if (library != null) {
            return library.create(like);
        }
        boolean plain = isContainer(like.getClass()) && isPlain(like.getClass());
        return plain ? create(like instanceof Map ? Map.class : Collection.class, Object.class, like) : null;
    }

    /** The class of what {@link #contentsOf} gives for a subclass of this collection. */
    public static Class<?> contentsClassOf(Class<?> base) {
        if (Map.class.isAssignableFrom(base)) {
            return base == HashMap.class ? HashMap.class : LinkedHashMap.class;
        }
        return base == HashSet.class
                ? HashSet.class
                : Set.class.isAssignableFrom(base) ? LinkedHashSet.class : ArrayList.class;
    }

    /** A new JDK collection or map with the items of any. */
    static Object contentsOf(Object container) {
        Class<?> base = Objects.requireNonNullElse(baseOf(container.getClass()), container.getClass());
        LibraryContainer library = LibraryContainer.of(base);
        if (library != null) {
            return library.view(container);
        }
        Object copy = create(contentsClassOf(base), Object.class, null);
        setContents(copy, container);
        return copy;
    }

    static void setContents(Object container, Object contents) {
        Class<?> base = LibraryContainer.libraryClassOf(container.getClass());
        if (base != null) {
            Objects.requireNonNull(LibraryContainer.of(base)).fill(container, contents);
        } else if (container instanceof Map) {
            ((Map<Object, Object>) container).clear();
            ((Map<Object, Object>) container).putAll((Map<Object, Object>) contents);
        } else {
            ((Collection<Object>) container).clear();
            ((Collection<Object>) container).addAll((Collection<Object>) contents);
        }
    }

    /** Keeps the class, the comparator and the lock of the container that the new one replaces, where it can. */
    private static Object create(Class<?> declared, Class<?> item, @Nullable Object like) {
        if (like == null ? declared == List.class : like.getClass() == ArrayList.class) {
            return new ArrayList<>();
        }
        try {
            if (like != null && keepsSettings(like)) {
                Class<?> base = like instanceof EnumSet
                        ? EnumSet.class
                        : like instanceof EnumMap ? EnumMap.class : baseOf(like.getClass());
                Object clone = Objects.requireNonNull(base).getMethod("clone").invoke(like);
                setContents(clone, clone instanceof Map ? Map.of() : List.of());
                return clone;
            }
            if (item.isEnum() && (declared == EnumSet.class || declared == EnumMap.class)) {
                return ofEnum(item, declared == EnumMap.class);
            }
            Object alike = withSettingsOf(like);
            Object made = declared.isInstance(alike)
                    ? alike
                    : constructor(declared, item, like).newInstance();
            return locked(Objects.requireNonNull(made), like, declared);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    /** Only a clone has the same access order, enum or overridden methods. */
    private static boolean keepsSettings(Object like) {
        return like instanceof Cloneable
                && (like instanceof LinkedHashMap
                        || like instanceof EnumSet
                        || like instanceof EnumMap
                        || (CONSTRUCTORS.get(like.getClass()).isEmpty()
                                && !isOfLibrary(like.getClass())
                                && baseOf(like.getClass()) != null));
    }

    private static Constructor<?> constructor(Class<?> declared, Class<?> item, @Nullable Object like) {
        Class<?> wanted = like == null ? declared : savedClassOf(like);
        // An immutable set or map is of no class of its own, and leaves the choice to the declared type.
        boolean open =
                like != null && like.getClass() != wanted && (wanted == HashSet.class || wanted == HashMap.class);
        Optional<Constructor<?>> exact =
                open || !declared.isAssignableFrom(wanted) ? Optional.empty() : CONSTRUCTORS.get(wanted);
        if (exact.isPresent() || CONSTRUCTORS.get(declared).isPresent()) {
            return exact.or(() -> CONSTRUCTORS.get(declared)).orElseThrow();
        }
        for (Class<?> usual : USUAL) {
            if (declared.isAssignableFrom(usual) && !(like instanceof Set && usual == ArrayList.class)) {
                // A file has plain keys in a sorted order, which is worth keeping, and any others in one that is not.
                boolean hashed = !isPlainKey(item) && (usual == LinkedHashSet.class || usual == LinkedHashMap.class);
                return CONSTRUCTORS.get(hashed ? usual.getSuperclass() : usual).orElseThrow();
            }
        }
        throw new IllegalStateException("no collection can stand for " + declared.getName());
    }

    static boolean isPlainKey(Class<?> item) {
        return item.isEnum() || ScalarModel.isScalar(item);
    }

    private static Object locked(Object made, @Nullable Object like, Class<?> declared) {
        if (like == null || !like.getClass().getName().startsWith("java.util.Collections$Synchronized")) {
            return made;
        }
        Object locked = made instanceof Map<?, ?> map
                ? Collections.synchronizedMap(map)
                : made instanceof Set<?> set
                        ? Collections.synchronizedSet(set)
                        : made instanceof List<?> list ? Collections.synchronizedList(list) : made;
        return declared.isInstance(locked) ? locked : made;
    }

    /** An empty collection like one that no constructor without arguments makes; null for any other. */
    private static @Nullable Object withSettingsOf(@Nullable Object like) {
        if (like != null && capacityOf(like) != Integer.MAX_VALUE) {
            int capacity = capacityOf(like);
            return like instanceof ArrayBlockingQueue
                    ? new ArrayBlockingQueue<>(capacity)
                    : like instanceof LinkedBlockingQueue
                            ? new LinkedBlockingQueue<>(capacity)
                            : new LinkedBlockingDeque<>(capacity);
        }
        if (isIdentitySet(like)) {
            return Collections.newSetFromMap(new IdentityHashMap<>());
        }
        if (like instanceof ConcurrentHashMap.KeySetView) {
            return ConcurrentHashMap.newKeySet();
        }
        if (like instanceof SortedSet<?> set) {
            return like instanceof ConcurrentSkipListSet
                    ? new ConcurrentSkipListSet<>(set.comparator())
                    : new TreeSet<>(set.comparator());
        }
        if (like instanceof SortedMap<?, ?> map) {
            return like instanceof ConcurrentMap
                    ? new ConcurrentSkipListMap<>(map.comparator())
                    : new TreeMap<>(map.comparator());
        }
        if (like instanceof PriorityBlockingQueue<?> queue) {
            return new PriorityBlockingQueue<>(1, queue.comparator());
        }
        return like instanceof PriorityQueue<?> queue ? new PriorityQueue<>(queue.comparator()) : null;
    }

    private static <E extends Enum<E>> Object ofEnum(Class<?> type, boolean map) {
        return map ? new EnumMap<E, Object>((Class<E>) type) : EnumSet.noneOf((Class<E>) type);
    }

    /** Whether this is a map's keys, values or entries. Clearing it would empty the map, and nothing can be added. */
    static boolean isViewOfMap(Object collection) {
        if (collection instanceof ConcurrentHashMap.KeySetView<?, ?> keys) {
            return keys.getMappedValue() == null;
        }
        Class<?> outer = collection.getClass().getNestHost();
        return Map.class.isAssignableFrom(outer) && isOfLibrary(outer);
    }

    /** Whether a collection or map can change. One that cannot is a value, which two holders need not share. */
    static boolean isMutable(Object container) {
        return container.getClass() == ArrayList.class || MUTABLE.get(container.getClass());
    }

    private static final ClassValue<Boolean> MUTABLE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return !type.getName().matches(".*(Immutable|Unmodifiable|Empty|Singleton|CopiesList)[^.]*");
        }
    };
}
