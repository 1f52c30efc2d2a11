package dev.espalier.ecs.internal.inspect.objects;

import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reports the game's stores to a field, which the agent rewrites for as long as anything listens. Any thread. */
public interface StoreWatcher {
    /**
     * Adds a listener, or changes its owners. It is called after each store, on the thread that made it, with the
     * field's owner. It must not throw.
     *
     * @param owners the objects of interest; null for all, and for a static field
     * @return completes once the stores are rewritten, with false if some could not be
     */
    CompletableFuture<Boolean> watch(Field field, Consumer<@Nullable Object> listener, @Nullable List<Object> owners);

    void unwatch(Field field, Consumer<@Nullable Object> listener);
}
