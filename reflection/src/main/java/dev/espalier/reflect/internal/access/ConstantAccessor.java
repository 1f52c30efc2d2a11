package dev.espalier.reflect.internal.access;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A template, never loaded under its own name. Each field gets a hidden copy whose handles are constants, which is what
 * lets the JIT inline them.
 */
final class ConstantAccessor extends FieldAccessor {
    private static final List<MethodHandle> HANDLES = Templates.handles(MethodHandles.lookup());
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
            throw Fields.unchecked(e);
        }
    }

    @Override
    void setReference(Object owner, @Nullable Object value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public boolean getBoolean(Object owner) {
        try {
            return (boolean) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public void setBoolean(Object owner, boolean value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public byte getByte(Object owner) {
        try {
            return (byte) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public void setByte(Object owner, byte value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public short getShort(Object owner) {
        try {
            return (short) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public void setShort(Object owner, short value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public char getChar(Object owner) {
        try {
            return (char) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public void setChar(Object owner, char value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public int getInt(Object owner) {
        try {
            return (int) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public void setInt(Object owner, int value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public long getLong(Object owner) {
        try {
            return (long) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public void setLong(Object owner, long value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public float getFloat(Object owner) {
        try {
            return (float) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public void setFloat(Object owner, float value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public double getDouble(Object owner) {
        try {
            return (double) GET.invokeExact(owner);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }

    @Override
    public void setDouble(Object owner, double value) {
        try {
            setter().invokeExact(owner, value);
        } catch (Throwable e) {
            throw Fields.unchecked(e);
        }
    }
}
