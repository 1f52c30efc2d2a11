package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.mapping.library.art.KeptObjects;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds new objects from a value, in one pass. The objects that they replace are read and never changed. */
public final class ObjectDecoder {
    private static final Set<String> TAGS = Set.of(ValueTrees.TYPE, ValueTrees.KIND);

    /** A record in a cycle is built again for each unfinished path that leads to it. */
    private static final int MAX_ATTEMPTS = 100_000;

    private @Nullable SharedValues shared;
    private @Nullable IdentityHashMap<Object, Object> successors;
    private SharedValues.@Nullable Entry building;
    private @Nullable List<Runnable> refills;
    private @Nullable KeptObjects kept;
    private int depth;
    private int stack;
    private boolean editing;
    private boolean closedCycle;
    private boolean nullIsNoEntity;

    private @Nullable ObjectRestorer restorer;
    private Predecessors predecessors = Predecessors.DEFAULTS;

    /** The live object whose replacement is being built. */
    private @Nullable Object succeeded;

    /** The last predecessor that was found to fit its place. */
    private @Nullable Object fitting;

    /** What the objects that are passed as {@code previous} are, at this depth of a restore. */
    private enum Predecessors {
        /** What a constructor made, as in a load. */
        DEFAULTS,
        /** Live objects, whose unchanged parts are kept. */
        OWN,
        /** Live objects that others hold too, of which only the unstored parts are reused. */
        SHARED
    }

    public ObjectDecoder() {}

    /** A decoder for values that may name shared objects. It may be used again and again. */
    public ObjectDecoder(@Nullable SharedValues shared) {
        this.shared = shared;
    }

    ObjectDecoder(SharedValues shared, ObjectRestorer restorer) {
        this.shared = shared;
        this.restorer = restorer;
    }

    /** Builds the replacement for a live object, or of none, in a restore. */
    @Nullable
    Object succeeding(@Nullable Object live, Supplier<@Nullable Object> build) {
        succeeded = live;
        return among(live == null ? Predecessors.DEFAULTS : Predecessors.OWN, build);
    }

    private @Nullable Object among(Predecessors inner, Supplier<@Nullable Object> build) {
        Predecessors outer = predecessors;
        predecessors = inner;
        try {
            return build.get();
        } finally {
            predecessors = outer;
        }
    }

    /** Gives an old part the value that a new one has if it is the same. */
    ObjectEncoder encoder() {
        return restorer == null || predecessors == Predecessors.DEFAULTS ? new ObjectEncoder() : restorer.encoder();
    }

    /** Whether an old part whose value is the same may become part of the new object. */
    boolean keepsParts() {
        return predecessors != Predecessors.SHARED;
    }

    /** Decodes a field, given what it holds in the object that its owner replaces or starts from. */
    @Nullable
    Object member(StructModel owner, int position, Value value, @Nullable Object before) {
        StructModel.Member member = owner.members().get(position);
        TypeModel model = member.model();
        Object previous = before;
        if (predecessors != Predecessors.DEFAULTS && !model.type().isPrimitive()) {
            if (keepsParts() && encoder().member(owner, position, before).equals(value)) {
                return before;
            }
            previous = ObjectRestorer.predecessor(
                    model, value, before, model.isEditedInPlace() ? owner.defaultCollection(position) : null);
            fitting = previous;
        }
        return decode(member.name(), model, value, previous);
    }

    /** A decoder whose result replaces the previous object, and so may reuse its unchanged parts. */
    static ObjectDecoder editing() {
        return editing(null);
    }

    static ObjectDecoder editing(@Nullable SharedValues shared) {
        ObjectDecoder decoder = new ObjectDecoder(shared);
        decoder.editing = true;
        return decoder;
    }

    boolean isLoad() {
        return shared != null;
    }

    boolean isEditing() {
        return editing;
    }

    /** Whether this is a live set or map with an order of its own, rather than what a load starts from. */
    boolean keepsOrderOf(Object previous) {
        return shared == null && ContainerFactory.isInsertionOrdered(previous);
    }

    boolean isUnchanged(TypeModel model, Value value, @Nullable Object previous) {
        return (editing || model.isForeign())
                && previous != null
                && !(model instanceof ScalarModel)
                && new ObjectEncoder().encode(model, previous).equals(value)
                && mayKeep(model, previous);
    }

