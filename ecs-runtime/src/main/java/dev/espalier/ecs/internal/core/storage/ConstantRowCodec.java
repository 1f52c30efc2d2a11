package dev.espalier.ecs.internal.core.storage;

import dev.espalier.reflect.internal.access.HiddenClassTemplates;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** A template for {@link HiddenClassTemplates}, never loaded under its own name. */
final class ConstantRowCodec extends RowCodec {
    private static final MethodHandle READ =
            HiddenClassTemplates.handles(MethodHandles.lookup()).get(0);
    private static final MethodHandle WRITE =
            HiddenClassTemplates.handles(MethodHandles.lookup()).get(1);

    @Override
    Object read(Object[] arrays, int offset) {
        try {
            return (Object) READ.invokeExact(arrays, offset);
        } catch (Throwable e) {
            throw HiddenClassTemplates.unchecked(e);
        }
    }

    @Override
    void write(Object[] arrays, int offset, Object record) {
        try {
            WRITE.invokeExact(arrays, offset, record);
        } catch (Throwable e) {
            throw HiddenClassTemplates.unchecked(e);
        }
    }
}
