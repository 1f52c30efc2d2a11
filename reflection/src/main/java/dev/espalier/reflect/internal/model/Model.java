package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The behaviour of one Java type. A model is complete, and no longer changes, once its catalog publishes it. */
public abstract class Model {
    private final Class<?> type;
    private final Kind kind;
    private @Nullable BiFunction<Object, LongUnaryOperator, Object> relinkHook;
    private volatile @Nullable Boolean reachesReferences;
    private boolean foreign;

    Model(Class<?> type, Kind kind) {
        this.type = type;
        this.kind = kind;
    }

    public final Class<?> type() {
        return type;
    }

    public final Kind kind() {
        return kind;
    }

    public final void relinkWith(@Nullable BiFunction<Object, LongUnaryOperator, Object> hook) {
        relinkHook = hook;
    }

    public final @Nullable BiFunction<Object, LongUnaryOperator, Object> relinkHook() {
        return relinkHook;
    }

    /** Whether an entity reference can occur anywhere in an object of this type. */
    public final boolean mayHoldReferences() {
        Boolean known = reachesReferences;
        if (known == null) {
            known = reaches(part -> part.relinkHook != null || part.isReference());
            reachesReferences = known;
        }
        return known;
    }

    /** Whether this type or any part of it has a relink hook. */
    public final boolean reachesRelinkHook() {
        return reaches(part -> part.relinkHook != null);
    }

    /** Whether this type, or any that it can hold, is of some sort. */
    public final boolean reaches(Predicate<Model> sort) {
        return reaches(sort, new HashSet<>());
    }

    private boolean reaches(Predicate<Model> sort, Set<Model> seen) {
        return seen.add(this) && (sort.test(this) || parts().stream().anyMatch(part -> part.reaches(sort, seen)));
    }

    public final void markForeign() {
        foreign = true;
    }

    /** Whether the type belongs to a game on another engine, of whose code as little as possible is run. */
    public final boolean isForeign() {
        return foreign;
    }

    /** What a field of this type holds when no constructor has a say: zero, empty, or null for an object. */
    public @Nullable Object blank() {
        return null;
    }

    /** An object to start from; throws {@link IllegalStateException} if the type offers none. */
    public Object fresh() {
        Object blank = blank();
        if (blank == null) {
            throw new IllegalStateException(type.getName() + " has no default value; configure one in the registry");
        }
        return blank;
    }

    boolean isReference() {
        return false;
    }

    List<Model> parts() {
        return List.of();
    }

    /** Whether this model describes all of the object. One that it does not is opaque. */
    boolean describes(Object object) {
        return type.isInstance(object);
    }

    /** Whether objects of this type hold others, and so can close a cycle. */
    boolean nests() {
        return false;
    }

    abstract Value encode(Object object, Encoder encoder);

    /** Builds an object from a value that is neither null nor opaque. */
    abstract @Nullable Object decode(Value value, @Nullable Object previous, Decoder decoder);

    /** What the null value stands for. */
    @Nullable
    Object decodeNull() {
        return null;
    }

    /** The object with its parts copied or relinked, as the mapper says. */
    @Nullable
    Object map(Object object, Mapper mapper) {
        return object;
    }

    /** The part one step down; null if the object's parts exist only in its value. */
    @Nullable
    Part part(Object object, FieldPath.Step step, Encoder encoder) {
        return null;
    }

    /** Whether a change at this path can reorder or merge the object's parts, so that it must be rebuilt whole. */
    boolean rekeys(List<FieldPath.Step> path) {
        return false;
    }

    /** How many items a collection has; 0 for anything else. */
    int size(Object object) {
        return 0;
    }

    /** Gives one object the contents of another that was just built. False, with nothing changed, if it is immutable. */
    boolean overwrite(Object target, Object source) {
        return false;
    }

    /** Notes how to take back any {@link #overwrite} of this object. */
    void keep(Object object, Contents contents) {}

    /** As {@link #overwrite}, for any two values of a field. */
    final boolean tryOverwrite(@Nullable Object target, @Nullable Object source) {
        return target != null
                && source != null
                && target != source
                && describes(target)
                && describes(source)
                && overwrite(target, source);
    }
}
