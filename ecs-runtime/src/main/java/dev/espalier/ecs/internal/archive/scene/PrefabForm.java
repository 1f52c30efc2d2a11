package dev.espalier.ecs.internal.archive.scene;

/** How a scene stores the instances of prefab files. A pack always holds them in full, with their templates. */
public enum PrefabForm {
    /** The prefab's path, and the overrides. */
    LINKED,
    /** Linked, and with the prefabs embedded too, for a scene that will have no folder. */
    CARRIED,
    /** As plain entities, in a pack too. */
    FLATTENED
}
