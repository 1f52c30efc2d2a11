package dev.espalier.ecs.internal.core.storage;

/** What the storage tells and asks of the passes that are in progress. */
public interface PassGuard {
    void created(int slot);

    /** Whether an entity may gain or lose components now. If it may, the passes get ready for that. */
    boolean permits(int slot);
}
