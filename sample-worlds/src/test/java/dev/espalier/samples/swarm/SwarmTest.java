package dev.espalier.samples.swarm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.ScheduledSystem;
import dev.espalier.ecs.World;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.samples.loop.GameLoop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SwarmTest {
    @Test
    void eachTickAddsVelocityToPosition() {
        GameLoop game = Swarm.create(5000, null);
        World world = game.world();
        Entity last = world.view(Position.class).last();
        world.put(last, new Position(1, 2));
        world.put(last, new Velocity(0.5f, -1));

        game.frame();
        game.frame();

        assertThat(world.view(Position.class, Velocity.class, SwarmHealth.class).count())
                .isEqualTo(5000);
        assertThat(world.read(last).get("Position")).isEqualTo(JsonValueReader.parse("{\"x\": 2.0, \"y\": 0.0}"));
        assertThat(world.read(last).get("Health")).isEqualTo(JsonValueReader.parse("{\"hp\": 100, \"max\": 100}"));
        assertThat(world.systems().all()).extracting(ScheduledSystem::name).containsExactly("Movement");
    }

    @Test
    void aSceneIsGraftedFirstAndItsEntitiesMoveToo(@TempDir Path folder) throws IOException {
        Path scene = Files.writeString(folder.resolve("one.scene.json"), """
            {"format": "espalier.scene", "version": 1, "entities": [
              {"id": "a", "name": "Scout", "components": {"Position": {"x": 1}, "Velocity": {"dx": 2}, "Unknown": {"n": 1}}}]}
            """);
        GameLoop game = Swarm.create(2, scene);

        game.frame();

        Entity first = game.world().hierarchy().roots().get(0);
        assertThat(game.world().size()).isEqualTo(3);
        assertThat(game.world().hierarchy().name(first)).isEqualTo("Scout");
        assertThat(game.world().get(first, Position.class).x).isEqualTo(3);
    }
}
