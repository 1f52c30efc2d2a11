package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ObjectInstantiator;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.ActorDestinations;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.Scene2dActors;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Copies an actor and those below it field by field, so that any widget of any release keeps its cells, text, listeners and
 * actions. A listener that refers to a copied actor or entity gets the copy, and shares the rest of what it refers to.
 */
final class ActorCopier {
    /** The classes of libGDX whose objects are a private part of one actor. */
    private static final Pattern PRIVATE_PART = Pattern.compile("com\\.badlogic\\.gdx\\."
            + "(scenes\\.scene2d\\.(?!Stage|ui\\.(Skin|Value|TooltipManager|.*Style$)|utils\\.DragAndDrop).*"
            + "|math\\.(?!Interpolation).*|graphics\\.Color|graphics\\.g2d\\.(GlyphLayout.*|BitmapFontCache)"
            + "|input\\.GestureDetector.*|utils\\.(\\w*(Array|Map|Set)(\\$.*)?|StringBuilder))");

    /** What ties an object to one that is shared, and which does not know the copy. */
    private static final Set<String> CLEARED = Set.of("stage", "buttonGroup", "timer", "pool");

    private final TypeModel anyObject;
    private final ObjectCopier mapper;
    private final CopyScope.Ownership owners;

    private ActorCopier(TypeModel anyObject, ObjectCopier mapper, CopyScope.Ownership owners) {
        this.owners = owners;
        this.anyObject = anyObject;
        this.mapper = mapper;
    }

    /** The actor's copy if it, or a group above it, belongs to what is being copied; else the actor itself. */
    static Object copyIfOwned(Object actor, TypeModel anyObject, ObjectCopier mapper) {
        CopyScope.Ownership owners = mapper.ownership();
        if (owners == null) {
            return mapper.share(actor);
        }
        Object top = null;
        for (Object at = actor; at != null; at = Scene2dActors.parentOf(at)) {
            top = owners.owns(at) ? at : top;
        }
        if (top != null && mapper.known(top) == null) {
            new ActorCopier(anyObject, mapper, owners).copyTree(top);
        }
        return Objects.requireNonNullElse(mapper.known(actor), actor);
    }

    private void copyTree(Object top) {
        List<Object> tree = new ArrayList<>(List.of(top));
        for (int i = 0; i < tree.size(); i++) {
            tree.addAll(Scene2dActors.items(tree.get(i), ActorProperty.CHILDREN));
            mapper.remember(tree.get(i), new ObjectInstantiator(tree.get(i).getClass()).allocate());
        }
        tree.forEach(this::fillActor);
        Object copy = Objects.requireNonNull(mapper.known(top));
        Scene2dActors.set(copy, "parent", null);
        // A copy on the clipboard passes its original's place on.
        ActorDestinations.Destination waiting = ActorDestinations.of(top);
        ActorDestinations.put(
                copy,
                waiting != null && Scene2dActors.parentOf(top) == null
                        ? waiting
                        : ActorDestinations.placeOf(top, ActorDestinations.Origin.COPIED));
    }

    private void fillActor(Object actor) {
        Object copy = Objects.requireNonNull(mapper.known(actor));
        if (!(anyObject.modelOf(actor) instanceof ActorModel model)) {
            fill(actor, copy);
            return;
        }
        for (Field field : fieldsOf(actor)) {
            Object held = ReflectiveFields.get(field, actor);
            StructModel.Member stored = model.members().stream()
                    .filter(member -> field.equals(member.field()))
                    .findFirst()
                    .orElse(null);
            try {
                ReflectiveFields.set(
                        field,
                        copy,
                        stored != null && isData(stored, held) ? mapper.map(stored.model(), held) : part(field, held));
            } catch (ValueException e) {
                throw e.under(FieldPath.root().key(field.getName()));
            }
        }
    }

    /** Whether a stored field's content is copied as it would be in a component. */
    private static boolean isData(StructModel.Member member, @Nullable Object held) {
        return held != null
                && !isClosure(held.getClass())
                && !(isPrivatePart(held.getClass()) && member.model().modelOf(held) instanceof OpaqueModel);
    }

