package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.Tooltip;

/**
 * Marks each entity of a prefab. A view skips it unless it mentions this type.
 *
 * @param id how instances know this entity; {@link Prefabs} gives one that no other entity of the prefab has
 */
@Tooltip("This entity is a prefab, or in one: views skip it, and its instances follow it")
@PoolSetup(PrefabChangeObserver.Attach.class)
public record Prefab(@ReadOnly String id) {
    public Prefab {
        id = id == null ? "" : id;
    }
}
