package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ForeignEntities;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** The model of an entity reference in another engine: its entity object, or an {@code int} id. */
public final class ForeignHandleModel extends TypeModel {
    private static final int NO_ID = -1;

    private final ForeignEntities entities;
    private final boolean id;
    private final boolean nullable;

    public ForeignHandleModel(Class<?> type, ForeignEntities entities) {
        this(type, entities, false);
    }

    /** @param nullable whether null is stored as null, even if the engine has an object that stands for no entity */
    public ForeignHandleModel(Class<?> type, ForeignEntities entities, boolean nullable) {
        super(type, Kind.Scalar.ENTITY);
        this.nullable = nullable;
        this.entities = entities;
        this.id = type == int.class;
    }

    @Override
    boolean isReference() {
        return true;
    }

    @Override
    boolean describes(Object object) {
        return id || super.describes(object);
    }

    @Override
    public @Nullable Object blank() {
        return decodeNull();
    }

    @Override
    @Nullable
    Object decodeNull() {
        return id ? (Object) NO_ID : nullable ? null : entities.noEntity(type());
    }

    private long handleOf(Object object) {
        return id && (int) object < 0 ? HandleBits.NONE : entities.handleOf(object);
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        long handle = handleOf(object);
        if (handle != HandleBits.NONE) {
            return new Value.Ref(HandleBits.text(handle));
        }
        Object none = id ? object : entities.noEntity(type());
        // An engine that has an object for no entity also expects references to outlive their entities.
        if (none == null || !(object.equals(none) || encoder.isExact())) {
            return ObjectEncoder.marker("an entity that is not in this world");
        }
        return nullable && encoder.isExact() ? ValueTrees.NO_ENTITY : Value.ofNull();
    }

    @Override
    @Nullable
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        if (ValueTrees.isAbsentEntity(value)) {
            return nullable && value.equals(ValueTrees.NO_ENTITY) ? entities.noEntity(type()) : decodeNull();
        }
        Object object = of(HandleModel.handleIn(value));
        if (!id && !type().isInstance(object)) {
            throw ObjectPart.problem("this field holds a " + type().getSimpleName() + ", which " + value + " is not");
        }
        return object;
    }

    @Override
    @Nullable
    Object map(Object object, ObjectCopier mapper) {
        long handle = handleOf(object);
        long linked = handle == HandleBits.NONE ? handle : mapper.link(handle);
        return linked == handle ? object : of(linked);
    }

    private @Nullable Object of(long handle) {
        if (handle == HandleBits.NONE) {
            return decodeNull();
        }
        return id ? (Object) HandleBits.index(handle) : entities.referenceTo(handle, type());
    }
}
