package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.internal.access.Fields;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** The model of an entity reference, which is the class marked {@link HandleType}. */
public final class HandleModel extends Model {
    private final Method bits;
    private final Method of;

    public HandleModel(Class<?> type) {
        super(type, Kind.Scalar.ENTITY);
        try {
            bits = type.getDeclaredMethod("bits");
            of = type.getDeclaredMethod("of", long.class);
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(type.getName() + " needs bits() and of(long) to be a handle", e);
        }
        bits.setAccessible(true);
        of.setAccessible(true);
    }

    @Override
    boolean isReference() {
        return true;
    }

    @Override
    Value encode(Object object, Encoder encoder) {
        long handle = bits(object);
        if (handle == Handles.NONE) {
            return encoder.isExact() ? Trees.NO_ENTITY : Value.ofNull();
        }
        return new Value.Ref(Handles.text(handle));
    }

    @Override
    @Nullable
    Object decode(Value value, @Nullable Object previous, Decoder decoder) {
        return Trees.isAbsentEntity(value) ? make(Trees.absentHandle(value)) : of(handleIn(value));
    }

    static long handleIn(Value value) {
        Value reference = ScalarModel.NO_TYPES.conform(Kind.Scalar.ENTITY, value);
        long handle = reference instanceof Value.Ref ref ? Handles.parse(ref.target()) : Handles.NONE;
        if (handle == Handles.NONE) {
            throw ValueException.expected("an entity handle such as 12v3", value);
        }
        return handle;
    }

    @Override
    @Nullable
    Object map(Object object, Mapper mapper) {
        long handle = bits(object);
        long linked = handle == Handles.NONE ? handle : mapper.link(handle);
        return linked == handle ? object : of(linked);
    }

    private long bits(Object object) {
        try {
            return (long) bits.invoke(object);
        } catch (ReflectiveOperationException e) {
            throw Fields.unchecked(e);
        }
    }

    private @Nullable Object of(long handle) {
        return handle == Handles.NONE ? null : make(handle);
    }

    private Object make(long handle) {
        try {
            return of.invoke(null, handle);
        } catch (ReflectiveOperationException e) {
            throw Fields.unchecked(e);
        }
    }
}
