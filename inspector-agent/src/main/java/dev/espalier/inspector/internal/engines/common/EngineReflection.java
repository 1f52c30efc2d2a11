package dev.espalier.inspector.internal.engines.common;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reflective access to the few private members of an engine that its API does not expose. */
public final class EngineReflection {
    private EngineReflection() {}

    public static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw missing(owner, name, e);
        }
    }

    /** For a field that only some releases of an engine have. */
    public static @Nullable Field fieldIfAny(Class<?> owner, String name) {
        return Arrays.stream(owner.getDeclaredFields())
                        .anyMatch(field -> field.getName().equals(name))
                ? field(owner, name)
                : null;
    }

    public static Method method(Class<?> owner, String name, Class<?>... parameters) {
        try {
            Method method = owner.getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw missing(owner, name, e);
        }
    }

    /** A method with no parameters, for a call in every frame. */
    public static MethodHandle handle(Class<?> owner, String name) {
        return handle(method(owner, name));
    }

    public static MethodHandle handle(Method method) {
        try {
            return MethodHandles.lookup().unreflect(method);
        } catch (IllegalAccessException e) {
            throw missing(method.getDeclaringClass(), method.getName(), e);
        }
    }

    /** An instance field, for a read in every frame. */
    public static VarHandle variable(Class<?> owner, String name) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup()).unreflectVarHandle(field(owner, name));
        } catch (IllegalAccessException e) {
            throw missing(owner, name, e);
        }
    }

    /** Loads these classes and those nested in them, so that the game's thread does not have to. */
    public static void preload(Class<?>... hosts) {
        for (Class<?> host : hosts) {
            for (Class<?> member : host.getNestMembers()) {
                try {
                    Class.forName(member.getName(), true, member.getClassLoader());
                } catch (ClassNotFoundException e) {
                    throw missing(host, member.getName(), e);
                }
            }
        }
    }

    /** A field's content, which must not be null. */
    public static Object get(Field field, @Nullable Object owner) {
        try {
            return Objects.requireNonNull(field.get(owner), field.getName());
        } catch (IllegalAccessException e) {
            throw missing(field.getDeclaringClass(), field.getName(), e);
        }
    }

    /** Calls a method. What it throws passes through. */
    public static @Nullable Object call(Method method, Object owner, Object... arguments) {
        try {
            return method.invoke(owner, arguments);
        } catch (InvocationTargetException e) {
            throw rethrow(Objects.requireNonNullElse(e.getCause(), e));
        } catch (IllegalAccessException e) {
            throw missing(method.getDeclaringClass(), method.getName(), e);
        }
    }

    /** Rethrows the game's exception unchanged, checked or not. */
    public static RuntimeException rethrow(Throwable thrown) {
        return EngineReflection.<RuntimeException>unchecked(thrown);
    }

    @SuppressWarnings("unchecked") // The JVM does not check exceptions.
    private static <T extends Throwable> RuntimeException unchecked(Throwable thrown) throws T {
        throw (T) thrown;
    }

    private static IllegalStateException missing(Class<?> owner, String name, Exception cause) {
        return new IllegalStateException(
                owner.getName() + " has no " + name + ": this version of the engine is not supported, or was shrunk",
                cause);
    }

    /** A class's simple name, or for an anonymous one its parent's. */
    public static String labelOf(Class<?> type) {
        // getSimpleName can throw for a nested class that another compiler, or a shrinker, has written.
        String name = type.getName().substring(type.getName().lastIndexOf('.') + 1);
        int start = name.lastIndexOf('$') + 1;
        while (start < name.length() && Character.isDigit(name.charAt(start))) {
            start++;
        }
        Class<?> parent = type.getSuperclass();
        return start == name.length() && parent != null ? labelOf(parent) : name.substring(start);
    }
}
