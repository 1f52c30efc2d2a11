package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.internal.tree.ForeignEntities;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** The model of an entity reference in another engine: its entity object, or an {@code int} id. */
public final class ForeignHandleModel extends Model {
    private static final int NO_ID = -1;

    private final ForeignEntities entities;
    private final boolean id;

    public ForeignHandleModel(Class<?> type, ForeignEntities entities) {
        super(type, Kind.Scalar.ENTITY);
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
        return id ? NO_ID : null;
    }

    private long handleOf(Object object) {
        return id && (int) object < 0 ? Handles.NONE : entities.handleOf(object);
    }

    @Override
    Value encode(Object object, Encoder encoder) {
        long handle = handleOf(object);
        if (handle != Handles.NONE) {
            return new Value.Ref(Handles.text(handle));
        }
        return id ? Value.ofNull() : Encoder.marker("an entity that is not in this world");
    }

    @Override
    @Nullable
    Object decode(Value value, @Nullable Object previous, Decoder decoder) {
        if (Trees.isAbsentEntity(value)) {
            return decodeNull();
        }
        Object object = of(HandleModel.handleIn(value));
        if (!id && !type().isInstance(object)) {
            throw Part.problem("this field holds a " + type().getSimpleName() + ", which " + value + " is not");
        }
        return object;
    }

    @Override
    @Nullable
    Object map(Object object, Mapper mapper) {
        long handle = handleOf(object);
        long linked = handle == Handles.NONE ? handle : mapper.link(handle);
        return linked == handle ? object : of(linked);
    }

    private @Nullable Object of(long handle) {
        if (handle == Handles.NONE) {
            return decodeNull();
        }
        return id ? (Object) Handles.index(handle) : entities.entityOf(handle);
    }
}
