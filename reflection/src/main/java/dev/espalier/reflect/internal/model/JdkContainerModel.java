package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.schema.Kind;

/** The base class of the models of JDK collections and maps. */
public abstract class JdkContainerModel extends Model {
    JdkContainerModel(Class<?> type, Kind kind) {
        super(type, kind);
    }

    @Override
    boolean describes(Object object) {
        return type().isInstance(object)
                ? Containers.showsItems(object.getClass())
                : Containers.isSavedAs(object, type());
    }

    @Override
    boolean hasIdentity(Object object) {
        return Containers.isMutable(object);
    }

    @Override
    boolean isEditedInPlace() {
        return true;
    }
}
