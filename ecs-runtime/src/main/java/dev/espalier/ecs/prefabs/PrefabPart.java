package dev.espalier.ecs.prefabs;

import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.Tooltip;

/** Marks an entity that an instance inherits, below its root. */
@Tooltip("This entity comes from the prefab of the instance above it")
record PrefabPart(@ReadOnly String id) {}
