package dev.espalier.ecs.internal.storage;

import dev.espalier.reflect.internal.access.Templates;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** A template for {@link Templates}, never loaded under its own name. */
final class ConstantRowCodec extends RowCodec {
    private static final MethodHandle READ =
            Templates.handles(MethodHandles.lookup()).get(0);
    private static final MethodHandle WRITE =
            Templates.handles(MethodHandles.lookup()).get(1);

    @Override
    Object read(Object[] arrays, int offset) {
        try {
            return (Object) READ.invokeExact(arrays, offset);
        } catch (Throwable e) {
            throw Templates.unchecked(e);
        }
    }

    @Override
    void write(Object[] arrays, int offset, Object record) {
        try {
            WRITE.invokeExact(arrays, offset, record);
        } catch (Throwable e) {
            throw Templates.unchecked(e);
        }
    }
}