    /** Whether an old object may be reused. Its displayed value hides sharing, which the stored value rules out. */
    boolean mayKeep(TypeModel model, @Nullable Object old) {
        SharedValues values = shared;
        if (!editing || values == null || old == null) {
            return keepsParts();
        }
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<ObjectMatcher.Match> waiting =
                new ArrayDeque<>(List.of(new ObjectMatcher.Match(model.modelOf(old), old)));
        while (!waiting.isEmpty()) {
            ObjectMatcher.Match next = waiting.remove();
            if (!values.take(next.object())) {
                return false;
            }
            next.model().eachPart(next.object(), (declared, part) -> {
                if (seen.add(part)) {
                    waiting.add(new ObjectMatcher.Match(declared.modelOf(part), part));
                }
            });
        }
        return true;
    }

    /** Whether some new object leads back to one that holds it, whose identity therefore matters. */
    boolean closedCycle() {
        return closedCycle;
    }

    public @Nullable Object decode(TypeModel model, Value value, @Nullable Object previous) {
        if (value.isNull()) {
            return nullIsNoEntity && model instanceof HandleModel
                    ? decode(model, ValueTrees.NO_ENTITY, null)
                    : model.decodeNull();
        }
        if (model instanceof ScalarModel && !(value instanceof Value.Struct)) {
            return model.decode(value, null, this);
        }
        if (stack > 0) {
            boolean taken = editing
                    && shared != null
                    && previous != null
                    && !ValueTrees.isShared(value)
                    && !shared.take(previous);
            return step(model, value, taken ? null : previous);
        }
        try {
            Object object = start(model, value, previous);
            if (refills != null) {
                refills.forEach(Runnable::run);
            }
            return object;
        } catch (ValueException e) {
            throw e;
        } catch (RuntimeException | AssertionError e) {
            throw refusal(model, e);
        } finally {
            refills = null;
            building = null;
        }
    }

    private @Nullable Object start(TypeModel model, Value value, @Nullable Object previous) {
        Value bare = model.isForeign() && ValueTrees.holdsOpaque(value) ? OpaquePreview.removeFrom(value) : value;
        if (!(bare instanceof Value.Struct struct && struct.get(ValueTrees.OBJECTS) instanceof Value.Struct table)
                || model.readsReservedKeys()) {
            return step(model, bare, previous);
        }
        Map<String, SharedValues.Entry> entries = new HashMap<>();
        table.fields().forEach((name, entry) -> entries.put(name, new SharedValues.Entry(() -> entry)));
        SharedValues.Entry root = new SharedValues.Entry(() -> struct.without(ValueTrees.OBJECTS));
        entries.put("", root);
        SharedValues outer = shared;
        shared = reference -> entries.get(reference.get(ValueTrees.SHARED).asText());
        try {
            return build(root, model, previous);
        } finally {
            shared = outer;
        }
    }

    private @Nullable Object step(TypeModel model, Value value, @Nullable Object previous) {
        if (depth > JsonValueReader.WRAPPING && depth >= 2 * JsonValueReader.maxDepth()) {
            throw ObjectPart.problem(ResourceLimit.NESTING.refusal("a value"));
        }
        depth++;
        stack++;
        try {
            return DeepRecursion.needsStack(stack) && !(model instanceof ScalarModel)
                    ? DeepRecursion.onFreshStack(() -> any(model, value, previous))
                    : any(model, value, previous);
        } catch (ValueException e) {
            throw e;
        } catch (RuntimeException | AssertionError e) {
            throw refusal(model, e);
        } finally {
            depth--;
            stack--;
        }
    }

    private @Nullable Object any(TypeModel model, Value value, @Nullable Object previous) {
        Object old = previous;
        if (predecessors != Predecessors.DEFAULTS && old != null && old != fitting) {
            old = ObjectRestorer.predecessor(model, value, old, null);
            fitting = old;
        }
        return value instanceof Value.Struct struct ? struct(model, struct, old) : plain(model, value, old);
    }

    private @Nullable Object plain(TypeModel model, Value value, @Nullable Object previous) {
        Object old = previous != null && model.describes(previous) ? previous : null;
        if (restorer != null && predecessors != Predecessors.DEFAULTS && model.nests()) {
            boolean isOwn = old == succeeded;
            succeeded = null;
            Predecessors inner = old == null
                    ? Predecessors.DEFAULTS
                    : !isOwn && restorer.isShared(old) ? Predecessors.SHARED : predecessors;
            return among(inner, () -> model.decode(value, old, this));
        }
        return model.decode(value, old, this);
    }

