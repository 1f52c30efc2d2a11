package dev.espalier.editor.panels.tables;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.ReadOnly;

/** A world of monsters {@code m0} and so on, whose {@code hp} is 1000 and their number. */
final class MonsterWorldFixture {
    enum Mood {
        CALM,
        ANGRY
    }

    record Spot(float x, float y) {}

    record Stats(
            int hp,
            boolean awake,
            Mood mood,
            Spot home,
            @ReadOnly String breed,
            @Hidden int seed) {}

    record Frozen() {}

    private MonsterWorldFixture() {}

    /** Every third monster is frozen, and the first has a mood of its own. */
    static World of(int monsters) {
        World world = new World();
        for (int i = 0; i < monsters; i++) {
            Entity monster = world.create(new Stats(1000 + i, false, Mood.CALM, new Spot(1.5f, 2), "breed " + i, 7));
            world.hierarchy().rename(monster, "m" + i);
            if (i % 3 == 0) {
                world.add(monster, new Frozen());
            }
            if (i == 0) {
                world.add(monster, Mood.ANGRY);
            }
        }
        return world;
    }
}
