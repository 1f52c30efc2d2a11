package dev.espalier.ecs.archive;

import dev.espalier.ecs.Entity;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;

/** Makes graphs of objects for any declared types, with sharing and cycles. It uses none of the code under test. */
@SuppressWarnings({"JdkObsolete", "UnnecessaryStringBuilder"}) // Games use these classes too.
final class RandomObjects {
    private static final List<Class<?>> ANYTHING = List.of(
            String.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            Boolean.class,
            Entity.class,
            Duration.class,
            BitSet.class,
            List.class,
            Map.class,
            Set.class,
            int[].class,
            String[].class,
            UUID.class,
            BigDecimal.class);

    private final Random random;
    private final List<Class<?>> classes;
    private final List<Entity> entities;
    private final boolean withUnsavable;
    private final List<Object> made = new ArrayList<>();
    private final Map<Type, List<Object>> collections = new LinkedHashMap<>();
    private int ids;

    RandomObjects(Random random, List<Class<?>> classes, List<Entity> entities, boolean withUnsavable) {
        this.random = random;
        this.classes = classes;
        this.entities = entities;
        this.withUnsavable = withUnsavable;
    }

    /** A new instance, which objects that are made later may hold. */
    Object create(Class<?> type, int depth) throws ReflectiveOperationException {
        if (type.isEnum()) {
            return pick(List.of(type.getEnumConstants()));
        }
        Constructor<?> constructor = type.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        Object[] arguments = new Object[constructor.getParameterCount()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = any(constructor.getGenericParameterTypes()[i], depth - 1);
        }
        Object object = constructor.newInstance(arguments);
        List<Field> fields = type.isRecord() ? List.of() : SameObjects.fieldsOf(type);
        for (Field field : fields) {
            if (field.getName().equals("id")) {
                field.set(object, ++ids);
            }
        }
        made.add(object);
        for (Field field : fields) {
            if (Modifier.isFinal(field.getModifiers())) {
                fill(field.get(object), field.getGenericType(), depth - 1);
            } else if (!field.getName().equals("id")) {
                field.set(object, any(field.getGenericType(), depth - 1));
            }
        }
        return object;
    }

    private Object any(Type type, int depth) throws ReflectiveOperationException {
        return (!rawOf(type).isPrimitive() && rawOf(type) != Optional.class && random.nextInt(8) == 0)
                ? null
                : some(type, depth);
    }

    private static Class<?> rawOf(Type type) {
        return type instanceof ParameterizedType generic ? (Class<?>) generic.getRawType() : (Class<?>) type;
    }

    private static Type argument(Type type, int position) {
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[position] : Object.class;
    }

    private Object some(Type type, int depth) throws ReflectiveOperationException {
        Class<?> raw = rawOf(type);
        Object value = value(raw);
        if (value != null || raw == Thread.class || raw == Runnable.class) {
            return value;
        }
        if (raw == Optional.class) {
            return Optional.ofNullable(any(argument(type, 0), depth));
        }
        if (raw.isArray() || raw == BitSet.class || Collection.class.isAssignableFrom(raw) || raw == Map.class) {
            return container(type, depth);
        }
        if (raw == Object.class && (depth <= 0 || random.nextBoolean())) {
            boolean share = !collections.isEmpty() && random.nextInt(6) == 0;
            return share
                    ? pick(collections.values().stream().flatMap(List::stream).toList())
                    : some(pick(ANYTHING), depth - 1);
        }
        List<Object> old = made.stream().filter(raw::isInstance).toList();
        if (!old.isEmpty() && (depth <= 0 || random.nextInt(3) == 0)) {
            return pick(old);
        }
        return depth <= 0
                ? null
                : create(pick(classes.stream().filter(raw::isAssignableFrom).toList()), depth);
    }

