package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import java.util.List;

/** Components and short cuts for the prefab tests. */
final class PrefabComponents {
    private PrefabComponents() {}

    static final class Health {
        int hp = 10;
        int max = 10;
    }

    record Follow(Entity target) {}

    record Loot(int gold, List<String> items) {}

    record Frozen() {}

    static World game() {
        World world = ArchiveFiles.newWorld();
        List.of(Health.class, Follow.class, Loot.class, Frozen.class).forEach(world.registry()::type);
        return world;
    }
}
