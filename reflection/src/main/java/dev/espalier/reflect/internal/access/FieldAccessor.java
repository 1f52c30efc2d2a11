package dev.espalier.reflect.internal.access;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes one instance field without boxing, as fast as compiled code once warm. A typed method must match
 * {@link #type()} exactly; {@link #get}, {@link #set} and {@link #getNumber} take any fitting field. A record's fields
 * can only be read.
 *
 * <p>For the fields of a registered type, start from {@code dev.espalier.reflect.internal.layout.StructLayout}. Making
 * an accessor and first using it cost milliseconds, so do both off the game thread. Accessors are thread-safe.
 */
public abstract class FieldAccessor {
    private static final ClassValue<Map<String, FieldAccessor>> MADE = new ClassValue<>() {
        @Override
        protected Map<String, FieldAccessor> computeValue(Class<?> owner) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Field field;

    FieldAccessor(Field field) {
        this.field = field;
    }

    /** The accessor of an instance field of any visibility; cached. */
    public static FieldAccessor of(Field field) {
        return MADE.get(field.getDeclaringClass()).computeIfAbsent(field.getName(), name -> define(field));
    }

    private static FieldAccessor define(Field field) {
        field.setAccessible(true);
        Class<?> type = field.getType().isPrimitive() ? field.getType() : Object.class;
        MethodType setting = MethodType.methodType(void.class, Object.class, type);
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            MethodHandle getter = lookup.unreflectGetter(field).asType(MethodType.methodType(type, Object.class));
            List<MethodHandle> handles = field.getDeclaringClass().isRecord()
                    ? List.of(getter)
                    : List.of(getter, lookup.unreflectSetter(field).asType(setting));
            return (FieldAccessor) HiddenClassTemplates.copy(lookup, "ConstantAccessor", handles)
                    .getDeclaredConstructor(Field.class)
                    .newInstance(field);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot reach the field " + field, e);
        }
    }

    /** The field's declared class. */
    public final Class<?> type() {
        return field.getType();
    }

    /** The field's value, boxed if it is primitive. */
    public final @Nullable Object get(Object owner) {
        return type().isPrimitive() ? ReflectiveFields.get(field, owner) : getReference(owner);
    }

    /** Sets the field, from a box if it is primitive. */
    public final void set(Object owner, @Nullable Object value) {
        if (type().isPrimitive()) {
            ReflectiveFields.set(field, owner, value);
        } else {
            setReference(owner, value);
        }
    }

    /** Any numeric field as a double; NaN if it holds no number. */
    public final double getNumber(Object owner) {
        Class<?> type = type();
        if (type == float.class) {
            return getFloat(owner);
        }
        if (type == double.class) {
            return getDouble(owner);
        }
        if (type == int.class) {
            return getInt(owner);
        }
        return get(owner) instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    abstract @Nullable Object getReference(Object owner);

    abstract void setReference(Object owner, @Nullable Object value);

    public abstract boolean getBoolean(Object owner);

    public abstract void setBoolean(Object owner, boolean value);

    public abstract byte getByte(Object owner);

    public abstract void setByte(Object owner, byte value);

    public abstract short getShort(Object owner);

    public abstract void setShort(Object owner, short value);

    public abstract char getChar(Object owner);

    public abstract void setChar(Object owner, char value);

    public abstract int getInt(Object owner);

    public abstract void setInt(Object owner, int value);

    public abstract long getLong(Object owner);

    public abstract void setLong(Object owner, long value);

    public abstract float getFloat(Object owner);

    public abstract void setFloat(Object owner, float value);

    public abstract double getDouble(Object owner);

    public abstract void setDouble(Object owner, double value);

    /** Reads a primitive of at most 32 bits, a float as its bits, from the first owners into cells from {@code at}. */
    public abstract void getInts(Object[] owners, int count, int[] cells, int at);

    /** Reads a long, or a double as its bits, from the first owners into cells from {@code at}. */
    public abstract void getLongs(Object[] owners, int count, long[] cells, int at);

    /** Reads a field that is no primitive from the first owners. */
    public abstract void getReferences(Object[] owners, int count, @Nullable Object[] into);

    /** The reverse of {@link #getInts}, for all the owners. */
    public abstract void setInts(Object[] owners, int[] cells, int at);

    /** The reverse of {@link #getLongs}, for all the owners. */
    public abstract void setLongs(Object[] owners, long[] cells, int at);

    /** The reverse of {@link #getReferences}, for all the owners. */
    public abstract void setReferences(Object[] owners, @Nullable Object[] values);
}
