package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** The model of an entity reference, which is the class marked {@link HandleType}. */
public final class HandleModel extends TypeModel {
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
    Value encode(Object object, ObjectEncoder encoder) {
        long handle = bits(object);
        if (handle == HandleBits.NONE) {
            return encoder.isExact() ? ValueTrees.NO_ENTITY : Value.ofNull();
        }
        return new Value.Ref(HandleBits.text(handle));
    }

    @Override
    @Nullable
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        return ValueTrees.isAbsentEntity(value) ? make(ValueTrees.absentHandle(value)) : of(handleIn(value));
    }

    static long handleIn(Value value) {
        if (LinkTarget.isLink(value)) {
            throw new ValueException(
                    FieldPath.root(),
                    "this field cannot lead to another level, as " + value + " does; declare it as an EntityLink");
        }
        Value reference = ScalarModel.NO_TYPES.conform(Kind.Scalar.ENTITY, value);
        long handle = reference instanceof Value.Ref ref ? HandleBits.parse(ref.target()) : HandleBits.NONE;
        if (handle == HandleBits.NONE) {
            throw ValueException.expected("an entity handle such as 12v3", value);
        }
        return handle;
    }

    @Override
    @Nullable
    Object map(Object object, ObjectCopier mapper) {
        long handle = bits(object);
        long linked = handle == HandleBits.NONE ? handle : mapper.link(handle);
        return linked == handle ? object : of(linked);
    }

    private long bits(Object object) {
        try {
            return (long) bits.invoke(object);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    private @Nullable Object of(long handle) {
        return handle == HandleBits.NONE ? null : make(handle);
    }

    private Object make(long handle) {
        try {
            return of.invoke(null, handle);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }
}
