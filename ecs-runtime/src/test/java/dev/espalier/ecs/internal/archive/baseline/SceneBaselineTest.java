package dev.espalier.ecs.internal.archive.baseline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SceneBaselineTest {
    private static String scene(String name) {
        return "{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [{\"id\": \"a\", \"name\": \"" + name
                + "\"}]}" + "\n".repeat(300_000);
    }

    @Test
    void aLargeTextShrinksAndIsStillSharedAndToldFromAnother(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("big.scene.json"), scene("Zoé"));
        World world = new World();
        Archives.graft(world, file);
        SceneBaseline.Text first =
                WorldBaselines.of(WorldInternals.inside(world)).get(0).text();

        await().pollInterval(Duration.ofMillis(5)).until(() -> first.bytesHeld() < 30_000);
        assertThat(first.bytes()).isEqualTo(Files.readAllBytes(file));

        Archives.graft(world, file);
        Archives.graft(world, Files.writeString(file, scene("Zoë")));
        List<SceneBaseline> all = WorldBaselines.of(WorldInternals.inside(world));
        assertThat(all.get(1).text()).isSameAs(first);
        assertThat(all.get(2).text().bytes()).isEqualTo(Files.readAllBytes(file));
    }
}
