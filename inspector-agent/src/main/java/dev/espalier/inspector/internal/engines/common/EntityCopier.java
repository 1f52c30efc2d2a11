package dev.espalier.inspector.internal.engines.common;

/** An {@link EngineAdapter} whose entities are objects that can only be copied whole, with their components. */
public interface EntityCopier {
    /** As {@link EngineAdapter#reserve}, for a copy that is alive at once and has no parent. Parents are copied first. */
    int reserveCopyOf(int slot);
}
