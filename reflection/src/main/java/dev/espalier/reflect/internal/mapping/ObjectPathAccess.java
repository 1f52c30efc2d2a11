package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads and writes one place inside an object. Errors are {@link ValueException}s that carry the path. */
public final class ObjectPathAccess {
    private static final FieldPath.Step CHILDREN = new FieldPath.Key(ActorProperty.CHILDREN);

    private final FieldPath path;
    private final ObjectEncoder encoder = new ObjectEncoder();
    private final List<ObjectPart> trail = new ArrayList<>();
    private TypeModel model;
    private @Nullable Object object;
    private boolean inDerivedList;

    private ObjectPathAccess(TypeModel model, Object root, FieldPath path) {
        this.model = model;
        this.object = root;
        this.path = path;
    }

    public static Value read(TypeModel model, Object root, FieldPath path) {
        ObjectPathAccess at =
                new ObjectPathAccess(model, root, path).descend(false).existing();
        try {
            return at.rest().get(at.encoder.encode(at.model, at.object));
        } catch (ValueException e) {
            throw e.under(at.reached());
        }
    }

    public static Object write(TypeModel model, Object root, FieldPath path, Value value) {
        ObjectPathAccess at = new ObjectPathAccess(model, root, path).descend(true);
        ObjectDecoder decoder = ObjectDecoder.editing();
        Object decoded;
        try {
            Value whole = value;
            if (!at.rest().isRoot()) {
                Value old = at.encoder.encode(at.model, at.object);
                if (ValueTrees.isOpaque(old)) {
                    throw ObjectPart.problem("this object is opaque and has no parts");
                }
                whole = at.rest().set(old, value);
            }
            decoded = decoder.decode(at.model, whole, at.object);
        } catch (ValueException e) {
            throw e.under(at.reached());
        }
        boolean inPlace = at.isPinned() && !decoder.closedCycle() && at.model.tryOverwrite(at.object, decoded);
        return at.store(inPlace ? at.object : decoded);
    }

    /**
     * As {@link #write}, for a stored value. The root may be a shared collection.
     *
     * @param succeeds false if what is there is shared with others, and so is neither changed nor reused
     */
    public static Object store(
            TypeModel model, Object root, FieldPath path, Value value, SharedValues shared, boolean succeeds) {
        ObjectPathAccess at =
                new ObjectPathAccess(model, root, path).descend(false).arrived();
        Object previous = succeeds && !ValueTrees.isShared(value) ? at.object : null;
        Object decoded;
        try {
            decoded = ObjectDecoder.editing(shared).decode(at.model, value, previous);
        } catch (ValueException e) {
            throw e.under(path);
        }
        boolean inPlace = previous != null
                && decoded != null
                && (path.isRoot()
                        ? model.isEditedInPlace()
                        : at.isPinned() && previous.getClass() == decoded.getClass())
                && at.model.tryOverwrite(previous, decoded);
        return at.store(inPlace ? previous : decoded);
    }

    /** Returns an action that undoes a {@link #store} at a place, or a change to a map's keys, and returns the root. */
    public static Supplier<Object> rememberIn(TypeModel model, Supplier<Object> root, FieldPath path) {
        ObjectPathAccess at = new ObjectPathAccess(model, root.get(), path)
                .descend(false)
                .existing()
                .arrived();
        ObjectSnapshot contents = new ObjectSnapshot(at.object);
        if (at.isPinned() || at.object instanceof Map || at.object instanceof Collection) {
            contents.keep(at.model, at.object);
        }
        at.keepBodies(contents);
        return () -> set(model, root.get(), path, contents.restore());
    }

    /** The object at a place, or null if the place holds none. */
    public static ObjectMatcher.@Nullable Match find(TypeModel model, Object root, FieldPath path) {
        ObjectPathAccess at = new ObjectPathAccess(model, root, path)
                .descend(false)
                .existing()
                .arrived();
        return at.object == null ? null : new ObjectMatcher.Match(at.model.modelOf(at.object), at.object);
    }

    /**
     * A place as seen from the innermost mutable object on its path, at most {@code maxDepth} steps below the root. Null
     * if there is none below the root. A body or an actor is part of its holder, since reading it makes copies.
     */
    public static @Nullable ObjectSite innermost(TypeModel model, Object root, FieldPath path, int maxDepth) {
        ObjectPathAccess at = new ObjectPathAccess(model, root, path);
        try {
            at.descend(false);
        } catch (ValueException noSuchPlace) {
            return null;
        }
        List<FieldPath.Step> steps = path.steps();
        ObjectSite found = null;
        // A codec's object has no parts, and a write replaces it.
        int deepest = Math.min(maxDepth, at.trail.size() - (at.rest().isRoot() ? 0 : 1));
        for (int depth = 1; depth <= deepest; depth++) {
            Object object = at.trail.get(depth - 1).value();
            TypeModel of =
                    object == null ? null : at.trail.get(depth - 1).model().modelOf(object);
            if (object == null || of == null || of instanceof BodyModel || of instanceof ActorModel) {
                break;
            }
            boolean isArrayItem = object.getClass().isArray() && depth < steps.size();
            if (isArrayItem || new ObjectMatcher.Match(of, object).isMutable()) {
                found = new ObjectSite(of, object, new FieldPath(steps.subList(depth, steps.size())));
            }
        }
        return found;
    }

