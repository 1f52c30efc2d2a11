package dev.espalier.editor.scene.prefabs;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Components and short cuts for the prefab tests. */
final class PrefabFixtures {
    private PrefabFixtures() {}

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

    static List<Entity> all(World world) {
        List<Entity> all = new ArrayList<>();
        for (Entity root : world.hierarchy().roots()) {
            all.add(root);
            all.addAll(world.hierarchy().descendants(root));
        }
        return all;
    }

    /** What a player could see of a world, with positions in place of handles. */
    static List<String> state(World world) {
        List<Entity> all = all(world);
        List<String> lines = new ArrayList<>();
        for (Entity entity : all) {
            Value.Struct own = world.read(entity).without("PrefabInstance").without("PrefabPart");
            Value numbered = ValueTrees.mapRefs(own, ref -> {
                int at = all.indexOf(Entity.parse(ref.target()));
                return at < 0 ? Value.ofNull() : Value.of(at);
            });
            lines.add(world.hierarchy().depth(entity) + " " + world.hierarchy().name(entity) + " "
                    + new TreeMap<>(numbered.asStruct().fields()).toString().replaceAll(", \"sourceX[^}]*", ""));
        }
        return lines;
    }
}
