package dev.espalier.ecs.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.level.EntityLink;
import dev.espalier.ecs.patch.Edit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntityLinksTest {
    static final class Door {
        @Nullable
        EntityLink to;
    }

    static final class Key {
        @Nullable
        Entity opens;
    }

    private static final String HALL = """
        {"id": "out", "components": {"Door": {"to": {"$link": "de ep/cavé.scene.json#in"}}}},
        {"id": "trap", "prefab": "de ep/trap.scene.json"},
        {"id": "loop", "components": {"Door": {"to": {"$entity": "loop"}}}},
        {"id": "wall", "components": {"Door": {"to": {"$link": "de ep/cavé.scene.json#absent"}}}}""";

    private static final Map<String, String> FILES = Map.of(
            "hall.scene.json", HALL,
            "de ep/trap.scene.json",
                    "{\"id\": \"t\", \"components\": {\"Door\": {\"to\": {\"$link\": \"cavé.scene.json#in\"}}}}",
            "de ep/cavé.scene.json",
                    "{\"id\": \"in\", \"name\": \"In\", \"components\": {\"Door\": {\"to\": {\"$link\": \"../hall.scene.json#out\"}}}}");

    @TempDir
    Path folder;

    private final World world = world();

    private static World world() {
        World world = new World();
        world.pool(Door.class);
        world.pool(Key.class);
        return world;
    }

    private static byte[] scene(String entities) {
        return ("{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [" + entities + "]}")
                .getBytes(StandardCharsets.UTF_8);
    }

    private Path hall() throws IOException {
        Files.createDirectories(folder.resolve("de ep"));
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.write(folder.resolve(file.getKey()), scene(file.getValue()));
        }
        return folder.resolve("hall.scene.json");
    }

    private static Entity through(World world, Entity door) {
        return EntityLinks.resolve(world, door, world.get(door, Door.class).to);
    }

    private void walksThereAndBack(GraftMap hall) {
        Entity out = hall.get("out");
        assertThat(EntityLinks.find(world, out, world.get(out, Door.class).to)).isNull();
        Entity in = through(world, out);
        assertThat(world.hierarchy().name(in)).isEqualTo("In");
        assertThat(through(world, in)).isEqualTo(out);
        assertThat(through(world, hall.get("trap"))).isEqualTo(in);
        assertThat(through(world, hall.get("loop"))).isEqualTo(hall.get("loop"));
        assertThat(world.view(Door.class).collect()).hasSize(5);
    }

    @Test
    void aLevelIsLoadedOnceWhenALinkFirstLeadsThere() throws IOException {
        walksThereAndBack(Archives.unpack(world, hall()));
    }

    @Test
    void linksAreFollowedInsideAJar() throws IOException {
        Path jar = folder.resolve("game.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, String> file : FILES.entrySet()) {
                zip.putNextEntry(new ZipEntry("levels/" + file.getKey()));
                zip.write(scene(file.getValue()));
            }
        }
        URI uri = URI.create("jar:" + jar.toUri() + "!/levels/hall.scene.json");
        ArchiveSource source = new ArchiveSource(LinkedArchiveSource.of(scene(HALL), uri, "hall")).linkedBy(this::open);
        walksThereAndBack(Archives.unpack(world, source));
    }

    private InputStream open(String name) {
        return new ByteArrayInputStream(scene(FILES.get(name)));
    }

    @Test
    void aStreamsLinksAreOpenedByItsResolver() {
        ArchiveSource hall = ArchiveSource.of(open("hall.scene.json"), "hall").linkedBy(this::open);
        EntityLink link = world.get(Archives.graft(world, hall).get("out"), Door.class).to;
        ArchiveSource cave = hall.linked(link);
        EntityLink back = world.get(Archives.graft(world, cave).get(link.id()), Door.class).to;
        assertThat(Archives.graft(world, cave.linked(back)).find(back.id())).isNotNull();
    }

    @Test
    void aLinkThatLeadsNowhereAddsNothing() throws IOException {
        Entity wall = Archives.unpack(world, hall()).get("wall");
        assertThatThrownBy(() -> through(world, wall))
                .hasMessage("the link de ep/cavé.scene.json#absent leads to no entity");
        assertThat(world.view(Door.class).collect()).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"save.pack", "save.scene.json"})
    void aSaveInAnotherFolderLeadsToTheSamePlaces(String name) throws IOException {
        Archives.unpack(world, hall());
        Path save = Files.createDirectories(folder.resolve("saves")).resolve(name);
        Archives.pack(world, save);
        World again = world();
        GraftMap loaded = Archives.unpack(again, save);
        assertThat(again.hierarchy().name(through(again, loaded.get("out")))).isEqualTo("In");
        assertThat(through(again, loaded.get("trap"))).isEqualTo(through(again, loaded.get("out")));
        assertThat(through(again, loaded.get("loop"))).isEqualTo(loaded.get("loop"));
    }

    @Test
    void aCopyKeepsALinkAndFollowsALocalOne() throws IOException {
        GraftMap hall = Archives.unpack(world, hall());
        Map<String, String> copies = world.apply(List.of(Edit.duplicate(
                        List.of(hall.get("out").toString(), hall.get("loop").toString()))))
                .created();
        Entity loop = Entity.parse(copies.get(hall.get("loop").toString()));
        assertThat(through(world, loop)).isEqualTo(loop);
        assertThat(through(world, Entity.parse(copies.get(hall.get("out").toString()))))
                .isEqualTo(through(world, hall.get("out")));
    }

    @Test
    void aPlainEntityFieldRefusesALink() throws IOException {
        Path file = Files.write(
                folder.resolve("key.scene.json"),
                scene("{\"id\": \"k\", \"components\": {\"Key\": {\"opens\": {\"$link\": \"a.scene.json#b\"}}}}"));
        assertThatThrownBy(() -> Archives.graft(world, file))
                .hasMessageContaining("Key.opens")
                .hasMessageContaining("declare it as an EntityLink");
    }

    @Test
    void theGoldenFilesLoad() {
        for (String name : List.of("version-1-links.scene.json", "version-1-links.pack")) {
            World old = world();
            GraftMap loaded = Archives.unpack(old, ArchiveSource.resource(EntityLinksTest.class, name));
            assertThat(old.get(loaded.get("out"), Door.class).to).isEqualTo(EntityLink.to("cave.scene.json", "in"));
            assertThat(old.get(loaded.get("loop"), Door.class).to).isEqualTo(EntityLink.to(loaded.get("loop")));
        }
    }
}
