package dev.espalier.ecs.kinds;

import dev.espalier.ecs.BoundEntity;

/** A sort of entity, such as a bullet. Its class is the kind, and an instance's fields are one creation's parameters. */
public interface EntityKind {
    /** Gives a new entity its components. Only {@link Kinds#create} calls it: a load or a copy brings its own. */
    default void build(BoundEntity entity) {}
}