    /** What is at a place, for {@link #set} to put back after a {@link #write} there. */
    public static ObjectSnapshot remember(TypeModel model, Object root, FieldPath path) {
        ObjectPathAccess at = new ObjectPathAccess(model, root, path)
                .descend(false)
                .existing()
                .arrived();
        ObjectSnapshot contents = new ObjectSnapshot(at.object);
        if (at.isPinned()) {
            contents.keep(at.model, at.object);
        }
        at.keepBodies(contents);
        return contents;
    }

    /** A write changes a body in place, however deep in the value it lies. */
    private void keepBodies(ObjectSnapshot contents) {
        if (object != null && model.modelOf(object).declaresBodies()) {
            BodyModel.eachBody(model, object, contents::keep);
        }
    }

    /** Whether to write in place. Another engine's systems may hold a component, and any code may hold a collection. */
    private boolean isPinned() {
        return trail.isEmpty() ? model.isForeign() : trail.get(trail.size() - 1).pinned() || model.isEditedInPlace();
    }

    /** Whether a place is a final or non-null field in which null would stand for no object, and not for an empty optional. */
    public static boolean needsObject(TypeModel model, Object root, FieldPath path) {
        try {
            ObjectPathAccess at = new ObjectPathAccess(model, root, path).descend(false);
            return at.rest().isRoot()
                    && !at.trail.isEmpty()
                    && at.trail.get(at.trail.size() - 1).required()
                    && at.model.decodeNull() == null;
        } catch (ValueException noSuchPlace) {
            return false;
        }
    }

    public static @Nullable Object get(TypeModel model, Object root, FieldPath path) {
        return new ObjectPathAccess(model, root, path).descend(false).existing().arrived().object;
    }

    /** Null unless the path leads through objects to a collection. */
    public static @Nullable CollectionEditor editor(TypeModel model, Object root, FieldPath path) {
        ObjectPathAccess at;
        try {
            at = new ObjectPathAccess(model, root, path)
                    .descend(false)
                    .existing()
                    .arrived();
        } catch (ValueException insideAValue) {
            return null;
        }
        Object collection = at.object;
        // A body's lists and a group's children are made anew for each read, so their items could not be found again.
        if (collection == null || !at.model.describes(collection) || at.inDerivedList) {
            return null;
        }
        // Items are told apart and sorted as in the whole value, where a cycle ends at the objects above them.
        at.encoder.enter(at.model, collection);
        List<@Nullable Object> items = at.model.itemsOf(collection, at.encoder);
        return items == null ? null : new CollectionEditor(at.model, collection, items, at.encoder);
    }

    public static Object set(TypeModel model, Object root, FieldPath path, @Nullable Object value) {
        ObjectPathAccess at =
                new ObjectPathAccess(model, root, path).descend(false).arrived();
        Class<?> type = at.model.type();
        if (value == null ? type.isPrimitive() : !ReflectiveFields.boxed(type).isInstance(value)) {
            String found = value == null ? "null" : value.getClass().getSimpleName();
            throw new ValueException(path, "expected " + type.getSimpleName() + ", found " + found);
        }
        return at.store(value);
    }

    /** Follows the path for as long as it leads through objects. */
    private ObjectPathAccess descend(boolean writing) {
        List<FieldPath.Step> steps = path.steps();
        while (trail.size() < steps.size() && object != null) {
            int depth = trail.size();
            if (writing && model.rekeys(steps.subList(depth, steps.size()))) {
                break;
            }
            ObjectPart part;
            try {
                part = model.partOfAny(object, steps.get(depth), encoder);
            } catch (ValueException e) {
                throw e.under(path.prefix(depth + 1));
            }
            if (part == null) {
                break;
            }
            trail.add(part);
            inDerivedList |= model instanceof BodyModel
                    || (steps.get(depth).equals(CHILDREN) && model.modelOf(object) instanceof ActorModel);
            model = part.model();
            object = part.value();
        }
        return rest().isRoot() ? this : existing();
    }

    private ObjectPathAccess existing() {
        if (!trail.isEmpty() && !trail.get(trail.size() - 1).exists()) {
            throw new ValueException(reached(), "no such key");
        }
        return this;
    }

    private ObjectPathAccess arrived() {
        if (!rest().isRoot()) {
            throw new ValueException(reached(), (object == null ? "null" : "this object") + " has no part " + rest());
        }
        return this;
    }

    private FieldPath reached() {
        return path.prefix(trail.size());
    }

    private FieldPath rest() {
        return new FieldPath(path.steps().subList(trail.size(), path.steps().size()));
    }

    /** Works outwards, so that every record on the way has accepted its new part before anything is changed. */
    private Object store(@Nullable Object value) {
        Object stored = value;
        for (int depth = trail.size() - 1; depth >= 0; depth--) {
            try {
                stored = trail.get(depth).replace().apply(stored);
            } catch (ValueException e) {
                throw e.under(path);
            } catch (RuntimeException | AssertionError e) {
                throw new ValueException(path, "refused: " + (e.getMessage() == null ? e : e.getMessage()));
            }
        }
        if (stored == null) {
            throw new ValueException(path, "the whole value cannot be null");
        }
        return stored;
    }
}
