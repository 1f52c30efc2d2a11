package dev.espalier.inspector.levels;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.level.EntityLink;
import dev.espalier.reflect.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LevelLinksTest {
    public static final class Exit implements Component {
        public @Nullable EntityLink to;
    }

    @TempDir
    Path folder;

    private Path scene(String name, String entities) throws IOException {
        return Files.writeString(folder.resolve(name), """
            {"format": "espalier.scene", "version": 1, "entities": [%s]}""".formatted(entities));
    }

    @Test
    void anAshleyGameFollowsALinkToAnotherLevelAndWithinOne() throws IOException {
        scene("cave.scene.json", """
            {"id": "in", "components": {"Exit": {"to": {"$entity": "pit"}}}}, {"id": "pit"}""");
        ArchiveSource hall = ArchiveSource.of(scene("hall.scene.json", """
            {"id": "out", "components": {"Exit": {"to": {"$link": "cave.scene.json#in"}}}}"""));
        Engine engine = new Engine();
        Consumer<Registry> setup = registry -> registry.type(Exit.class);
        EntityLink link = AshleyLevels.load(engine, hall, setup).get("out").getComponent(Exit.class).to;
        LoadedLevel<Entity> cave = AshleyLevels.load(engine, hall.linked(link), setup);
        assertThat(cave.get(link.id()).getComponent(Exit.class).to.localEntity(Entity.class))
                .isSameAs(cave.get("pit"));
    }
}
