package dev.espalier.benchmarks.archive;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import java.util.List;

/** The components that Espalier and Kryo both save. */
final class FlatLevel {
    public static final class Position {
        public float x;
        public float y;
    }

    public static final class Health {
        public int hp;
    }

    public static final class Follow {
        public Entity target = Entity.NONE;
    }

    private FlatLevel() {}

    static World build(int size) {
        World world = new World();
        List<Entity> entities = world.createAll(size, number -> {
            Position position = new Position();
            position.x = LevelSaver.x(number);
            position.y = LevelSaver.y(number);
            Health health = new Health();
            health.hp = LevelSaver.hp(number);
            return List.of(position, health, new Follow());
        });
        for (int number = 0; number < size; number++) {
            world.get(entities.get(number), Follow.class).target = entities.get(LevelSaver.leader(number, size));
        }
        return world;
    }
}
