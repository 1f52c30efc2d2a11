package dev.espalier.reflect.internal.access;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A template for field accessors, never loaded under its own name. Each field gets a hidden copy whose method handles
 * are constants, which lets the JIT inline them.
 */
final class ConstantAccessor extends FieldAccessor {
    private static final List<MethodHandle> HANDLES = HiddenClassTemplates.handles(MethodHandles.lookup());
    private static final MethodHandle GET = HANDLES.get(0);
    private static final @Nullable MethodHandle SET = HANDLES.size() > 1 ? HANDLES.get(1) : null;

    ConstantAccessor(Field field) {
        super(field);
    }

    private static MethodHandle setter() {
        if (SET == null) {
            throw new UnsupportedOperationException("a record's fields cannot be set");
        }
        return SET;
    }

    @Override
    @Nullable
    Object getReference(Object owner) {
        try {
            return (Object) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    void setReference(Object owner, @Nullable Object value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public long getBits(Object owner) {
        try {
            return (long) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private static void setBits(Object owner, long bits) {
        try {
            setter().invokeExact(owner, bits);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    // The loops are here, in each field's own copy, so that the JIT sees one field.

    @Override
    public void getInts(Object[] owners, int count, int[] cells, int at) {
        for (int i = 0; i < count; i++) {
            cells[at + i] = (int) getBits(owners[i]);
        }
    }

    @Override
    public void getLongs(Object[] owners, int count, long[] cells, int at) {
        for (int i = 0; i < count; i++) {
            cells[at + i] = getBits(owners[i]);
        }
    }

    @Override
    public void getReferences(Object[] owners, int count, @Nullable Object[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = getReference(owners[i]);
        }
    }

    @Override
    public void setInts(Object[] owners, int[] cells, int at) {
        for (int i = 0; i < owners.length; i++) {
            setBits(owners[i], cells[at + i]);
        }
    }

    @Override
    public void setLongs(Object[] owners, long[] cells, int at) {
        for (int i = 0; i < owners.length; i++) {
            setBits(owners[i], cells[at + i]);
        }
    }

    @Override
    public void setReferences(Object[] owners, @Nullable Object[] values) {
        for (int i = 0; i < owners.length; i++) {
            setReference(owners[i], values[i]);
        }
    }
}
