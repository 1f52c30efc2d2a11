package dev.espalier.reflect.internal.values;

import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How another engine's components refer to entities. Thread-safe. */
public interface ForeignEntities {
    /** Fields and items of this class, or of a subclass, are references. */
    Class<?> entityClass();

    /** Whether fields and items of this class are references. An engine may have a second class for them. */
    default boolean isReference(Class<?> type) {
        return entityClass().isAssignableFrom(type);
    }

    /** The object of a reference class that stands for no entity; null if the engine uses null for that. */
    default @Nullable Object noEntity(Class<?> type) {
        return null;
    }

    /** Whether the field is declared to take null, as one of a Kotlin type {@code T?} is. */
    default boolean isNullable(Field field) {
        return false;
    }

    /** Whether the field is declared never to hold null. Most Java fields are declared neither way. */
    default boolean isNotNull(Field field) {
        return false;
    }

    /** Whether an {@code int} field, or the items of an array or bag of them, are entity ids, with -1 for none. */
    boolean holdsIds(Field field);

    /** Whether the class's constructor without arguments can be run at any time, with no effect on the game. */
    default boolean mayConstruct(Class<?> type) {
        return false;
    }

    /** Whether a name in a file may load this class, which is not yet initialised, as a component. */
    default boolean admits(Class<?> type) {
        return false;
    }

    /** The components of the entity that the game knows by this number. None if the engine has no such numbers. */
    default List<Object> componentsOfId(int id) {
        return List.of();
    }

    /** The handle of an entity object or a boxed id; 0 if it is not in this world. */
    long handleOf(Object entityOrBoxedId);

    /** The entity object of a handle. The id is the handle's index. */
    Object entityOf(long handle);

    /** What a field of this reference class holds for a handle. */
    default Object referenceTo(long handle, Class<?> type) {
        return entityOf(handle);
    }
}
