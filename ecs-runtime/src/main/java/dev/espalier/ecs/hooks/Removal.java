package dev.espalier.ecs.hooks;

/** Why an entity lost a component. */
public enum Removal {
    /** It was removed, or moved to another entity. */
    REMOVED,
    /** Another object took its place. */
    REPLACED,
    /** Its entity was destroyed, or the world was reset. */
    DESTROYED,
    /** Its entity's cluster was unloaded. */
    UNLOADED,
    /** The world was closed. */
    WORLD_CLOSED
}