    private void fill(Object original, Object copy) {
        for (Field field : fieldsOf(original)) {
            ReflectiveFields.set(field, copy, part(field, ReflectiveFields.get(field, original)));
        }
    }

    private @Nullable Object part(Field field, @Nullable Object held) {
        if (field.getType().isPrimitive()) {
            return held;
        }
        if (field.getDeclaringClass().getName().startsWith("com.badlogic.gdx.")) {
            return CLEARED.contains(field.getName()) ? null : copy(held, true);
        }
        // A collection that a listener refers to is the game's.
        return copy(held, !field.isSynthetic() && Scene2dActors.isActor(field.getDeclaringClass()));
    }

    /** @param own whether the place keeps its arrays, collections and vectors to itself */
    private @Nullable Object copy(@Nullable Object object, boolean own) {
        if (object == null || object instanceof Enum || LibraryClasses.isConstant(object)) {
            return object;
        }
        Class<?> type = object.getClass();
        Object known = mapper.known(object);
        if (known != null || Scene2dActors.isActor(type) || LibraryClasses.isAsset(type)) {
            return known != null ? known : object;
        }
        if (type.isArray()) {
            return own ? copyArray(object) : object;
        }
        if (type.isHidden()) {
            return copyLambda(object);
        }
        if (isPrivatePart(type) ? own || Scene2dActors.isLibraryClass(type) : isClosure(type)) {
            Object copy = new ObjectInstantiator(type).allocate();
            mapper.remember(object, copy);
            fill(object, copy);
            return copy;
        }
        if (owners.isOriginal(object)) {
            throw ObjectPart.problem("a listener or an action of this actor refers to the original's "
                    + type.getSimpleName() + ", and would go on changing that");
        }
        return owners.isReference(type) ? mapper.map(anyObject, object) : mapper.share(object);
    }

    private Object copyArray(Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        mapper.remember(array, copy);
        System.arraycopy(array, 0, copy, 0, length);
        if (copy instanceof @Nullable Object[] items) {
            Arrays.setAll(items, i -> copy(items[i], true));
        }
        return copy;
    }

    /** A lambda's fields cannot be written, but its constructor takes them in order. */
    private Object copyLambda(Object lambda) {
        List<Field> fields = fieldsOf(lambda);
        @Nullable Object[] captured = new Object[fields.size()];
        boolean changed = false;
        for (int i = 0; i < captured.length; i++) {
            Object held = ReflectiveFields.get(fields.get(i), lambda);
            captured[i] = part(fields.get(i), held);
            changed |= captured[i] != held;
        }
        try {
            Constructor<?> constructor = lambda.getClass().getDeclaredConstructors()[0];
            return changed && constructor.trySetAccessible() ? constructor.newInstance(captured) : lambda;
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private static boolean isPrivatePart(Class<?> type) {
        return PRIVATE_PART.matcher(type.getName()).matches() && !LibraryClasses.isAsset(type);
    }

    /** Whether this is a piece of the game's code that was made for one actor. A screen that listens is none. */
    private static boolean isClosure(Class<?> type) {
        if (Scene2dActors.is(type, "ui.Value") || Scene2dActors.is(type, "Stage") || LibraryClasses.isPlatform(type)) {
            return false;
        }
        return type.isHidden()
                || Stream.of("InputListener", "Action", "utils.ChangeListener", "utils.ActorGestureListener")
                        .anyMatch(base -> Scene2dActors.is(type, base))
                || LibraryClasses.isCallback(type);
    }

    private static List<Field> fieldsOf(Object object) {
        return ReflectiveFields.of(object.getClass()).stream()
                .filter(field -> !Modifier.isStatic(field.getModifiers()) && field.trySetAccessible())
                .toList();
    }

    /** An object of the same class that holds the same things. */
    static Object shallowCopy(Object original) {
        Object copy = new ObjectInstantiator(original.getClass()).allocate();
        fieldsOf(original).forEach(field -> ReflectiveFields.set(field, copy, ReflectiveFields.get(field, original)));
        return copy;
    }
}
