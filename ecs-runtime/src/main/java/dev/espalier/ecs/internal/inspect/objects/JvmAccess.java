package dev.espalier.ecs.internal.inspect.objects;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * What only an agent can find out about the JVM. Each part has a JDK type, since it crosses the bridge.
 *
 * @param opener makes a private field of the JDK's collections readable
 * @param parameterNames reads them from a class file's debug information; empty if there is none
 */
public record JvmAccess(
        Supplier<Class<?>[]> loadedClasses,
        Predicate<Class<?>> isInitialised,
        Predicate<Field> opener,
        Function<Method, List<String>> parameterNames) {
    /** The bridge's {@code jvm} message. */
    public Map<String, Object> toMessage() {
        return Map.of(
                "op",
                "jvm",
                "loadedClasses",
                loadedClasses,
                "isInitialised",
                isInitialised,
                "opener",
                opener,
                "parameterNames",
                parameterNames);
    }

    public static JvmAccess fromMessage(Map<String, Object> message) {
        return new JvmAccess(
                part(message, "loadedClasses"),
                part(message, "isInitialised"),
                part(message, "opener"),
                part(message, "parameterNames"));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The bridge's version fixes each key's type.
    private static <T> T part(Map<String, Object> message, String key) {
        return (T) Objects.requireNonNull(message.get(key), key);
    }
}
