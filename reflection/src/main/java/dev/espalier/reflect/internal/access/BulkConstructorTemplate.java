package dev.espalier.reflect.internal.access;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;

/** A template for {@link HiddenClassTemplates}, never loaded under its own name. Fills an array from one constructor. */
final class BulkConstructorTemplate implements Consumer<Object[]> {
    private static final MethodHandle NEW =
            HiddenClassTemplates.handles(MethodHandles.lookup()).get(0);

    @Override
    public void accept(Object[] into) {
        try {
            for (int i = 0; i < into.length; i++) {
                into[i] = (Object) NEW.invokeExact();
            }
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }
}
