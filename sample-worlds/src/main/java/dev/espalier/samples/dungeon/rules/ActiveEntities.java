package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.samples.dungeon.data.Door;
import dev.espalier.samples.dungeon.data.Health;
import dev.espalier.samples.dungeon.data.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the entities that are still in play. */
final class ActiveEntities {
    private ActiveEntities() {}

    /** Whether the entity is alive and has not fallen. One without health cannot fall. */
    static boolean stands(World world, Entity entity) {
        Health health = world.find(entity, Health.class);
        return world.isAlive(entity) && (health == null || health.hp > 0);
    }

    /** The entities of this type that have a position and have not fallen. */
    static List<Entity> standing(World world, Class<?> type) {
        return world.view(type, Transform2D.class).collect().stream()
                .filter(entity -> stands(world, entity))
                .toList();
    }

    /** Whether nobody has the key. A key whose carrier was deleted stays where it was. */
    static boolean lies(World world, Entity key) {
        return !Relations.of(world).has(key, Pair.anyTarget(CarriedBy.class));
    }

    /** The shut door that this hero could open with this key, if any. */
    static @Nullable Entity doorFor(World world, Entity entity, Entity hero) {
        Key key = world.get(entity, Key.class);
        Door door = key.door == null ? null : world.find(key.door, Door.class);
        return door != null && !door.open && Relations.of(world).has(entity, Pair.of(CarriedBy.class, hero))
                ? key.door
                : null;
    }
}
