package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.io.HeapBudget;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the objects of one save that are reached more than once, before any is written. */
public final class ObjectGraph {
    private static final int BYTES_PER_OBJECT = 32;
    private final ReachedObjects reached = new ReachedObjects();

    /** For each shared object, whether its places differ in their type arguments. */
    private final IdentityHashMap<Object, Boolean> shared = new IdentityHashMap<>();

    private final Set<Object> finishedRecords = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Object> openRecords = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<Object, Integer> valueVisits = new IdentityHashMap<>();
    private final Deque<Object> waiting = new ArrayDeque<>();
    private final BiConsumer<TypeModel, Object> visitor = this::visit;
    private final Predicate<Object> isRoot;
    private int depth;

    /** @param isRoot whether an object is one of those that {@link #addRoot} gets, which are written where they are */
    public ObjectGraph(Predicate<Object> isRoot) {
        this.isRoot = isRoot;
    }

    /** Whether objects of a type can hold any that could be shared. */
    public static boolean canShare(TypeModel model) {
        return !(model instanceof StructModel) || model.parts().stream().anyMatch(ObjectGraph::isObject);
    }

    private static boolean isObject(TypeModel model) {
        return !(model instanceof ScalarModel || model instanceof EnumModel || model instanceof HandleModel);
    }

    public void addRoot(TypeModel model, Object root) {
        model.modelOf(root).eachPart(root, visitor);
        while (!waiting.isEmpty()) {
            TypeModel next = (TypeModel) waiting.remove();
            next.eachPart(waiting.remove(), visitor);
        }
    }

    /** Counts an object as shared, since something that is not walked here holds it too. */
    public void addShared(TypeModel model, Object object) {
        addRoot(new OptionalModel(model), Optional.of(object));
        // How the other holder declares it is not known.
        shared.put(object, true);
    }

    /** Counts an object that the roots lead to as shared, even if only one place holds it. */
    public void keepShared(Object object) {
        shared.putIfAbsent(object, false);
    }

    public boolean hasShared() {
        return !shared.isEmpty();
    }

    /** As {@link #addShared}, once the roots are added and for an object whose other places declare it the same way. */
    public void markShared(TypeModel model, Object object) {
        if (reached.get(object) == null && !isRoot.test(object)) {
            addRoot(new OptionalModel(model), Optional.of(object));
        }
        shared.putIfAbsent(object, false);
    }

    /** What describes a mutable object that was reached; null for a root and for any other. */
    public @Nullable TypeModel modelOf(Object object) {
        return reached.get(object);
    }

    /** Gives each mutable object that was reached, but no root. */
    public void eachReached(BiConsumer<Object, TypeModel> action) {
        reached.forEach(action);
    }

    public boolean isShared(Object object) {
        return !shared.isEmpty() && shared.containsKey(object);
    }

    boolean hasMixedTypes(Object object) {
        return shared.getOrDefault(object, false);
    }

    private void visit(TypeModel declared, Object object) {
        TypeModel model = declared.modelOf(object);
        if (!model.hasIdentity(object)) {
            // It is written once for each place, so a second visit is what shows its parts to be shared.
            if (model instanceof OptionalModel || (model.nests() && valueVisits.merge(object, 1, Integer::sum) <= 2)) {
                enter(model, object);
            }
            return;
        }
        TypeModel first = isRoot.test(object) ? model : reached.putIfAbsent(object, model);
        if (first == null) {
            enter(model, object);
            return;
        }
        boolean mixed = first != model && !first.kind().equals(model.kind());
        if (shared.putIfAbsent(object, mixed) != null && mixed) {
            shared.put(object, true);
        }
        if (model.type().isRecord()) {
            shareMutableParts(model, object, null);
        }
    }

    private void enter(TypeModel model, Object object) {
        HeapBudget.charge(BYTES_PER_OBJECT);
        if (depth < ObjectEncoder.MAX_DEPTH) {
            depth++;
            model.eachPart(object, visitor);
            depth--;
        } else {
            waiting.add(model);
            waiting.add(object);
        }
    }

    /**
     * Marks a record's mutable parts as shared. A record exists only once its parts do, so a load that reaches it again
     * in a cycle starts building it again, and ends only if the next mutable object on that path is found by name.
     * A collection is the last choice, since the record may copy one that is not yet filled.
     */
    private void shareMutableParts(TypeModel model, Object object, @Nullable Object collection) {
        boolean struct = model instanceof StructModel;
        if (struct && !model.type().isRecord()) {
            if (model.hasIdentity(object)) {
                shared.putIfAbsent(object, false);
            }
        } else if (!openRecords.add(object)) {
            if (collection != null) {
                shared.putIfAbsent(collection, false);
            }
        } else {
            Object last = !struct && model.hasIdentity(object) ? object : collection;
            if (finishedRecords.add(object)) {
                Supplier<Boolean> parts = () -> {
                    model.eachPart(object, (place, part) -> {
                        TypeModel actual = place.modelOf(part);
                        if (actual.nests() || actual instanceof OptionalModel) {
                            shareMutableParts(actual, part, last);
                        }
                    });
                    return true;
                };
                var unused =
                        DeepRecursion.needsStack(openRecords.size()) ? DeepRecursion.onFreshStack(parts) : parts.get();
            }
            openRecords.remove(object);
        }
    }
}
