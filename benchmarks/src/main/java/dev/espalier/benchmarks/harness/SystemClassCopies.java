package dev.espalier.benchmarks.harness;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Copies of a system's class. The JIT profiles and compiles each apart, as it would the systems of a real game. */
public final class SystemClassCopies {
    private static final Map<Class<?>, List<Class<?>>> MADE = new HashMap<>();

    private SystemClassCopies() {}

    /** Instances of different classes, each made by the template's only constructor. The first is the template's. */
    public static <T> List<T> of(Class<? extends T> template, Class<T> as, int count, Object... arguments) {
        List<Class<?>> classes = MADE.computeIfAbsent(template, first -> new ArrayList<>(List.of(first)));
        List<T> copies = new ArrayList<>();
        try {
            for (int i = 0; i < count; i++) {
                if (i == classes.size()) {
                    classes.add(copy(template));
                }
                Constructor<?> constructor = classes.get(i).getDeclaredConstructors()[0];
                constructor.setAccessible(true);
                copies.add(as.cast(constructor.newInstance(arguments)));
            }
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("cannot copy " + template.getName(), e);
        }
        return copies;
    }

    private static Class<?> copy(Class<?> template) throws IOException, IllegalAccessException {
        try (InputStream code =
                template.getResourceAsStream("/" + template.getName().replace('.', '/') + ".class")) {
            return MethodHandles.privateLookupIn(template, MethodHandles.lookup())
                    .defineHiddenClass(Objects.requireNonNull(code).readAllBytes(), true)
                    .lookupClass();
        }
    }
}
