package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.annotation.Migration;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Finds a class's migrations, by the version that each starts from. */
final class MigrationSteps {
    private MigrationSteps() {}

    static SortedMap<Integer, UnaryOperator<Value>> of(Class<?> type, int version, TypeSettings settings) {
        SortedMap<Integer, UnaryOperator<Value>> steps = new TreeMap<>();
        for (Method method : methods(type)) {
            Migration marked = method.getAnnotation(Migration.class);
            if (marked != null && steps.put(marked.from(), step(method)) != null) {
                throw new IllegalArgumentException(
                        type.getName() + " has two migrations from version " + marked.from());
            }
        }
        steps.putAll(settings.migrations);
        for (int from : steps.keySet()) {
            if (from < 1 || from >= version) {
                throw new IllegalArgumentException(type.getName() + " is at version " + version
                        + ", so its migration from version " + from + " would never run; raise its version");
            }
        }
        return steps;
    }

    private static List<Method> methods(Class<?> type) {
        try {
            return List.of(type.getDeclaredMethods());
        } catch (LinkageError e) {
            // Some method mentions a class that is not on the class path; the fields are still of use.
            return List.of();
        }
    }

    private static UnaryOperator<Value> step(Method method) {
        if (!Modifier.isStatic(method.getModifiers())
                || !List.of(method.getParameterTypes()).equals(List.of(Value.class))
                || !Value.class.isAssignableFrom(method.getReturnType())
                || !method.trySetAccessible()) {
            throw new IllegalArgumentException(method + ": a migration is a static method from Value to Value");
        }
        return value -> {
            try {
                return (Value) Objects.requireNonNull(method.invoke(null, value), "it returned null");
            } catch (ReflectiveOperationException e) {
                throw ReflectiveFields.unchecked(e);
            }
        };
    }
}
