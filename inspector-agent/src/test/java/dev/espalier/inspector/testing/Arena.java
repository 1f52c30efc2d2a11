package dev.espalier.inspector.testing;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.reflect.annotation.EditorAction;
import dev.espalier.reflect.annotation.ReadOnly;

/** The world that the tests inspect: /Level with Hero and Goblin, and a system that moves Hero by bare writes. */
public final class Arena {
    private Arena() {}

    public record Update() {}

    public record Follow(Entity target) {}

    public record Score(int points) {}

    public static final class Position {
        public float x;
        public float y;
    }

    public static final class Health {
        public int hp = 40;
        public int max = 100;
        public long experience;

        @ReadOnly
        public int revivals;

        @EditorAction
        public int heal(int amount) {
            hp += amount;
            return hp;
        }

        @EditorAction
        public void revive() {
            hp = max;
            revivals++;
        }

        @EditorAction
        public void explode() {
            hp = -1;
            throw new AssertionError("boom");
        }

        public void kill() {
            hp = 0;
        }
    }

    public static World create() {
        World world = World.builder().name("arena").build();
        Entity level = world.spawn().rename("Level").entity();
        Entity hero = world.spawn(new Health(), new Position())
                .rename("Hero")
                .under(level)
                .entity();
        world.spawn(new Health(), new Follow(hero)).rename("Goblin").under(level);
        world.global(Score.class).put(new Score(7));
        world.systems().add("Movement", Update.class, update -> world.each(Position.class, position -> position.x++));
        return world;
    }

    public static void frame(World world) {
        world.dispatch(new Update());
        world.tick();
    }
}
