package dev.espalier.ecs.toggle;

/** What enabling or disabling found. */
public enum Toggled {
    /** The entity is dead, or lacks the component. */
    MISSING,
    /** It was that way already. */
    UNCHANGED,
    CHANGED
}
