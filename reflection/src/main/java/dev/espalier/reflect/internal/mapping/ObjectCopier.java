package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes one deep copy, or relinks in place. Each object is visited once, so sharing and cycles are kept. */
public final class ObjectCopier {
    private static final int BYTES_PER_OBJECT = 64;
    private static final int EAGER_DEPTH = 100;

    private final boolean copying;
    private final @Nullable LongUnaryOperator links;
    private final IdentityHashMap<Object, Object> results;
    private final Deque<Runnable> postponed = new ArrayDeque<>(0);
    private final List<Runnable> refills = new ArrayList<>(0);
    private boolean incomplete;
    private boolean sharesResources;
    private int depth;

    private ObjectCopier(boolean copying, @Nullable LongUnaryOperator links) {
        this.copying = copying;
        this.links = links;
        this.results = links instanceof CopyScope scope ? scope.copies : new IdentityHashMap<>(4);
    }

    /**
     * A deep copy; without {@code links}, references stay as they are.
     *
     * @throws ValueException if the object holds a resource that has one owner
     */
    public static @Nullable Object copy(TypeModel model, @Nullable Object object, @Nullable LongUnaryOperator links) {
        return new ObjectCopier(true, links).run(model, object);
    }

    /** A deep copy that is only read, or that takes the original's place, and so may share its resources. */
    public static @Nullable Object copySharingResources(
            TypeModel model, @Nullable Object object, @Nullable LongUnaryOperator links) {
        ObjectCopier mapper = new ObjectCopier(true, links);
        mapper.sharesResources = true;
        return mapper.run(model, object);
    }

    public static @Nullable Object relink(TypeModel model, Object object, LongUnaryOperator links) {
        return model.modelOf(object).mayHoldReferences() ? new ObjectCopier(false, links).run(model, object) : object;
    }

    private @Nullable Object run(TypeModel model, @Nullable Object object) {
        Object result = map(model, object);
        while (!postponed.isEmpty()) {
            postponed.remove().run();
        }
        refills.forEach(Runnable::run);
        return result;
    }

    boolean copying() {
        return copying;
    }

    /** Whether the current object is nested in the requested one, whose copy the caller may later change. */
    boolean isInPart() {
        return depth > 1;
    }

    boolean sharesResources() {
        return sharesResources;
    }

    CopyScope.@Nullable Ownership ownership() {
        return links instanceof CopyScope scope ? scope.ownership : null;
    }

    boolean relinking() {
        return links != null;
    }

    long link(long handle) {
        return links == null ? handle : links.applyAsLong(handle);
    }

    /** The object itself, which a copy then holds too, unless it is a resource that has one owner. */
    Object share(Object object) {
        if (copying && !sharesResources && LibraryClasses.isOwnedResource(object.getClass())) {
            throw ObjectPart.problem("a copy cannot share this "
                    + object.getClass().getSimpleName() + " with its original, and cannot be given one of its own");
        }
        return object;
    }

    @Nullable
    Object map(TypeModel declared, @Nullable Object object) {
        if (object == null) {
            return null;
        }
        TypeModel model = declared.modelOf(object);
        if (!copying && !model.mayHoldReferences()) {
            return object;
        }
        BiFunction<Object, LongUnaryOperator, Object> hook = model.relinkHook();
        boolean single = hook != null || model.hasIdentity(object);
        if (!single && !model.nests()) {
            return model.map(object, this);
        }
        // An immutable object in a cycle is found again too, but its mutable copy must not be shared.
        Object known = results.get(object);
        if (known != null && model.type().isInstance(known)) {
            incomplete = true;
            return known;
        }
        if (copying && HeapBudget.isActive()) {
            HeapBudget.charge(BYTES_PER_OBJECT + (long) Long.BYTES * model.size(object));
        }
        depth++;
        Object result;
        try {
            // A record is built from its finished parts, so a chain of them cannot be postponed.
            result = DeepRecursion.needsStack(depth)
                    ? DeepRecursion.onFreshStack(() -> model.map(object, this))
                    : model.map(object, this);
        } finally {
            depth--;
        }
        if (result != null && hook != null && links != null) {
            result = hook.apply(result, links);
        }
        if (result != null && single) {
            results.put(object, result);
        } else {
            results.remove(object);
        }
        return result;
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
    void fill(TypeModel model, Runnable filling) {
        if (depth < EAGER_DEPTH || model.relinkHook() != null) {
            filling.run();
        } else {
            incomplete = true;
            postponed.add(filling);
        }
    }

    /** Runs something once every object is complete. */
    void atTheEnd(Runnable action) {
        refills.add(action);
    }

    /** Fills a collection that hashes or compares its items: again at the end, if some may not be complete yet. */
    void fillKeyed(Runnable clear, Runnable fill) {
        if (incomplete) {
            ObjectDecoder.fillTwice(refills, clear, fill);
        } else {
            fill.run();
        }
    }
}
