package dev.espalier.ecs.archive;

import dev.espalier.ecs.Entity;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Checks that two graphs have the same values, classes, order and sharing. It uses none of the code under test. */
final class SameObjects {
    private final IdentityHashMap<Object, Object> forth = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Object> back = new IdentityHashMap<>();
    private final Deque<Runnable> waiting = new ArrayDeque<>();

    private final Function<Entity, String> firstNames;
    private final Function<Entity, String> secondNames;

    /** The functions say which entity a handle of each graph stands for. */
    SameObjects(Function<Entity, String> firstNames, Function<Entity, String> secondNames) {
        this.firstNames = firstNames;
        this.secondNames = secondNames;
    }

    static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> at = type; at != Object.class && at != Record.class; at = at.getSuperclass()) {
            Arrays.stream(at.getDeclaredFields())
                    .filter(field -> !Modifier.isStatic(field.getModifiers()))
                    .forEach(fields::add);
        }
        fields.forEach(field -> field.setAccessible(true));
        return fields;
    }

    void check(Object first, Object second, String place) {
        compare(first, second, place);
        while (!waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    private void later(Object first, Object second, String place) {
        waiting.add(() -> compare(first, second, place.length() > 200 ? "..." + place.substring(100) : place));
    }

    private void compare(Object first, Object second, String place) {
        if (first == null || second == null) {
            expect(first == second, place, first, second);
        } else if (first instanceof Entity entity) {
            expect(firstNames.apply(entity).equals(secondNames.apply((Entity) second)), place, first, second);
        } else if (first instanceof Optional<?> optional) {
            later(optional.orElse(null), ((Optional<?>) second).orElse(null), place);
        } else if (first instanceof Comparable && !(first instanceof StringBuilder)) {
            expect(first.equals(second), place, first, second);
        } else if (isNew(first, second, place)) {
            contents(first, second, place);
        }
    }

    private boolean isNew(Object first, Object second, String place) {
        String name = first.getClass().getName();
        if (first instanceof Record
                || name.contains("Unmodifiable")
                || (name.startsWith("[") && Array.getLength(first) == 0)) {
            return !(first instanceof Record) || forth.put(first, second) != second;
        }
        // A hash table may come back as one that has an order, too.
        boolean hashed = first.getClass() == HashMap.class || first.getClass() == HashSet.class;
        expect(
                hashed ? first.getClass().isInstance(second) : first.getClass() == second.getClass(),
                place,
                first,
                second);
        expect(first != second, place + " is the original", first, second);
        Object known = forth.put(first, second);
        Object origin = back.put(second, first);
        expect(known == null ? origin == null : known == second, place + " is shared otherwise", first, second);
        return known == null;
    }

    private void contents(Object first, Object second, String place) {
        if (first instanceof Random random) {
            expect(stateOf(random) == stateOf((Random) second), place, first, second);
        } else if (first instanceof BitSet || first instanceof StringBuilder) {
            expect(first.toString().equals(second.toString()), place, first, second);
        } else if (first.getClass().isArray()) {
            expect(Array.getLength(first) == Array.getLength(second), place, first, second);
            IntStream.range(0, Array.getLength(first))
                    .forEach(i -> later(Array.get(first, i), Array.get(second, i), place + "[" + i + "]"));
        } else if (first instanceof Map<?, ?> map) {
            Map<?, ?> other = (Map<?, ?>) second;
            pair(
                    map.keySet(),
                    other.keySet(),
                    first.getClass() == HashMap.class,
                    place,
                    (a, b) -> later(map.get(a), other.get(b), place + "[value]"));
        } else if (first instanceof Collection<?> items) {
            pair(items, (Collection<?>) second, first.getClass() == HashSet.class, place, (a, b) -> {});
        } else {
            fieldsOf(first.getClass())
                    .forEach(field -> later(
                            ReflectiveFields.get(field, first),
                            ReflectiveFields.get(field, second),
                            place + "." + field.getName()));
        }
    }

    private void pair(
            Collection<?> first,
            Collection<?> second,
            boolean unordered,
            String place,
            BiConsumer<Object, Object> more) {
        List<Object> a = new ArrayList<>(first);
        List<Object> b = new ArrayList<>(second);
        expect(a.size() == b.size(), place + " has another size", first, second);
        expect(!(second instanceof Set) || second.containsAll(b), place + " cannot find its own keys", first, second);
        if (unordered) {
            a.sort(Comparator.comparing(key -> sortKey(key, firstNames)));
            b.sort(Comparator.comparing(key -> sortKey(key, secondNames)));
        }
        for (int i = 0; i < a.size(); i++) {
            later(a.get(i), b.get(i), place + "[" + i + "]");
            more.accept(a.get(i), b.get(i));
        }
    }

    private static String sortKey(Object key, Function<Entity, String> names) {
        if (key instanceof Entity entity) {
            return "entity " + names.apply(entity);
        }
        if (key instanceof Comparable) {
            return key.getClass().getName() + key;
        }
        return fieldsOf(key.getClass()).stream()
                .filter(field -> field.getName().equals("id"))
                .map(id -> "id " + ReflectiveFields.get(id, key))
                .findAny()
                .orElseThrow();
    }

    private static int stateOf(Random random) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(random);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Arrays.hashCode(bytes.toByteArray());
    }

    private static void expect(boolean holds, String place, Object first, Object second) {
        if (!holds) {
            throw new AssertionError(place + ": " + describe(first) + " came back as " + describe(second));
        }
    }

    private static String describe(Object object) {
        return (object == null || object instanceof Comparable)
                ? String.valueOf(object)
                : "a " + object.getClass().getName();
    }
}
