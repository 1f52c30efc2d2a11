package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.RecentEdits;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.objects.GameClasses.Author;
import dev.espalier.ecs.internal.inspect.objects.ObjectPlace.Trait;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages;
import dev.espalier.ecs.internal.patch.ObjectWrite;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.LibraryContainer;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs {@code object.set}. For the world's thread. */
final class ObjectSetter {
    private final ObjectLocator locator;
    private final WorldAccess world;
    private final List<ObjectWrite> writes = new ArrayList<>();

    ObjectSetter(ObjectLocator locator) {
        this.locator = locator;
        world = locator.world();
    }

    /** Returns the undo. */
    List<Edit> set(String root, FieldPath path, Value value) {
        List<ObjectPlace> trail = locator.trail(root, path);
        Edit edit = ObjectMessages.isEntity(root) ? componentEdit(root, path, trail, value) : null;
        if (edit != null) {
            return PatchApplier.apply(world, List.of(edit), false).undo();
        }
        try {
            plan(trail, path, value);
            return ObjectWrite.apply(world, writes);
        } catch (ValueException e) {
            throw new EcsException(Reason.BAD_VALUE, path + ": " + e.getMessage(), e);
        } catch (UnsupportedOperationException e) {
            throw new EcsException(Reason.READ_ONLY, path + " cannot be written: its collection is unmodifiable", e);
        } catch (EcsException e) {
            throw e;
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            throw new EcsException(Reason.GAME_FAILED, RecentEdits.describe("Writing " + path, e), e);
        }
    }

    /**
     * The ordinary edit for a place in a component's value, which keeps the component's hints, hooks and storage in
     * force. Null for a place that the value does not show.
     */
    private @Nullable Edit componentEdit(String root, FieldPath path, List<ObjectPlace> trail, Value value) {
        if (path.isRoot()) {
            return null;
        }
        long entity = WorldLookup.entityOrGlobals(world, root);
        String component = trail.get(1).name();
        PoolAccess pool = WorldLookup.poolHolding(world, entity, component);
        FieldPath inner = new FieldPath(path.steps().subList(1, path.steps().size()));
        boolean stored = pool.storage().equals("objects")
                && !(pool.givesCopies() && inner.steps().size() == 1);
        boolean byPosition = IntStream.range(1, path.steps().size())
                .anyMatch(depth -> path.steps().get(depth) instanceof FieldPath.Index
                        && locator.partsOf(trail.get(depth)).isUnordered());
        if (stored && (byPosition || ArgumentDecoder.namesObject(value) || !shows(pool, entity, inner))) {
            return null;
        }
        return Edit.set(root, component, inner, value);
    }

    private static boolean shows(PoolAccess pool, long entity, FieldPath path) {
        try {
            return !ValueTrees.isOpaque(pool.read(entity, path));
        } catch (ValueException beyondTheValue) {
            return false;
        }
    }

    /** An object's value is written field by field into the object that is there, since others may hold it too. */
    private void plan(List<ObjectPlace> trail, FieldPath path, Value value) {
        ObjectPlace place = trail.get(trail.size() - 1);
        Object old = place.value();
        if (value instanceof Value.Struct struct
                && !ArgumentDecoder.namesObject(value)
                && old != null
                && ObjectDescriber.scalar(old) == null) {
            ObjectParts parts = locator.partsOf(place);
            struct.fields().forEach((name, part) -> {
                ObjectPlace child = parts.child(new FieldPath.Key(name));
                if (child == null) {
                    throw new EcsException(Reason.NO_SUCH_FIELD, path + " has no " + name);
                }
                plan(Stream.concat(trail.stream(), Stream.of(child)).toList(), path.key(name), part);
            });
            return;
        }
        String fixed = whyFixed(trail);
        if (fixed != null) {
            throw new EcsException(
                    Reason.READ_ONLY, (path.isRoot() ? place.name() : path) + " cannot be written: " + fixed);
        }
        if (value.isNull() && !place.is(Trait.NULLABLE)) {
            throw new ValueException(FieldPath.root(), "this place cannot be null");
        }
        // A text names a constant of the enum that is there, where the field is declared as an interface.
        boolean likeOld = (old instanceof Enum<?> && value instanceof Value.Text)
                || (value instanceof Num && old instanceof Number);
        Object next = new ArgumentDecoder(locator)
                .decode(likeOld ? ObjectPlace.classOf(old) : place.type(), value)
                .get();
        writes.add(new ObjectWrite(place.owner(), exchange(place.accessor(), holdersOf(trail)), next));
    }

    /** An array or a collection inside a library, or beside native memory, is that library's own state. */
    private static @Nullable String whyFixed(List<ObjectPlace> trail) {
        ObjectPlace place = trail.get(trail.size() - 1);
        Class<?> owner = place.owner().getClass();
        boolean isItem = GameClasses.authorOf(owner) == Author.JDK || LibraryContainer.libraryClassOf(owner) != null;
        if (place.fixed() == null && trail.size() > 2 && isItem) {
            Class<?> holder = ObjectPlace.classOf(trail.get(trail.size() - 3).value());
            if (GameClasses.authorOf(holder) == Author.LIBRARY
                    || (GameClasses.authorOf(holder) == Author.LIBGDX && LibraryClasses.hasNativeMethod(holder))) {
                return "it is a library's own state";
            }
        }
        return place.fixed();
    }

    /** The two objects above a place, such as a camera and its position. */
    private static List<WeakReference<Object>> holdersOf(List<ObjectPlace> trail) {
        return trail.subList(Math.max(0, trail.size() - 3), trail.size() - 1).stream()
                .map(place -> new WeakReference<>(Objects.requireNonNull(place.value())))
                .toList();
    }

    private static BiFunction<Object, @Nullable Object, @Nullable Object> exchange(
            PartAccessor accessor, List<WeakReference<Object>> holders) {
        return (owner, value) -> {
            Object old = accessor.reader().apply(owner);
            accessor.writer().accept(owner, value);
            try {
                holders.stream()
                        .map(WeakReference::get)
                        .filter(Objects::nonNull)
                        .forEach(ObjectFields::updateIfCamera);
            } catch (RuntimeException | Error e) {
                accessor.writer().accept(owner, old);
                throw e;
            }
            return old;
        };
    }
}
