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

    private static final Class<?> TYPE = GET.type().returnType();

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
    public boolean getBoolean(Object owner) {
        try {
            return (boolean) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public void setBoolean(Object owner, boolean value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public byte getByte(Object owner) {
        try {
            return (byte) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public void setByte(Object owner, byte value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public short getShort(Object owner) {
        try {
            return (short) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public void setShort(Object owner, short value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public char getChar(Object owner) {
        try {
            return (char) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public void setChar(Object owner, char value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public int getInt(Object owner) {
        try {
            return (int) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public void setInt(Object owner, int value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public long getLong(Object owner) {
        try {
            return (long) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public void setLong(Object owner, long value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public float getFloat(Object owner) {
        try {
            return (float) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public void setFloat(Object owner, float value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public double getDouble(Object owner) {
        try {
            return (double) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    @Override
    public void setDouble(Object owner, double value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    // The loops are here, in each field's own copy, so that the JIT sees one field and folds the tests of its type.

    @Override
    public void getInts(Object[] owners, int count, int[] cells, int at) {
        for (int i = 0; i < count; i++) {
            cells[at + i] = getBits(owners[i]);
        }
    }

    private int getBits(Object owner) {
        if (TYPE == float.class) {
            return Float.floatToRawIntBits(getFloat(owner));
        }
        if (TYPE == boolean.class) {
            return getBoolean(owner) ? 1 : 0;
        }
        if (TYPE == byte.class) {
            return getByte(owner);
        }
        if (TYPE == short.class) {
            return getShort(owner);
        }
        return TYPE == char.class ? getChar(owner) : getInt(owner);
    }

    @Override
    public void getLongs(Object[] owners, int count, long[] cells, int at) {
        for (int i = 0; i < count; i++) {
            cells[at + i] =
                    TYPE == double.class ? Double.doubleToRawLongBits(getDouble(owners[i])) : getLong(owners[i]);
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

    private void setBits(Object owner, int bits) {
        if (TYPE == float.class) {
            setFloat(owner, Float.intBitsToFloat(bits));
        } else if (TYPE == boolean.class) {
            setBoolean(owner, bits != 0);
        } else if (TYPE == byte.class) {
            setByte(owner, (byte) bits);
        } else if (TYPE == short.class) {
            setShort(owner, (short) bits);
        } else if (TYPE == char.class) {
            setChar(owner, (char) bits);
        } else {
            setInt(owner, bits);
        }
    }

    @Override
    public void setLongs(Object[] owners, long[] cells, int at) {
        for (int i = 0; i < owners.length; i++) {
            if (TYPE == double.class) {
                setDouble(owners[i], Double.longBitsToDouble(cells[at + i]));
            } else {
                setLong(owners[i], cells[at + i]);
            }
        }
    }

    @Override
    public void setReferences(Object[] owners, @Nullable Object[] values) {
        for (int i = 0; i < owners.length; i++) {
            setReference(owners[i], values[i]);
        }
    }
}
