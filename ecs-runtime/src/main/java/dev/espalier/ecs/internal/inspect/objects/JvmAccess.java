package dev.espalier.ecs.internal.inspect.objects;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What only an agent can find out about the JVM. Each part crosses the bridge as a JDK type.
 *
 * @param opener makes a private field of the JDK's collections readable
 * @param parameterNames reads them from a class file's debug information; empty if there is none
 */
public record JvmAccess(
        Supplier<Class<?>[]> loadedClasses,
        Predicate<Class<?>> isInitialised,
        Predicate<Field> opener,
        Function<Method, List<String>> parameterNames,
        StoreWatcher stores) {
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
                parameterNames,
                "watch",
                (Function<Object[], CompletableFuture<Boolean>>)
                        call -> stores.watch(part(call, 0), part(call, 1), part(call, 2)),
                "unwatch",
                (BiConsumer<Field, Consumer<@Nullable Object>>) stores::unwatch);
    }

    /** The agent's {@link StoreWatcher}, from the other side of the bridge. */
    private record BridgedStores(
            Function<@Nullable Object[], CompletableFuture<Boolean>> watch,
            BiConsumer<Field, Consumer<@Nullable Object>> unwatch)
            implements StoreWatcher {
        @Override
        public CompletableFuture<Boolean> watch(
                Field field, Consumer<@Nullable Object> listener, @Nullable List<Object> owners) {
            return watch.apply(new @Nullable Object[] {field, listener, owners});
        }

        @Override
        public void unwatch(Field field, Consumer<@Nullable Object> listener) {
            unwatch.accept(field, listener);
        }
    }

    public static JvmAccess fromMessage(Map<String, Object> message) {
        return new JvmAccess(
                part(message, "loadedClasses"),
                part(message, "isInitialised"),
                part(message, "opener"),
                part(message, "parameterNames"),
                new BridgedStores(part(message, "watch"), part(message, "unwatch")));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The bridge's version fixes each item's type.
    private static <T> T part(Object[] call, int index) {
        return (T) call[index];
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The bridge's version fixes each key's type.
    private static <T> T part(Map<String, Object> message, String key) {
        return (T) Objects.requireNonNull(message.get(key), key);
    }
}
