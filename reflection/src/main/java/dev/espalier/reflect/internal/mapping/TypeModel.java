package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Encodes, decodes and copies the objects of one Java type. A model is immutable once its catalog publishes it. */
public abstract class TypeModel {
    private final Class<?> type;
    private final Kind kind;
    private @Nullable BiFunction<Object, LongUnaryOperator, Object> relinkHook;
    private volatile @Nullable Boolean reachesReferences;
    private volatile @Nullable Boolean reachesBodies;
    private boolean foreign;
    private @Nullable SubtypeResolver subtypes;

    TypeModel(Class<?> type, Kind kind) {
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

    /** Whether an entity reference can occur anywhere in an object that this model describes. */
    public final boolean mayHoldReferences() {
        Boolean known = reachesReferences;
        if (known == null) {
            known = reaches(part -> part.relinkHook != null
                    || part.isReference()
                    || part.parts().stream().anyMatch(TypeModel::isExtensible));
            reachesReferences = known;
        }
        return known;
    }

    /** Whether this type is a Box2D body, or some part of it is declared as one. */
    public final boolean declaresBodies() {
        Boolean known = reachesBodies;
        if (known == null) {
            known = reaches(BodyModel.class::isInstance);
            reachesBodies = known;
        }
        return known;
    }

    /** Whether this type or any part of it has a relink hook. */
    public final boolean reachesRelinkHook() {
        return reaches(part -> part.relinkHook != null
                || (part.isExtensible() && part.subtypes().mayHaveRelinkHook()));
    }

    /** Whether this type, or any that it can hold, passes a test. */
    public final boolean reaches(Predicate<TypeModel> sort) {
        return reaches(sort, new HashSet<>());
    }

    private boolean reaches(Predicate<TypeModel> sort, Set<TypeModel> seen) {
        return seen.add(this) && (sort.test(this) || parts().stream().anyMatch(part -> part.reaches(sort, seen)));
    }

    public final void findSubtypesWith(SubtypeResolver finder) {
        subtypes = finder;
    }

    public final SubtypeResolver subtypes() {
        return Objects.requireNonNull(subtypes);
    }

    /** Whether a place of this type may hold an object of some other class of the game's. */
    boolean isExtensible() {
        return false;
    }

    /** The class of an object that this model does not describe. */
    SubtypeResolver.Case caseOf(Object object) {
        SubtypeResolver.Case found = subtypes().of(object);
        return found.model().describes(object)
                ? found
                : new SubtypeResolver.Case(found.name(), new OpaqueModel(object.getClass(), false));
    }

    /** The class that a value's {@code $type} names. */
    SubtypeResolver.Case caseNamed(String name, @Nullable Class<?> trusted) {
        return subtypes().named(name, trusted);
    }

    /** The model that describes an object which stands in a place of this type. */
    public final TypeModel modelOf(Object object) {
        return describes(object) ? this : caseOf(object).model();
    }

    /** Whether the keys {@code $type} and {@code $ref} of a value here are left to this model's own decoding. */
    boolean readsReservedKeys() {
        return false;
    }

    /** Whether a {@code $type} in a value here may be a codec's own, unless it names this very type. */
    boolean writesTypeKey() {
        return false;
    }

    /**
     * Whether a load with no class name would rebuild this object with the same behaviour. A collection may not be.
     *
     * @param like what the place holds in a new owner
     */
    boolean impliesClassOf(Object object, @Nullable Object like) {
        return true;
    }

    /** Whether two places that hold this object must go on holding one, since a change through one shows in the other. */
    boolean hasIdentity(Object object) {
        return nests();
    }

    /** Gives each object that this one holds directly, with the model of its place. */
    void eachPart(Object object, BiConsumer<TypeModel, Object> visitor) {}

    public final void markForeign() {
        foreign = true;
    }

    /** Whether the type belongs to a game on another engine, of whose code as little as possible is run. */
    public final boolean isForeign() {
        return foreign;
    }

    /** What a field of this type holds when no constructor sets it: zero, empty, or null for an object. */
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

    List<TypeModel> parts() {
        return List.of();
    }

    /** Whether this model describes all of the object. For one that it does not, see {@link #modelOf}. */
    boolean describes(Object object) {
        return type.isInstance(object);
    }

    /** Whether objects of this type hold others, and so can close a cycle. */
    boolean nests() {
        return false;
    }

    abstract Value encode(Object object, ObjectEncoder encoder);

    /** Builds an object from a value that is neither null nor opaque. */
    abstract @Nullable Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder);

    /** What the null value stands for. */
    @Nullable
    Object decodeNull() {
        return null;
    }

    /** The object with its parts copied or relinked, as the mapper says. */
    @Nullable
    Object map(Object object, ObjectCopier mapper) {
        return object;
    }

    /** The part one step down; null if the object's parts exist only in its value. */
    @Nullable
    ObjectPart part(Object object, FieldPath.Step step, ObjectEncoder encoder) {
        return null;
    }

    /** As {@link #part}, for an object of any class. A class that is no struct lies under {@code value}. */
    final @Nullable ObjectPart partOfAny(Object object, FieldPath.Step step, ObjectEncoder encoder) {
        TypeModel actual = modelOf(object);
        boolean named = !describes(object);
        if (named && !(actual instanceof StructModel)) {
            return step.equals(new FieldPath.Key(ValueTrees.BARE)) && !(actual instanceof OpaqueModel)
                    ? new ObjectPart(actual, object, TypeModel::requireContent)
                    : null;
        }
        if (step.equals(new FieldPath.Key(ValueTrees.TYPE))) {
            return null;
        }
        ObjectPart part = actual.part(object, step, encoder);
        if (part != null) {
            encoder.enter(actual, object);
        }
        return part;
    }

    private static Object requireContent(@Nullable Object content) {
        if (content == null) {
            throw ObjectPart.problem("a value that names its class cannot be null; set the whole field to null");
        }
        return content;
    }

    /** Whether a write to a place of this type changes the object that is there, since others may hold it too. */
    boolean isEditedInPlace() {
        return false;
    }

    /** Whether a change at this path can reorder or merge the object's parts, so that it must be rebuilt whole. */
    boolean rekeys(List<FieldPath.Step> path) {
        return false;
    }

    /** A collection's items, or a map's entries, in the order of its value and in a list of their own; else null. */
    @Nullable
    List<@Nullable Object> itemsOf(Object object, ObjectEncoder encoder) {
        return null;
    }

    /** A collection with these {@link #itemsOf}: this one if it can be changed. If it refuses any, it stays as it is. */
    Object withItems(Object object, List<@Nullable Object> items) {
        throw new IllegalStateException(type.getName() + " has no items");
    }

    /** How many items a collection has; 0 for anything else. */
    int size(Object object) {
        return 0;
    }

    /** Gives one object the contents of another that was just built. False, with nothing changed, if it is immutable. */
    boolean overwrite(Object target, Object source) {
        return false;
    }

    /** Records how to undo any {@link #overwrite} of this object. */
    void keep(Object object, ObjectSnapshot contents) {}

    /** As {@link #overwrite}, for any two values of a field. */
    final boolean tryOverwrite(@Nullable Object target, @Nullable Object source) {
        if (target == null || source == null || target == source) {
            return false;
        }
        boolean alike = target.getClass() == source.getClass() || (describes(target) && describes(source));
        return alike && modelOf(target).overwrite(target, source);
    }
}
