package dev.espalier.ecs.archive;

import static dev.espalier.ecs.archive.Game.sceneOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Game.Follow;
import dev.espalier.ecs.archive.Game.Health;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.service.GraftJob;
import dev.espalier.ecs.internal.inspect.service.PackJob;
import dev.espalier.reflect.internal.json.JsonValueReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GraftTest {
    private static final String ROOM = sceneOf(
            "{'id': 'door', 'name': 'Door', 'components': {'Sprite': {'image': 'art/door.png'}}}",
            "{'id': 'key', 'parent': 'door', 'components': {'Follow': {'target': {'$entity': 'door'}}}}");

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static World open(Path file) {
        return ArchiveFiles.open(ArchiveFiles.read(file), file.toUri(), "level").world();
    }

    private static List<String> ids(World world) {
        return JsonValueReader.parse(Game.scene(world)).asStruct().get("entities").asList().stream()
                .map(entity -> entity.asStruct().get("id").asText())
                .toList();
    }

    @Test
    void aSceneGraftedTwiceIsTwoInstances() throws IOException {
        Path room = file("room.scene.json", ROOM);
        World world = Game.world();

        Archives.graft(world, room);
        assertThat(ids(world)).containsExactly("door", "key");
        GraftMap second = Archives.graft(world, room);

        assertThat(ids(world)).containsExactly("room/door", "room/key", "room-2/door", "room-2/key");
        assertThat(world.get(second.get("key"), Follow.class).target()).isEqualTo(second.get("door"));
        assertThat(ids(Game.open(Game.save(world, ArchiveFormat.PACK)))).isEqualTo(ids(world));
    }

    @Test
    void aFilesOwnIdsNeverChangeAndNoneCollide() throws IOException {
        Path room = file("room.scene.json", ROOM);
        World world = open(file("level.scene.json", sceneOf("{'id': 'door'}", "{'id': 'room/key'}", "{'id': 'e5'}")));

        Archives.graft(world, room);
        world.create();
        Game.run(world, new GraftJob(new WorldGraft(Game.utf8(ROOM), null, null, true, false)));

        assertThat(ids(world))
                .startsWith("door", "room/key", "e5", "room~2/door", "room~2/key", "e5~2")
                .doesNotHaveDuplicates();
        assertThat(ids(world).subList(6, 8)).allMatch(id -> id.matches("[a-z0-9]{8}"));
    }

    @Test
    void assetPathsStayRightFromAnotherFolderAndThroughAPack() throws IOException {
        World world = open(file("levels/level.scene.json", ROOM));
        Archives.graft(world, file("räume 2/room.scene.json", ROOM).toAbsolutePath());
        Path pack = folder.resolve("saved.pack");

        Archives.pack(world, folder.resolve("levels/level.scene.json"));
        Archives.pack(world, pack);
        Archives.pack(open(pack), folder.resolve("top.scene.json"));

        assertThat(folder.resolve("levels/level.scene.json"))
                .content(StandardCharsets.UTF_8)
                .contains("\"art/door.png\"", "\"../räume 2/art/door.png\"");
        assertThat(folder.resolve("top.scene.json"))
                .content(StandardCharsets.UTF_8)
                .contains("\"levels/art/door.png\"", "\"räume 2/art/door.png\"")
                .doesNotContain(folder.toString());
        assertThat(WorldInternals.inside(open(pack)).entities().loads().stream().map(load -> Path.of(load.source())))
                .containsExactly(folder.resolve("levels/level.scene.json"), folder.resolve("räume 2/room.scene.json"));
    }

    @Test
    void savingOnlyTheReferrerSaysWhatWasLeftOut() {
        World world = Game.world();
        Entity boss = world.create();
        Game.Web web = new Game.Web();
        web.set.add(boss);
        web.pairs.put(boss, boss);
        Entity hero = world.create(new Follow(boss), web);
        Path file = folder.resolve("hero.pack");

        SaveReport report = Archives.pack(world, file, SaveOptions.defaults().subtrees(List.of(hero)));
        World loaded = Game.world();
        Archives.unpack(loaded, file);

        assertThat(report.outside()).containsExactly(boss);
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("Follow.target refers to " + boss));
        assertThat(loaded.size()).isOne();
        assertThat(loaded.get(hero, Follow.class).target()).isNull();
        assertThat(loaded.get(hero, Game.Web.class).set).isEmpty();
        assertThat(loaded.get(hero, Game.Web.class).pairs).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aSelectionAndChosenTypesAreAllThatIsSavedOrLoaded(ArchiveFormat format) {
        World world = Game.world();
        List<Entity> all = world.createAll(4, i -> List.of(new Health(i), new Game.Frozen(), Game.Mood.CALM));
        all.subList(1, 4).forEach(child -> world.hierarchy().adopt(all.get(0), child));
        SaveOptions some = SaveOptions.defaults()
                .selection(List.of(all.get(3), all.get(1), all.get(0)))
                .types(List.of(Health.class, Game.Frozen.class));
        World target = Game.world();

        GraftMap map = Archives.graft(
                target,
                Game.source(Game.save(world, format, some)),
                LoadOptions.defaults().types(List.of(Health.class, Game.Mood.class)));

        assertThat(target.hierarchy().children(map.roots().get(0)).stream()
                        .map(child -> target.get(child, Health.class).hp))
                .containsExactly(1, 3);
        assertThat(target.read(map.roots().get(0)).fields()).containsOnlyKeys("Health");
    }

    @Test
    void theHookSeesLoadedValuesAndLiveReferences() {
        World world = Game.world();
        List<String> seen = new ArrayList<>();

        Archives.graft(world, Game.source(ROOM), LoadOptions.defaults().afterLoad(entity -> {
            Follow follow = world.find(entity, Follow.class);
            seen.add(follow == null ? "none" : world.hierarchy().name(follow.target()));
        }));

        assertThat(seen).containsExactly("none", "Door");
    }

    @Test
    void aSnapshotDoesNotFollowTheWorld() {
        World world = Game.world();
        Health health = new Health(1);
        Entity entity = world.create(health);
        Snapshot snapshot = Archives.snapshot(world, SaveOptions.defaults());

        health.hp = 2;
        snapshot.writeTo(folder.resolve("a.pack"));

        assertThat(Game.unpack(ArchiveFiles.read(folder.resolve("a.pack"))).get(entity, Health.class).hp)
                .isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pack", "scene"})
    void aPasteIntoTheSameWorldKeepsOutsideReferences(String format) {
        World world = Game.world();
        Entity boss = world.create();
        Entity hero = world.create(new Follow(boss));
        byte[] copied = Game.run(world, new PackJob(new WorldPack(format, List.of(hero.toString()), true, null)))
                .bytes();

        for (boolean same : List.of(true, false)) {
            Game.run(world, new GraftJob(new WorldGraft(copied, null, null, true, same)));
        }

        assertThat(world.hierarchy().roots().subList(2, 4).stream()
                        .map(entity -> world.get(entity, Follow.class).target()))
                .containsExactly(boss, null);
    }

    @Test
    void aGraftOverTheWireNamesWhatItMadeAndCanBeUndone() {
        World world = Game.world();
        world.hierarchy().rename(world.create(), "Level");
        List<String> before = Game.state(world);

        GraftResult result =
                Game.run(world, new GraftJob(new WorldGraft(Game.utf8(ROOM), "/Level", null, false, false)));

        assertThat(result.created().get("door"))
                .isEqualTo(world.hierarchy().find("/Level/Door").toString());
        world.apply(result.undo());
        assertThat(Game.state(world)).isEqualTo(before);
        assertThat(Game.state(Game.unpack(Game.run(world, new PackJob(new WorldPack("pack", null, false, null)))
                        .bytes())))
                .isEqualTo(before);
    }

    @Test
    void aLenientGraftWarnsOfAValueThatDoesNotFit() {
        byte[] scene = Game.utf8(sceneOf("{'id': 'orc', 'components': {'Health': {'hp': 'many'}}}"));
        World game = Game.world();
        game.create(new Game.Health());
        World world = Game.open(Game.save(game, ArchiveFormat.SCENE));
        Function<Boolean, GraftResult> graft = lenient ->
                Game.run(world, new GraftJob(new WorldGraft(null, null, null, false, false, lenient, scene)));

        assertThatThrownBy(() -> graft.apply(false)).hasMessageContaining("many");
        assertThat(graft.apply(true).warnings()).singleElement().asString().contains("many");
        assertThat(world.size()).isEqualTo(2);
    }

    @Test
    void aJobRefusesBadInputWhenItIsMade() {
        assertThatThrownBy(() -> new PackJob(new WorldPack("xml", null, false, null)))
                .hasMessageStartingWith("format: expected pack or scene");
        assertThatThrownBy(() -> new GraftJob(new WorldGraft(Game.utf8("{"), null, null, false, false)))
                .hasMessageContaining("cut off");
    }
}
