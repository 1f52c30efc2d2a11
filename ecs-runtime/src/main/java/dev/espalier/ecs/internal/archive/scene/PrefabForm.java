package dev.espalier.ecs.internal.archive.scene;

/** How a scene stores the instances of prefab files. A pack always holds them in full, with what they follow. */
public enum PrefabForm {
    /** The prefab's path, and the overrides. */
    LINKED,
    /** Linked, with the prefabs inside the scene too, for one that will have no folder. */
    CARRIED,
    /** As plain entities, in a pack too. */
    FLATTENED
}
