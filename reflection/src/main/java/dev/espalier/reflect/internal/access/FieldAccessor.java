package dev.espalier.reflect.internal.access;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes one instance field without boxing, as fast as compiled code once warm. A record's fields
 * can only be read.
 *
 * <p>For the fields of a registered type, start from {@code StructLayout}. Making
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
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            Class<?> type = field.getType();
            Class<?> carrier = type.isPrimitive() ? long.class : Object.class;
            MethodHandle toBits = MethodHandles.identity(type);
            MethodHandle fromBits = toBits;
            if (type == float.class) {
                toBits = lookup.findStatic(Float.class, "floatToRawIntBits", methodType(int.class, type));
                fromBits = lookup.findStatic(Float.class, "intBitsToFloat", methodType(type, int.class));
            } else if (type == double.class) {
                toBits = lookup.findStatic(Double.class, "doubleToRawLongBits", methodType(long.class, type));
                fromBits = lookup.findStatic(Double.class, "longBitsToDouble", methodType(type, long.class));
            }
            List<MethodHandle> handles = new ArrayList<>();
            handles.add(cast(filterReturnValue(lookup.unreflectGetter(field), toBits), carrier, Object.class));
            if (!field.getDeclaringClass().isRecord()) {
                MethodHandle setter = filterArguments(lookup.unreflectSetter(field), 1, fromBits);
                handles.add(cast(setter, void.class, Object.class, carrier));
            }
            return (FieldAccessor) HiddenClassTemplates.copy(lookup, "ConstantAccessor", handles)
                    .getDeclaredConstructor(Field.class)
                    .newInstance(field);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot reach the field " + field, e);
        }
    }

    private static MethodHandle cast(MethodHandle handle, Class<?> result, Class<?>... parameters) {
        MethodType type = methodType(result, parameters);
        // An explicit cast would let any object into a field whose type is an interface.
        return type.lastParameterType() == long.class || result == long.class
                ? MethodHandles.explicitCastArguments(handle, type)
                : handle.asType(type);
    }

    /** The field's name in Java. */
    public final String name() {
        return field.getName();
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

    abstract @Nullable Object getReference(Object owner);

    abstract void setReference(Object owner, @Nullable Object value);

    /** Reads any primitive: a float or a double as its raw bits, a boolean as 0 or 1, and the rest widened. */
    public abstract long getBits(Object owner);

    /** Reads a primitive of at most 32 bits, a float as its bits, from the first owners into cells from {@code at}. */
    public abstract void getInts(Object[] owners, int count, int[] cells, int at);

    /** Reads any primitive, as {@link #getBits} does, from the first owners into cells from {@code at}. */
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