    private @Nullable Object struct(TypeModel model, Value.Struct value, @Nullable Object previous) {
        if (value.has(ValueTrees.OPAQUE) && !(model instanceof ScalarModel scalar && scalar.refusesMarkers())) {
            return opaque(model, value, previous);
        }
        if (model.readsReservedKeys()) {
            return plain(model, value, previous);
        }
        if (value.get(ValueTrees.TYPE) instanceof Value.Text name
                && (!model.writesTypeKey() || name.value().equals(model.kind().toString()))) {
            TypeModel actual = model.caseNamed(name.value(), previous == null ? null : previous.getClass())
                    .model();
            if (actual.type() == Object.class) {
                return previous != null && previous.getClass() == Object.class ? previous : new Object();
            }
            if (actual instanceof StructModel) {
                return value.has(ValueTrees.SHARED) ? shared(actual, value, previous) : plain(actual, value, previous);
            }
            // A collection of another class supplies its comparator, but must not decide the class.
            boolean lends = previous != null
                    && (!actual.isEditedInPlace() || actual.type().isInstance(previous));
            return decode(ValueTrees.BARE, actual, value.get(ValueTrees.BARE), lends ? previous : null);
        }
        return value.has(ValueTrees.SHARED) ? shared(model, value, previous) : plain(model, value, previous);
    }

    private @Nullable Object opaque(TypeModel model, Value.Struct marker, @Nullable Object previous) {
        if (marker.has(ValueTrees.HOLE) && !editing && restorer == null) {
            if (model.isForeign() && marker.get(ValueTrees.KEPT_AT) instanceof Value.Text place) {
                return keptAt(place.value(), model);
            }
            throw ObjectPart.problem("the file has only a placeholder where the game had "
                    + marker.get(ValueTrees.OPAQUE).asText() + ", and the component would not work without it");
        }
        if (previous == null && editing && shared == null && restorer == null) {
            throw ObjectPart.problem(
                    marker.get(ValueTrees.OPAQUE) + " stands for an object of the game's, which text cannot"
                            + " bring along, and this place has none to keep");
        }
        return previous == null ? model.decodeNull() : carry(previous);
    }

    private Object keptAt(String place, TypeModel model) {
        kept = kept == null ? new KeptObjects() : kept;
        Object found = kept.find(place);
        if (found == null || !model.type().isInstance(found)) {
            throw ObjectPart.problem("this stands for the game's own " + place + ", and the game now has "
                    + (found == null
                            ? "none there, or several"
                            : "no " + model.type().getSimpleName() + " there"));
        }
        return found;
    }

    /** Whether a key of an object's value says which class it has, and so is no field. */
    static boolean isTag(String key) {
        return TAGS.contains(key);
    }

    private @Nullable Object shared(TypeModel model, Value.Struct reference, @Nullable Object previous) {
        SharedValues.Entry entry = shared == null ? null : shared.find(reference);
        if (entry == null) {
            throw ObjectPart.problem("there is no shared object " + reference.get(ValueTrees.SHARED));
        }
        Object object;
        try {
            Object live = entry.object() == null ? entry.predecessor() : null;
            // A new shared object takes nothing from the one that it replaces in an edit, which others may still hold.
            Object replaced =
                    editing && !(previous instanceof SortedMap || previous instanceof SortedSet) ? null : previous;
            object = live == null ? build(entry, model, replaced) : succeeding(live, () -> build(entry, model, live));
        } catch (ValueException e) {
            // Only the innermost name, since the full path through a long chain is not useful.
            throw e.problem().startsWith("in the shared object ")
                    ? ObjectPart.problem(e.problem())
                    : ObjectPart.problem(
                            "in the shared object " + reference.get(ValueTrees.SHARED) + ", " + e.getMessage());
        }
        if (object != null && restorer != null) {
            restorer.noteShared(object);
        }
        if (object != null && !ReflectiveFields.boxed(model.type()).isInstance(object)) {
            throw ObjectPart.problem("the shared object " + reference.get(ValueTrees.SHARED) + " is a "
                    + object.getClass().getSimpleName() + ", not a "
                    + model.type().getSimpleName());
        }
        return object;
    }

