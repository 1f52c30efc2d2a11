package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.internal.access.Fields;
import dev.espalier.reflect.internal.limit.HeapBudget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One deep copy, or one relink in place. Each object is visited once, so sharing and cycles are kept. */
public final class Mapper {
    private static final int BYTES_AN_OBJECT = 64;
    private static final int EAGER_DEPTH = 100;
    private static final int CALLERS_DEPTH = 400;
    private static final int LEVELS_PER_STACK = 10_000;
    private static final long STACK_BYTES = 4096L * LEVELS_PER_STACK;

    private final boolean copying;
    private final @Nullable LongUnaryOperator links;
    private final IdentityHashMap<Object, Object> results = new IdentityHashMap<>(4);
    private final Deque<Runnable> postponed = new ArrayDeque<>(0);
    private int depth;

    private Mapper(boolean copying, @Nullable LongUnaryOperator links) {
        this.copying = copying;
        this.links = links;
    }

    /** A deep copy; without {@code links}, references stay as they are. */
    public static @Nullable Object copy(Model model, @Nullable Object object, @Nullable LongUnaryOperator links) {
        return new Mapper(true, links).run(model, object);
    }

    public static @Nullable Object relink(Model model, Object object, LongUnaryOperator links) {
        return model.mayHoldReferences() ? new Mapper(false, links).run(model, object) : object;
    }

    private @Nullable Object run(Model model, @Nullable Object object) {
        Object result = map(model, object);
        while (!postponed.isEmpty()) {
            postponed.remove().run();
        }
        return result;
    }

    boolean copying() {
        return copying;
    }

    boolean relinking() {
        return links != null;
    }

    long link(long handle) {
        return links == null ? handle : links.applyAsLong(handle);
    }

    @Nullable
    Object map(Model model, @Nullable Object object) {
        if (object == null || !(copying || model.mayHoldReferences()) || !model.describes(object)) {
            return object;
        }
        BiFunction<Object, LongUnaryOperator, Object> hook = model.relinkHook();
        if (!model.nests() && hook == null) {
            return model.map(object, this);
        }
        Object known = results.get(object);
        if (known != null && model.type().isInstance(known)) {
            return known;
        }
        if (copying && HeapBudget.isActive()) {
            HeapBudget.charge(BYTES_AN_OBJECT + (long) Long.BYTES * model.size(object));
        }
        depth++;
        Object result = depth % LEVELS_PER_STACK == CALLERS_DEPTH
                ? onFreshStack(() -> model.map(object, this))
                : model.map(object, this);
        depth--;
        if (result != null && hook != null && links != null) {
            result = hook.apply(result, links);
        }
        if (result != null) {
            results.put(object, result);
        }
        return result;
    }

    /**
     * A record is built from its finished parts, so a chain of them cannot be postponed. It goes on in a thread with a
     * large stack, while this one waits.
     */
    private static @Nullable Object onFreshStack(Supplier<@Nullable Object> rest) {
        try {
            return CompletableFuture.supplyAsync(
                            rest, task -> new Thread(null, task, "espalier-deep-copy", STACK_BYTES).start())
                    .join();
        } catch (CompletionException e) {
            throw Fields.unchecked(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** Notes an object's result before its parts are visited, since they may lead back to it. */
    void remember(Object object, Object result) {
        results.put(object, result);
    }

    /** The result that a cycle has already given this object, if any. */
    @Nullable
    Object known(Object object) {
        return results.get(object);
    }

    /** Fills a mutable object: now, or later if a long chain would otherwise exhaust the stack. */
    void fill(Model model, Runnable filling) {
        if (depth < EAGER_DEPTH || model.relinkHook() != null) {
            filling.run();
        } else {
            postponed.add(filling);
        }
    }
}