    private Object value(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "int", "Integer" -> random.nextInt(2000) - 1000;
            case "long", "Long" -> random.nextLong();
            case "float", "Float" -> random.nextInt(20) == 0 ? Float.NaN : random.nextFloat();
            case "double", "Double" -> random.nextBoolean() ? random.nextGaussian() : random.nextInt(9);
            case "boolean", "Boolean" -> random.nextBoolean();
            case "byte" -> (byte) random.nextInt();
            case "Character" -> (char) ('a' + random.nextInt(26));
            case "String" ->
                pick(List.of("", "$type", "$ref", "value", "12v3", "é", "a b"))
                        + (random.nextBoolean() ? "" : random.nextInt(50));
            case "UUID" -> new UUID(random.nextLong(), random.nextLong());
            case "Entity" -> pick(entities);
            case "Duration" -> Duration.ofNanos(random.nextLong());
            case "Instant" -> Instant.ofEpochSecond(random.nextInt(), random.nextInt(1000));
            case "BigDecimal" -> BigDecimal.valueOf(random.nextLong(), random.nextInt(9));
            case "Random" -> new Random(random.nextLong());
            case "StringBuilder" -> new StringBuilder(Integer.toString(random.nextInt(9)));
            case "Number" -> value(pick(List.of(Integer.class, Long.class, Float.class, BigDecimal.class)));
            case "Thread" -> withUnsavable ? Thread.currentThread() : null;
            case "Runnable" -> withUnsavable ? (Runnable) System::gc : null;
            default -> null;
        };
    }

    private Object container(Type type, int depth) throws ReflectiveOperationException {
        List<Object> old = collections.getOrDefault(type, List.of());
        if (!old.isEmpty() && random.nextInt(5) == 0) {
            return pick(old);
        }
        Class<?> raw = rawOf(type);
        boolean sortable = argument(type, 0) == String.class || argument(type, 0) == Integer.class;
        Object container = raw.isArray()
                ? Array.newInstance(raw.getComponentType(), random.nextInt(4))
                : switch (raw.getSimpleName() + random.nextInt(3)) {
                    case "BitSet0", "BitSet1", "BitSet2" -> BitSet.valueOf(new long[] {random.nextLong()});
                    case "Map0" -> sortable ? new TreeMap<>() : new HashMap<>();
                    case "Map1" -> new HashMap<>();
                    case "Map2" -> new LinkedHashMap<>();
                    case "Set0" -> sortable ? new TreeSet<>() : new HashSet<>();
                    case "Set1" -> new HashSet<>();
                    case "Set2" -> new LinkedHashSet<>();
                    case "Deque0", "Deque1", "Collection0" -> new ArrayDeque<>();
                    case "List0", "Deque2" -> new LinkedList<>();
                    default -> new ArrayList<>();
                };
        boolean immutable = container instanceof ArrayList && random.nextInt(4) == 0;
        if (!immutable) {
            collections.computeIfAbsent(type, none -> new ArrayList<>()).add(container);
        }
        fill(container, type, depth);
        return immutable ? Collections.unmodifiableList((List<?>) container) : container;
    }

    @SuppressWarnings("unchecked") // The items are made for the declared types.
    private void fill(Object container, Type type, int depth) throws ReflectiveOperationException {
        Class<?> raw = rawOf(type);
        for (int i = 0; raw.isArray() && i < Array.getLength(container); i++) {
            Array.set(container, i, any(raw.getComponentType(), depth - 1));
        }
        for (int left = depth < -1 ? 0 : random.nextInt(4); left > 0; left--) {
            if (container instanceof List) {
                ((List<Object>) container).add(any(argument(type, 0), depth - 1));
            } else if (container instanceof Collection || container instanceof Map) {
                boolean hashed = argument(type, 0) == Object.class && !(container instanceof Deque);
                Object key = some(
                        hashed ? pick(List.of(String.class, Integer.class, Entity.class)) : argument(type, 0),
                        depth - 1);
                if (key != null && container instanceof Map) {
                    ((Map<Object, Object>) container).put(key, any(argument(type, 1), depth - 1));
                } else if (key != null) {
                    ((Collection<Object>) container).add(key);
                }
            }
        }
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
