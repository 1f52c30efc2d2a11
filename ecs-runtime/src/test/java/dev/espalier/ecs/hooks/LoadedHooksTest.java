package dev.espalier.ecs.hooks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.clusters.Clusters;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.service.GraftJob;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a name in a file may load, and that a loaded component's own hooks run. */
class LoadedHooksTest {
    private static final List<String> HEARD = new ArrayList<>();

    interface Logged extends Hooked {
        @Override
        default void onAdd(World world, Entity entity) {
            HEARD.add("add");
        }

        @Override
        default void onRemove(World world, Entity entity, Removal reason) {
            HEARD.add(reason.name());
        }
    }

    record Body(int id) implements Logged {}

    @StoredName("game.Light")
    record Lamp(int id) implements Logged {}

    @Component
    record Marked(int id) {}

    enum Level {
        LOW;

        static {
            HEARD.add("an annotation's enum");
        }
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Rated {
        Level value();
    }

    @Rated(Level.LOW)
    static final class Foreign {
        int id;

        static {
            HEARD.add("initialiser");
        }

        Foreign() {
            HEARD.add("constructor");
        }
    }

    @TempDir
    Path folder;

    @BeforeEach
    void forget() {
        HEARD.clear();
    }

    private Path saved(String name, Object... components) {
        World world = new World();
        world.create(components);
        Archives.pack(world, folder.resolve(name));
        HEARD.clear();
        return folder.resolve(name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pack", "a.scene.json"})
    void hooksRunInAWorldThatHasNeverUsedTheClass(String name) {
        record Local(int id) implements Logged {}
        for (Object component : List.of(new Body(1), new Lamp(1), new Local(1))) {
            Path file = saved(name, component);
            World unpacked = new World();
            World grafted = new World();

            unpacked.destroy(Archives.unpack(unpacked, file).roots().get(0));
            Archives.graft(grafted, file);
            grafted.close();

            assertThat(HEARD).as(component.toString()).containsExactly("add", "DESTROYED", "add", "WORLD_CLOSED");
        }
    }

    @Test
    void hooksRunForAnInstanceAPasteAndAPatch() {
        Path file = saved("a.scene.json", new Body(1));

        Archives.graft(new World(), ArchiveSource.of(file).asInstance());
        new GraftJob(new WorldGraft(ArchiveFiles.read(file), null, null, true, false))
                .step(WorldInternals.inside(new World()), Long.MAX_VALUE);
        new World()
                .apply(List.of(Edit.create(
                        "a",
                        null,
                        null,
                        Value.struct()
                                .put(
                                        Body.class.getCanonicalName(),
                                        Value.struct().build())
                                .build())));

        assertThat(HEARD).containsExactly("add", "add", "add");
    }

    @Test
    void hooksRunWhenAClusterIsReadIntoAWorldThatHasNeverUsedTheClass() {
        World first = new World();
        Clusters.of(first).create("cave", new Body(1));
        Clusters.of(first).unload("cave", folder.resolve("cave.pack"));
        Archives.pack(first, folder.resolve("save.pack"));
        HEARD.clear();

        World second = new World();
        Archives.unpack(second, folder.resolve("save.pack"));
        Clusters.of(second).load("cave", folder.resolve("cave.pack"));
        Clusters.of(second).unload("cave");

        assertThat(HEARD).containsExactly("add", "UNLOADED");
    }

    @Test
    void aMarkedClassIsFoundByAGameAndNeverByTheEditor() {
        Path file = saved("a.scene.json", new Body(1), new Marked(2));

        World opened = ArchiveFiles.open(ArchiveFiles.read(file), null, "a").world();
        assertThat(HEARD).isEmpty();
        assertThat(opened.registry().schema().find("Marked")).isNull();

        World game = new World();
        Archives.unpack(game, file);
        assertThat(game.registry().schema().find("Marked")).isNotNull();
    }

    @Test
    void aNameRunsNoCodeOfAnUnmarkedClass() throws IOException {
        String binary = getClass().getName() + "$Foreign";
        String canonical = binary.replace('$', '.');
        Path file = Files.writeString(
                folder.resolve("a.scene.json"), """
        {"format": "espalier.scene", "version": 1,
         "types": {"game.Alias": {"form": "struct", "fields": [], "class": "%1$s"}},
         "globals": {"%2$s": {}},
         "entities": [{"id": "a", "components": {"%1$s": {}, "%2$s": {}, "game.Alias": {}, "%3$s": {}}}]}
        """.formatted(binary, canonical, Hooked.class.getName()));
        World world = new World();

        Archives.unpack(world, file);
        Archives.pack(world, folder.resolve("a.pack"));
        Archives.graft(new World(), folder.resolve("a.pack"));

        assertThat(HEARD).isEmpty();
        assertThat(world.registry().find(canonical)).isNull();
        assertThat(world.read(world.hierarchy().roots().get(0)).fields()).hasSize(4);
    }
}
