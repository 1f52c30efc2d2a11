package dev.espalier.ecs.clusters;

/** The state of the entity that a handle refers to. */
public enum HandleState {
    /** A live entity with its components. */
    ACTIVE,
    /** A live entity whose components are set aside until it is loaded. */
    NOT_LOADED,
    /** No entity: it was destroyed, or never made. */
    STALE
}
