package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets a recursive walk go to any depth, by continuing on a thread with a large stack while the caller waits. */
final class DeepRecursion {
    private static final int CALLERS_DEPTH = 200;
    private static final int LEVELS_PER_STACK = 20_000;
    private static final long STACK_BYTES = 4096L * LEVELS_PER_STACK;

    private DeepRecursion() {}

    /** Whether the step to this depth must be made with {@link #onFreshStack}. */
    static boolean needsStack(int depth) {
        return depth % LEVELS_PER_STACK == CALLERS_DEPTH;
    }

    static <T extends @Nullable Object> T onFreshStack(Supplier<T> rest) {
        try {
            return CompletableFuture.supplyAsync(
                            rest, task -> new Thread(null, task, "espalier-long-chain", STACK_BYTES).start())
                    .join();
        } catch (CompletionException e) {
            throw ReflectiveFields.unchecked(Objects.requireNonNullElse(e.getCause(), e));
        }
    }
}
