package dev.espalier.samples.swarm;

import dev.espalier.ecs.World;
import dev.espalier.samples.loop.GameLoop;
import dev.espalier.samples.loop.SampleSceneLoader;
import dev.espalier.samples.loop.Update;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world to measure with: any number of entities, and one system. */
public final class Swarm {
    private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
    private static final double SPACING = 4;

    private Swarm() {}

    /** Grafts the scene, if there is one, and then adds the entities. */
    public static GameLoop create(int entities, @Nullable Path scene) {
        World world = World.builder().name("swarm").build();
        List.of(Position.class, Velocity.class, SwarmHealth.class).forEach(world::pool);
        if (scene != null) {
            SampleSceneLoader.graft(world, scene);
        }
        // The entities start on a sunflower spiral, and each moves along the tangent of its circle.
        for (int i = 0; i < entities; i++) {
            double radius = SPACING * Math.sqrt(i + 1.0);
            double speed = 0.05 + 0.02 * (i % 13);
            double cos = Math.cos(i * GOLDEN_ANGLE);
            double sin = Math.sin(i * GOLDEN_ANGLE);
            world.create(
                    new Position((float) (radius * cos), (float) (radius * sin)),
                    new Velocity((float) (-speed * sin), (float) (speed * cos)),
                    new SwarmHealth());
        }
        var movers = world.view(Position.class, Velocity.class);
        world.systems().add("Movement", Update.class, update -> {
            try (var mover = movers.cursor()) {
                while (mover.next()) {
                    Position position = mover.first();
                    Velocity velocity = mover.second();
                    position.x += velocity.dx;
                    position.y += velocity.dy;
                }
            }
        });
        return new GameLoop(world);
    }
}
