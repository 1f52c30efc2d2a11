package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The instances of a class without mutable state that it or a supertype keeps in {@code static final} fields. A game
 * compares them with {@code ==}, so a load finds them again by their fields, and a copy shares them.
 */
final class ClassConstants {
    private final List<Field> state;
    private final List<Field> holders = new ArrayList<>();

    /** @param plain whether every stored field is a number, a flag, a text or an enum */
    ClassConstants(Class<?> type, boolean plain) {
        state = plain && !type.isRecord() ? ReflectiveFields.of(type) : List.of();
        if (plain && !type.isRecord() && state.stream().allMatch(ClassConstants::isFixed)) {
            collect(type, type);
        }
    }

    private static boolean isFixed(Field field) {
        return Modifier.isFinal(field.getModifiers())
                && !Modifier.isTransient(field.getModifiers())
                && !field.isSynthetic()
                && field.trySetAccessible();
    }

    private void collect(Class<?> owner, Class<?> type) {
        Field[] declared;
        try {
            declared = owner.getDeclaredFields();
        } catch (LinkageError absentClass) {
            return;
        }
        for (Field field : declared) {
            if (Modifier.isStatic(field.getModifiers())
                    && Modifier.isFinal(field.getModifiers())
                    && field.getType().isAssignableFrom(type)
                    && field.trySetAccessible()) {
                holders.add(field);
            }
        }
        for (Class<?> implemented : owner.getInterfaces()) {
            collect(implemented, type);
        }
        if (owner.getSuperclass() != null) {
            collect(owner.getSuperclass(), type);
        }
    }

    boolean contains(Object object) {
        for (int i = 0; i < holders.size(); i++) {
            if (ReflectiveFields.get(holders.get(i), object) == object) {
                return true;
            }
        }
        return false;
    }

    /** The constant that has the same fields as this object; the object itself if there is none, or several. */
    Object resolve(Object object) {
        List<Object> alike = alike(object);
        return alike.size() == 1 ? alike.get(0) : object;
    }

    /** Whether this is a constant that a load could not tell from another. */
    boolean isAmbiguous(Object object) {
        return contains(object) && alike(object).size() > 1;
    }

    private List<Object> alike(Object object) {
        return holders.isEmpty()
                ? List.of()
                : holders.stream()
                        .map(holder -> ReflectiveFields.get(holder, object))
                        .filter(constant -> isAlike(constant, object))
                        .distinct()
                        .toList();
    }

    private boolean isAlike(@Nullable Object constant, Object object) {
        return constant != null
                && constant.getClass() == object.getClass()
                && state.stream()
                        .allMatch(field -> Objects.equals(
                                ReflectiveFields.get(field, constant), ReflectiveFields.get(field, object)));
    }
}
