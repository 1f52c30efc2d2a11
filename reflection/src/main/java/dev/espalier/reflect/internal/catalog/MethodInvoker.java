package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds and calls instance methods of any visibility. */
public final class MethodInvoker {
    private static final List<Class<?>> WIDENING =
            List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

    private MethodInvoker() {}

    /** The instance methods of a class, inherited ones included, a subclass's before those that it overrides. */
    public static List<Method> of(Class<?> type) {
        Set<Method> methods = new LinkedHashSet<>();
        for (Class<?> owner = type; owner != null && owner != Object.class; owner = owner.getSuperclass()) {
            methods.addAll(List.of(owner.getDeclaredMethods()));
        }
        methods.addAll(List.of(type.getMethods()));
        return methods.stream()
                .filter(method -> !method.isSynthetic() && !Modifier.isStatic(method.getModifiers()))
                .toList();
    }

    /** Calls the most specific method of this name that takes these arguments. */
    public static @Nullable Object invoke(Object target, String name, @Nullable Object[] arguments) {
        Method best = null;
        for (Method method : of(target.getClass())) {
            if (method.getName().equals(name)
                    && takes(method, arguments)
                    && (best == null || narrower(method, best))
                    && method.trySetAccessible()) {
                best = method;
            }
        }
        if (best == null) {
            String given = Arrays.stream(arguments)
                    .map(argument ->
                            argument == null ? "null" : argument.getClass().getSimpleName())
                    .collect(Collectors.joining(", "));
            throw new IllegalArgumentException(
                    target.getClass().getSimpleName() + " has no method " + name + "(" + given + ")");
        }
        return call(best, target, arguments);
    }

    static @Nullable Object call(Method method, Object target, @Nullable Object[] arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private static boolean takes(Method method, @Nullable Object[] arguments) {
        Class<?>[] types = method.getParameterTypes();
        return types.length == arguments.length
                && IntStream.range(0, types.length).allMatch(i -> {
                    Object argument = arguments[i];
                    return argument == null ? !types[i].isPrimitive() : accepts(types[i], argument.getClass());
                });
    }

    private static boolean narrower(Method method, Method other) {
        Class<?>[] mine = method.getParameterTypes();
        Class<?>[] theirs = other.getParameterTypes();
        return !Arrays.equals(mine, theirs)
                && IntStream.range(0, mine.length).allMatch(i -> accepts(theirs[i], ReflectiveFields.boxed(mine[i])));
    }

    private static boolean accepts(Class<?> parameter, Class<?> argument) {
        int rank = WIDENING.indexOf(argument);
        Class<?> boxed = ReflectiveFields.boxed(parameter);
        return boxed.isAssignableFrom(argument)
                || (parameter.isPrimitive() && rank >= 0 && rank < WIDENING.indexOf(boxed));
    }
}
