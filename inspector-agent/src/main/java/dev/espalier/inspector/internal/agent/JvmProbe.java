package dev.espalier.inspector.internal.agent;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.function.Predicate;

/**
 * Does the two things that need access to the JDK's internals. It is loaded by a class loader of its own, to which that
 * access is given, so that the game gains none. It may use only the JDK's classes.
 */
public final class JvmProbe implements Predicate<Object> {
    private final Object unsafe;
    private final Method shouldBeInitialized;

    public JvmProbe() throws ReflectiveOperationException {
        Class<?> type = Class.forName("jdk.internal.misc.Unsafe");
        unsafe = type.getMethod("getUnsafe").invoke(null);
        shouldBeInitialized = type.getMethod("shouldBeInitialized", Class.class);
    }

    /** Whether a class has been initialised, or whether a field could be made accessible. */
    @Override
    public boolean test(Object classOrField) {
        try {
            return classOrField instanceof Field field
                    ? field.trySetAccessible()
                    : !(Boolean) shouldBeInitialized.invoke(unsafe, classOrField);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
