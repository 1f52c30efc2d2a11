package dev.espalier.reflect.internal.access;

import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Objects;

/**
 * Makes hidden copies of a template class, each with method handles of its own in static final fields. The JIT inlines
 * a handle only when it is such a constant.
 */
public final class HiddenClassTemplates {
    private HiddenClassTemplates() {}

    /** A copy of the class of this simple name in the caller's package. */
    public static Class<?> copy(MethodHandles.Lookup caller, String template, List<MethodHandle> handles)
            throws IllegalAccessException {
        try (InputStream bytes = caller.lookupClass().getResourceAsStream(template + ".class")) {
            byte[] code = Objects.requireNonNull(bytes, template).readAllBytes();
            return caller.defineHiddenClassWithClassData(code, handles, true).lookupClass();
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The handles that the calling copy was made with. */
    @SuppressWarnings("unchecked") // Only copy defines such classes.
    public static List<MethodHandle> handles(MethodHandles.Lookup copy) {
        try {
            return MethodHandles.classData(copy, ConstantDescs.DEFAULT_NAME, List.class);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Converts what a method handle threw to an unchecked exception. */
    public static RuntimeException unchecked(Throwable thrown) {
        return ReflectiveFields.unchecked(thrown);
    }
}
