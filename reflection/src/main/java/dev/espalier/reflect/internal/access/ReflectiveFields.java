package dev.espalier.reflect.internal.access;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reflective field access without checked exceptions. It needs no warm-up, so it is used outside hot loops. */
public final class ReflectiveFields {
    private ReflectiveFields() {}

    /** The instance fields of a class, inherited ones first, each class's in declared order. */
    public static List<Field> of(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            fields.addAll(
                    0,
                    Arrays.stream(owner.getDeclaredFields())
                            .filter(field -> !Modifier.isStatic(field.getModifiers()))
                            .toList());
        }
        return fields;
    }

    public static @Nullable Object get(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw unchecked(e);
        }
    }

    public static void set(Field field, Object owner, @Nullable Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException e) {
            throw unchecked(e);
        }
    }

    /** What to throw for a failed reflective call: the callee's own exception where there is one. */
    public static RuntimeException unchecked(Throwable thrown) {
        Throwable cause =
                thrown instanceof InvocationTargetException && thrown.getCause() != null ? thrown.getCause() : thrown;
        if (cause instanceof Error error) {
            throw error;
        }
        return cause instanceof RuntimeException runtime ? runtime : new IllegalStateException(cause.toString(), cause);
    }

    /** The class itself, or its box if it is primitive. */
    public static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }

    /** Whether this is a public constant of the class that declares it. */
    public static boolean isConstant(Field field) {
        int wanted = Modifier.PUBLIC | Modifier.STATIC | Modifier.FINAL;
        return (field.getModifiers() & wanted) == wanted
                && field.getType() == field.getDeclaringClass()
                && field.trySetAccessible();
    }
}
