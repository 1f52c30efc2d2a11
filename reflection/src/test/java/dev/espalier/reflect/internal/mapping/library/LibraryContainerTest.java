package dev.espalier.reflect.internal.mapping.library;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.badlogic.gdx.utils.Array;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryContainerTest {
    private static final Path EARLIER = Path.of(System.getProperty("espalier.gdx", "target/earlier/gdx.jar"));
    private static final int KEYS = 80;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ObjectMap",
                "OrderedMap",
                "ArrayMap",
                "IdentityMap",
                "ObjectIntMap",
                "ObjectFloatMap",
                "IntMap",
                "IntIntMap",
                "IntFloatMap",
                "LongMap",
                "ObjectSet",
                "OrderedSet",
                "IntSet"
            })
    void aTableHoldsWhatItsOwnMethodsSayAfterAnyPutsAndRemovals(String name) throws Exception {
        try (URLClassLoader earlier =
                new URLClassLoader(new URL[] {EARLIER.toUri().toURL()}, null)) {
            for (ClassLoader release : List.of(earlier, Array.class.getClassLoader())) {
                Class<?> type = release.loadClass("com.badlogic.gdx.utils." + name);
                for (int seed = 0; seed < 60; seed++) {
                    check(type, new Random(seed));
                }
            }
        }
    }

    private static void check(Class<?> type, Random random) throws Exception {
        LibraryContainer access = Objects.requireNonNull(LibraryContainer.of(type));
        List<Class<?>> parts = access.shape().parts();
        boolean map = parts.size() == 2;
        List<Object> keys = IntStream.range(0, KEYS)
                .mapToObj(i -> sample(parts.get(0), i == 0 ? 0 : random.nextInt()))
                .toList();
        Method insert = type.getMethod(map ? "put" : "add", parts.toArray(Class<?>[]::new));
        Method remove = Arrays.stream(type.getMethods())
                .filter(method -> method.getName().matches("remove|removeKey"))
                .findAny()
                .orElseThrow();
        Object table = type.getConstructor().newInstance();
        Map<Object, Object> expected = new HashMap<>();
        for (int step = 0; step < 700; step++) {
            Object key = keys.get(random.nextInt(KEYS));
            Object value = sample(parts.get(parts.size() - 1), step);
            if (step < 500 && random.nextBoolean()) {
                insert.invoke(table, Arrays.copyOf(new Object[] {key, value}, parts.size()));
                expected.put(key, value);
            } else {
                remove.invoke(table, Arrays.copyOf(new Object[] {key, value}, remove.getParameterCount()));
                expected.remove(key);
            }
        }

        Object refilled = access.fill(access.create(table), access.view(table));

        for (Object view : List.of(access.view(table), access.view(refilled))) {
            assertEquals(
                    map ? expected : expected.keySet(),
                    map ? new HashMap<>((Map<?, ?>) view) : new HashSet<>((Collection<?>) view));
        }
    }

    private static Object sample(Class<?> type, int number) {
        return switch (type.getName()) {
            case "int" -> Integer.valueOf(number);
            case "long" -> Long.valueOf(number);
            case "float" -> Float.valueOf(number);
            default -> "item" + number;
        };
    }
}
