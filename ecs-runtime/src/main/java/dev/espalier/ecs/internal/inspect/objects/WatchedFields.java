package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.objects.ObjectFields.NamedField;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.ScalarModel;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.LibraryContainer;
import dev.espalier.reflect.value.FieldPath;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the Java fields whose stores can change the value at a path. It runs none of the game's code. */
public final class WatchedFields {
    private static final int MAX_DEPTH = 3;

    /** Receives each field that is not final. The owner is null for a static field, and where no object is there yet. */
    @FunctionalInterface
    public interface Sink {
        void field(@Nullable Object owner, Field field);
    }

    private final ObjectLocator locator;
    private final Sink sink;

    public WatchedFields(WorldAccess world, GameClasses classes, Sink sink) {
        locator = new ObjectLocator(world, classes);
        this.sink = sink;
    }

    /**
     * Lists the fields along a path and those of the value at its end.
     *
     * @param declared the class to assume where the object is null
     * @return whether nothing else can change the value, as a write to an array or to native memory could
     */
    public boolean along(@Nullable Object object, Class<?> declared, List<FieldPath.Step> steps) {
        return along(object, declared, steps, 0, MAX_DEPTH);
    }

    boolean along(@Nullable Object object, Class<?> declared, List<FieldPath.Step> steps, int from, int depth) {
        if (from == steps.size()) {
            return inside(object, declared, depth);
        }
        boolean statics = object instanceof ObjectParts.Statics;
        Class<?> type = object instanceof ObjectParts.Statics of ? of.type() : classOf(object, declared);
        if (Box2dParts.isChecked(type)) {
            return false;
        }
        FieldPath.Step step = steps.get(from);
        for (NamedField named : statics ? ObjectFields.staticsOf(type) : ObjectFields.of(type)) {
            if (named.key().equals(step)) {
                Object value = report(statics ? null : object, named.field());
                return along(value, named.field().getType(), steps, from + 1, depth) && !LibraryClasses.isClosed(type);
            }
        }
        ObjectPlace item = object == null
                ? null
                : locator.partsOf(ObjectPlace.readOnly(step, object, "")).child(step);
        if (item != null) {
            var unused = along(item.value(), item.type(), steps, from + 1, depth);
        }
        return false;
    }

    private boolean inside(@Nullable Object object, Class<?> declared, int depth) {
        Class<?> type = classOf(object, declared);
        if (ScalarModel.isScalar(type) || Enum.class.isAssignableFrom(type) || locator.referenceModel(type) != null) {
            return true;
        }
        if (depth == 0 || !GameClasses.authorOf(type).isReachable() || LibraryClasses.isClosed(type)) {
            return object == null;
        }
        boolean complete = LibraryContainer.libraryClassOf(type) == null && !(object instanceof Iterable<?>);
        for (NamedField named : ObjectFields.of(type)) {
            Field field = named.field();
            if (!Modifier.isTransient(field.getModifiers()) && !field.isSynthetic()) {
                complete &= inside(report(object, field), field.getType(), depth - 1);
            }
        }
        return complete;
    }

    private static Class<?> classOf(@Nullable Object object, Class<?> declared) {
        return object == null ? declared : object.getClass();
    }

    /** Returns what the field holds, unless that is a primitive. */
    private @Nullable Object report(@Nullable Object owner, Field field) {
        if (!Modifier.isFinal(field.getModifiers())) {
            sink.field(owner, field);
        }
        boolean isStatic = Modifier.isStatic(field.getModifiers());
        return field.getType().isPrimitive() || (owner == null && !isStatic)
                ? null
                : ReflectiveFields.get(field, owner == null ? field.getDeclaringClass() : owner);
    }
}
