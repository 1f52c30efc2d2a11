package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.schema.Kind;

/** The base class of the models of JDK collections and maps. */
public abstract class JdkContainerModel extends TypeModel {
    JdkContainerModel(Class<?> type, Kind kind) {
        super(type, kind);
    }

    @Override
    boolean describes(Object object) {
        return type().isInstance(object)
                ? ContainerFactory.showsItems(object.getClass())
                : ContainerFactory.isSavedAs(object, type());
    }

    @Override
    boolean hasIdentity(Object object) {
        return ContainerFactory.isMutable(object);
    }

    @Override
    boolean isEditedInPlace() {
        return true;
    }

    @Override
    final boolean nests() {
        return true;
    }

    @Override
    final Object map(Object object, ObjectCopier mapper) {
        return ContainerFactory.isSelfMade(object.getClass()) && caseOf(object).model() instanceof StructModel own
                ? own.map(object, mapper)
                : mapContents(object, mapper);
    }

    /** As {@link #map}, for a container that is not a game's own subclass with fields. */
    abstract Object mapContents(Object object, ObjectCopier mapper);
}
