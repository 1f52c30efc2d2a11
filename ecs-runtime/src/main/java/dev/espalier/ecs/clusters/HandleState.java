package dev.espalier.ecs.clusters;

/** What a handle stands for. */
public enum HandleState {
    /** A live entity with its components. */
    ACTIVE,
    /** A live entity whose components are away until it is loaded. */
    NOT_LOADED,
    /** No entity: it was destroyed, or never made. */
    STALE
}
