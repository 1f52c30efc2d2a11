package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ObjectInstantiator;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** The model of an object that is only shown as text: an unnamed asset, a resource, or one that cannot be saved. */
public final class OpaqueModel extends TypeModel {
    private final boolean declared;

    /** @param declared whether the game has said that it is not to be saved, so that a save goes on without it */
    public OpaqueModel(Class<?> type, boolean declared) {
        super(type, new Kind.Opaque(type.isHidden() ? "lambda" : type.getTypeName()));
        this.declared = declared;
    }

    boolean isDeclared() {
        return declared;
    }

    @Override
    Object map(Object object, ObjectCopier mapper) {
        Object fixture = mapper.copying() && !mapper.sharesResources() && Box2dObjects.isFixture(object.getClass())
                ? BodyModel.copyOfFixture(object, subtypes(), mapper)
                : null;
        return fixture != null ? fixture : mapper.share(object);
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        return encoder.opaque(this, object);
    }

    @Override
    boolean describes(Object object) {
        return true;
    }

    @Override
    public Object fresh() {
        boolean concrete = !Modifier.isAbstract(type().getModifiers());
        Object made = concrete ? new ObjectInstantiator(type()).construct() : null;
        return made == null ? super.fresh() : made;
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        throw ObjectPart.problem("this field is " + kind() + " and cannot be given a value");
    }

    @Override
    @Nullable
    Object decodeNull() {
        return type().isPrimitive() ? Array.get(Array.newInstance(type(), 1), 0) : null;
    }

    @Override
    public @Nullable Object blank() {
        return decodeNull();
    }
}
