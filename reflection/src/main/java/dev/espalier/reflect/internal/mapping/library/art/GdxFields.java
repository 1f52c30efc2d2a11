package dev.espalier.reflect.internal.mapping.library.art;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reaches the fields of libGDX's classes by name, so that no override of the game's runs. */
final class GdxFields {
    static final String GDX = "com.badlogic.gdx.";

    /** A game's subclass may have a field of the same name, and the inherited one comes first. */
    private static final ClassValue<Map<String, Field>> FIELDS = new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
            Map<String, Field> fields = new LinkedHashMap<>();
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
                if (owner.getName().startsWith(GDX)) {
                    ReflectiveFields.of(owner).stream()
                            .filter(Field::trySetAccessible)
                            .forEach(field -> fields.putIfAbsent(field.getName(), field));
                    break;
                }
            }
            return fields;
        }
    };

    private static final ClassValue<Map<String, Method[]>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, Method[]> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private GdxFields() {}

    /** The instance fields that libGDX declares for a class. */
    static Collection<Field> all(Class<?> type) {
        return FIELDS.get(type).values();
    }

    /** Null also if this release of libGDX has no such field. */
    static @Nullable Object find(Object owner, String name) {
        Field field = FIELDS.get(owner.getClass()).get(name);
        return field == null ? null : ReflectiveFields.get(field, owner);
    }

    static Object get(Object owner, String name) {
        return Objects.requireNonNull(find(owner, name), name);
    }

    static void set(Object owner, String name, @Nullable Object value) {
        ReflectiveFields.set(Objects.requireNonNull(FIELDS.get(owner.getClass()).get(name), name), owner, value);
    }

    /** A class below libGDX's package, from the same copy of libGDX as another class. It is not initialised. */
    static Class<?> load(Class<?> neighbour, String name) {
        try {
            return Class.forName(GDX + name, false, neighbour.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    /** Calls the most specific public constructor that takes these arguments. */
    static Object construct(Class<?> type, Object... arguments) {
        return invoke(type.getConstructors(), arguments, made -> made.newInstance(arguments));
    }

    /** As {@link #construct}, for a method. Gives the target if the method returns nothing. */
    static Object call(Object target, String name, Object... arguments) {
        Method[] named = METHODS.get(target.getClass())
                .computeIfAbsent(
                        name,
                        first -> Arrays.stream(target.getClass().getMethods())
                                .filter(method -> method.getName().equals(name) && method.trySetAccessible())
                                .toArray(Method[]::new));
        return invoke(named, arguments, method -> Objects.requireNonNullElse(method.invoke(target, arguments), target));
    }

    private interface Invocation<E> {
        Object run(E executable) throws ReflectiveOperationException;
    }

    private static <E extends Executable> Object invoke(E[] candidates, Object[] arguments, Invocation<E> invocation) {
        E best = null;
        for (E candidate : candidates) {
            Class<?>[] types = candidate.getParameterTypes();
            boolean fits = types.length == arguments.length
                    && IntStream.range(0, types.length)
                            .allMatch(i -> ReflectiveFields.boxed(types[i]).isInstance(arguments[i]));
            if (fits
                    && (best == null || (types.length > 0 && best.getParameterTypes()[0].isAssignableFrom(types[0])))) {
                best = candidate;
            }
        }
        if (best == null) {
            throw new IllegalStateException("this version of libGDX is not supported: a method has changed");
        }
        try {
            return invocation.run(best);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }
}
