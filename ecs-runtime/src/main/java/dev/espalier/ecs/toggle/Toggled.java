package dev.espalier.ecs.toggle;

/** The result of enabling or disabling. */
public enum Toggled {
    /** The entity is dead, or lacks the component. */
    MISSING,
    /** It was that way already. */
    UNCHANGED,
    CHANGED
}