    private @Nullable Object build(SharedValues.Entry entry, TypeModel model, @Nullable Object previous) {
        if (entry.unfinished && refills == null) {
            refills = new ArrayList<>();
        }
        if (entry.object() != null) {
            return entry.object();
        }
        if (++entry.attempts > MAX_ATTEMPTS) {
            throw ObjectPart.problem("it holds itself through a cycle that has no mutable object");
        }
        int outerDepth = depth;
        boolean again = entry.unfinished;
        boolean built = false;
        entry.unfinished = true;
        building = entry;
        depth = 0;
        try {
            Value value = entry.value();
            Object object = value.isNull() ? null : step(model, value, previous);
            if (entry.object() == null && object != null) {
                entry.built(model.modelOf(object), object);
            }
            built = true;
            return entry.object();
        } finally {
            if (!built) {
                entry.built(model, null);
            }
            building = null;
            entry.unfinished = again;
            depth = outerDepth;
        }
    }

    /**
     * Notes a new object before its parts are built, since they may lead back to it.
     *
     * @param object null for one that exists only once its parts do
     */
    void created(TypeModel model, @Nullable Object object) {
        if (building != null && object != null) {
            building.built(model, object);
        }
        building = null;
    }

    /** Builds a constructor's argument, which must not be taken for the object that {@link #created} awaits. */
    Object beforeCreation(Supplier<Object> argument) {
        SharedValues.Entry awaited = building;
        building = null;
        Object built = argument.get();
        building = awaited;
        return built;
    }

    /**
     * Fills a collection that hashes or compares its items. In a cycle some of them are not complete yet, so it is
     * filled as far as possible, and again at the end.
     */
    void fillKeyed(Runnable clear, Runnable fill) {
        List<Runnable> later = restorer == null ? null : restorer.refills();
        later = later != null ? later : refills;
        if (later == null) {
            fill.run();
        } else {
            fillTwice(later, clear, fill);
        }
    }

    /** Whether some object has been met again before it was complete. */
    boolean isInCycle() {
        return refills != null;
    }

    /** Runs something once every object of the cycle is complete. */
    void atTheEnd(Runnable action) {
        Objects.requireNonNull(refills).add(action);
    }

    static void fillTwice(List<Runnable> atTheEnd, Runnable clear, Runnable fill) {
        atTheEnd.add(() -> {
            clear.run();
            fill.run();
        });
        try {
            fill.run();
        } catch (RuntimeException incomplete) {
            clear.run();
        }
    }

    /** Builds again with the no-entity handle for each null reference. Returns null if that was already tried. */
    @Nullable
    Object withoutNullReferences(Supplier<Object> build) {
        if (nullIsNoEntity || editing) {
            return null;
        }
        nullIsNoEntity = true;
        try {
            return build.get();
        } finally {
            nullIsNoEntity = false;
        }
    }

    @Nullable
    Object decode(String key, TypeModel model, Value value, @Nullable Object previous) {
        try {
            return decode(model, value, previous);
        } catch (ValueException e) {
            throw e.under(FieldPath.root().key(key));
        }
    }

    /** Decodes a collection's items, reusing the old ones whose value is the same. */
    List<@Nullable Object> items(TypeModel model, List<Value> values, List<@Nullable Object> old) {
        List<@Nullable Object> items = new ArrayList<>(values.size());
        ItemMatcher matcher =
                old.isEmpty() || model instanceof ScalarModel ? null : new ItemMatcher(model, values, old, this);
        for (int i = 0; i < values.size(); i++) {
            try {
                items.add(
                        matcher != null && matcher.isSame(i) && mayKeep(model, matcher.predecessor(i))
                                ? matcher.predecessor(i)
                                : decode(model, values.get(i), matcher == null ? null : matcher.predecessor(i)));
            } catch (ValueException e) {
                throw e.under(FieldPath.root().index(i));
            }
        }
        return items;
    }

    /** Notes that an object takes another's place, so that a cycle closes on the new one. */
    void succeed(Object previous, Object successor) {
        if (shared == null) {
            if (successors == null) {
                successors = new IdentityHashMap<>(4);
            }
            successors.put(previous, successor);
        }
    }

    private Object carry(Object previous) {
        Object successor = successors == null ? null : successors.get(previous);
        closedCycle |= successor != null;
        return successor == null ? previous : successor;
    }

    /** Converts an exception from a constructor, codec or collection to a problem with the value. */
    static ValueException refusal(TypeModel model, Throwable cause) {
        String reason = cause instanceof ClassCastException && model.isEditedInPlace()
                ? "its items cannot be compared with each other"
                : cause.getMessage() == null ? cause.toString() : cause.getMessage();
        ValueException problem = ObjectPart.problem(model.type().getSimpleName() + " refused this value: " + reason);
        problem.initCause(cause);
        return problem;
    }
}
