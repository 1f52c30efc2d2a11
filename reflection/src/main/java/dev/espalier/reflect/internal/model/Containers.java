package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.internal.access.Fields;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** Makes the empty, mutable collection or map that suits a declared type. */
@SuppressWarnings({"unchecked", "JdkObsolete"}) // Items are checked by their models; the game chose the classes.
public final class Containers {
    private static final List<Class<?>> USUAL = List.of(
            ArrayList.class,
            LinkedHashSet.class,
            TreeSet.class,
            ArrayDeque.class,
            LinkedHashMap.class,
            TreeMap.class,
            ConcurrentHashMap.class,
            ConcurrentSkipListMap.class,
            EnumSet.class,
            EnumMap.class);
    private static final ClassValue<Optional<Constructor<?>>> CONSTRUCTORS = new ClassValue<>() {
        @Override
        protected Optional<Constructor<?>> computeValue(Class<?> type) {
            boolean usable = type.getName().startsWith("java.util.")
                    && Modifier.isPublic(type.getModifiers())
                    && !Modifier.isAbstract(type.getModifiers());
            return Arrays.stream(type.getConstructors())
                    .filter(constructor -> usable && constructor.getParameterCount() == 0)
                    .findAny();
        }
    };

    private Containers() {}

    /** Whether a JDK collection or map type can be made; {@code item} is the class of its items or keys. */
    public static boolean supports(Class<?> declared, Class<?> item) {
        if (declared == EnumSet.class || declared == EnumMap.class) {
            return item.isEnum();
        }
        return CONSTRUCTORS.get(declared).isPresent() || USUAL.stream().anyMatch(declared::isAssignableFrom);
    }

    static Collection<@Nullable Object> collection(Class<?> declared, Class<?> item, @Nullable Object like) {
        return (Collection<@Nullable Object>) create(declared, item, like);
    }

    static Map<@Nullable Object, @Nullable Object> map(Class<?> declared, Class<?> key, @Nullable Object like) {
        return (Map<@Nullable Object, @Nullable Object>) create(declared, key, like);
    }

    /** Keeps the class and the comparator of the container that the new one succeeds, where it can. */
    private static Object create(Class<?> declared, Class<?> item, @Nullable Object like) {
        Class<?> wanted = like == null ? declared : like.getClass();
        if (item.isEnum() && (EnumSet.class.isAssignableFrom(wanted) || wanted == EnumMap.class)) {
            return ofEnum(item, wanted == EnumMap.class);
        }
        Object sorted = sorted(like);
        if (declared.isInstance(sorted)) {
            return Objects.requireNonNull(sorted);
        }
        Constructor<?> constructor = CONSTRUCTORS
                .get(wanted)
                .or(() -> CONSTRUCTORS.get(declared))
                .or(() -> USUAL.stream()
                        .filter(usual ->
                                declared.isAssignableFrom(usual) && !(like instanceof Set && usual == ArrayList.class))
                        .findFirst()
                        .flatMap(CONSTRUCTORS::get))
                .orElseThrow();
        try {
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw Fields.unchecked(e);
        }
    }

    private static @Nullable Object sorted(@Nullable Object like) {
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
        return like instanceof PriorityQueue<?> queue ? new PriorityQueue<>(queue.comparator()) : null;
    }

    private static <E extends Enum<E>> Object ofEnum(Class<?> type, boolean map) {
        return map ? new EnumMap<E, Object>((Class<E>) type) : EnumSet.noneOf((Class<E>) type);
    }
}
