package dev.espalier.editor.scene.prefabs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.service.GraftJob;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.editor.testing.PrefabRefreshes;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Migration;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Version;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An override is migrated as a plain entity's value is, whichever of the files was saved last. */
class PrefabMigrationTest {
    @StoredName("g.Fuse")
    record OldFuse(int millis, int size) {}

    @StoredName("g.Loot")
    record OldLoot(int bags, int perBag) {}

    @StoredName("g.Fuse")
    @Version(2)
    record Fuse(float seconds, int size) {
        @Migration(from = 1)
        static Value up(Value old) {
            return old.asStruct()
                    .with("seconds", Value.of(old.asStruct().get("millis").asInt() / 1000f))
                    .without("millis");
        }
    }

    @StoredName("g.Loot")
    @Version(2)
    record Loot(int coins) {
        @Migration(from = 1)
        static Value up(Value old) {
            return Value.struct()
                    .put(
                            "coins",
                            old.asStruct().get("bags").asInt()
                                    * (long) old.asStruct().get("perBag").asInt())
                    .build();
        }
    }

    @StoredName("g.Fuse")
    record RenamedFuse(int delay, int size) {}

    @StoredName("g.Fuse")
    record NamedFuse(@FormerNames("millis") int delay, int size) {}

    @TempDir
    Path folder;

    private Path bomb;
    private Path level;

    @BeforeEach
    void saveWithTheOldClasses() {
        bomb = folder.resolve("bomb.scene.json");
        level = folder.resolve("level.scene.json");
        savePrefab(new OldFuse(2000, 1), new OldLoot(1, 10));
        World world = knowing(OldFuse.class, OldLoot.class);
        place(world, bomb, "Placed", new OldFuse(500, 1), new OldLoot(3, 10));
        place(world, bomb, "Big", new OldFuse(2000, 4));
        place(world, bomb, "Dud", new OldFuse(0, 1));
        place(world, bomb, "Usual");
        world.hierarchy().rename(world.create(new OldFuse(500, 1), new OldLoot(3, 10)), "Plain");
        Archives.pack(world, level);
    }

    private void savePrefab(Object... components) {
        World world = new World();
        world.create(components);
        Archives.pack(world, bomb);
    }

    private static void place(World world, Path prefab, String name, Object... overrides) {
        Entity placed = Archives.graft(world, ArchiveSource.of(prefab).asInstance())
                .roots()
                .get(0);
        world.hierarchy().rename(placed, name);
        List.of(overrides).forEach(component -> world.put(placed, component));
    }

    private static World knowing(Class<?>... types) {
        World world = new World();
        List.of(types).forEach(world::pool);
        return world;
    }

    private static World load(Path file) {
        World world = knowing(Fuse.class, Loot.class);
        assertThat(Archives.unpack(world, file).warnings()).isEmpty();
        return world;
    }

    private static void assertMigrated(World world) {
        assertThat(Stream.of("Plain", "Placed", "Big", "Dud", "Usual")
                        .map(world.hierarchy()::find)
                        .map(entity -> List.of(world.get(entity, Fuse.class), world.get(entity, Loot.class))))
                .containsExactly(
                        List.of(new Fuse(0.5f, 1), new Loot(30)),
                        List.of(new Fuse(0.5f, 1), new Loot(30)),
                        List.of(new Fuse(2, 4), new Loot(10)),
                        List.of(new Fuse(0, 1), new Loot(10)),
                        List.of(new Fuse(2, 1), new Loot(10)));
        assertThat(Stream.of("Placed", "Big", "Dud", "Usual")
                        .map(name ->
                                Prefabs.of(world).overrides(world.hierarchy().find(name))))
                .containsExactly(
                        List.of("Fuse.seconds", "Loot.coins"),
                        List.of("Fuse.size"),
                        List.of("Fuse.seconds"),
                        List.of());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theFilesMayBeSavedAgainInEitherOrder(boolean prefabFirst) {
        assertMigrated(load(level));
        for (Path file : prefabFirst ? List.of(bomb, level) : List.of(level, bomb)) {
            Archives.pack(load(file), file);
            assertMigrated(load(level));
        }
    }

    @Test
    void aPackOrALateClassMigratesTheTemplatesToo() {
        Path pack = folder.resolve("level.pack");
        World old = knowing(OldFuse.class, OldLoot.class);
        Archives.unpack(old, level);
        Archives.pack(old, pack);
        assertMigrated(load(pack));

        for (Path file : List.of(level, pack)) {
            World late = new World();
            Archives.unpack(late, file);
            assertMigrated(late);
        }
    }

    @Test
    void anOverrideOfANestedPrefabIsMigrated() {
        Path crate = folder.resolve("crate.scene.json");
        World outer = knowing(OldFuse.class, OldLoot.class);
        place(outer, bomb, "Bomb");
        outer.create();
        Archives.pack(outer, crate);
        World world = knowing(OldFuse.class, OldLoot.class);
        place(world, crate, "Crate");
        world.put(world.hierarchy().find("Crate/Bomb"), new OldLoot(3, 10));
        Archives.pack(world, level);

        Archives.pack(load(bomb), bomb);

        World game = load(level);
        assertThat(game.get(game.hierarchy().find("Crate/Bomb"), Loot.class)).isEqualTo(new Loot(30));
    }

    @Test
    void aGraftOverTheProtocolMigratesThemToo() {
        Archives.pack(load(bomb), bomb);
        World game = knowing(Fuse.class, Loot.class);

        new GraftJob(new WorldGraft(ArchiveFiles.readWithPrefabs(level), null, null, false, false))
                .step(WorldInternals.inside(game), Long.MAX_VALUE);

        assertMigrated(game);
    }

    @Test
    void aStepThatNeedsAValueWhichThePrefabHasLostIsRefused() {
        savePrefab(new Fuse(2, 1), new Loot(10));

        assertThatThrownBy(() -> load(level)).hasMessageContainingAll("Placed", "perBag", "older file");
    }

    @Test
    void withoutTheClassesTheEditorKeepsBothVersionsApartAndAGameRefuses() throws IOException {
        Archives.pack(load(bomb), bomb);
        String before = Files.readString(level);

        ArchiveFiles.Opened opened = ArchiveFiles.open(
                ArchiveFiles.read(level),
                level.toUri(),
                "level",
                knowing(Fuse.class, Loot.class).schema().types());
        Archives.pack(opened.world(), level);

        assertThat(opened.problems())
                .isNotEmpty()
                .allSatisfy(problem -> assertThat(problem.message()).contains("version"));
        assertThat(level).hasContent(before);
        assertThatThrownBy(() -> Archives.unpack(new World(), level)).hasMessageContaining("registered that class");
    }

    @Test
    void anOverrideOfARenamedFieldFollowsOrIsRefused() {
        savePrefab(new RenamedFuse(2000, 1), new OldLoot(1, 10));
        World refusing = knowing(RenamedFuse.class);
        assertThatThrownBy(() -> Archives.unpack(refusing, level))
                .hasMessageContainingAll("the override of Fuse.millis", "@FormerNames");

        World named = knowing(NamedFuse.class);
        assertThat(Archives.unpack(named, level).warnings()).isEmpty();
        assertThat(named.get(named.hierarchy().find("Placed"), NamedFuse.class).delay())
                .isEqualTo(500);

        Archives.pack(named, level);
        savePrefab(new OldFuse(2000, 1), new OldLoot(1, 10));
        World behind = knowing(NamedFuse.class);
        assertThat(Archives.unpack(behind, level).warnings()).isEmpty();
        assertThat(Prefabs.of(behind).overrides(behind.hierarchy().find("Placed")))
                .containsExactly("Fuse.delay", "Loot.bags");
    }

    @Test
    void instancesOfAPrefabInTheWorldGoOnFollowingIt() {
        World old = new World();
        Entity prefab = Prefabs.of(old).create(new OldFuse(2000, 1));
        Entity instance = Prefabs.of(old).instantiate(prefab);
        old.put(instance, new OldFuse(2000, 4));
        Archives.pack(old, folder.resolve("save.pack"));

        for (World world : List.of(knowing(Fuse.class), new World())) {
            Archives.unpack(world, folder.resolve("save.pack"));
            world.put(prefab, new Fuse(9, 2));
            assertThat(world.get(instance, Fuse.class)).isEqualTo(new Fuse(9, 4));
        }
    }

    @Test
    void aRefreshMigratesThePrefabAsTheLoadDid() {
        World game = load(level);
        savePrefab(new OldFuse(7000, 1), new OldLoot(1, 10));
        PrefabRefreshes.refresh(game, null);

        assertThat(game.get(game.hierarchy().find("Big"), Fuse.class)).isEqualTo(new Fuse(7, 4));
        assertThat(game.get(game.hierarchy().find("Placed"), Fuse.class)).isEqualTo(new Fuse(0.5f, 1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pack", "a.scene.json"})
    void theDataOfPairsIsMigratedWhetherItsClassComesBeforeOrAfterTheLoad(String name) {
        World old = new World();
        Entity ann = old.create();
        Entity bob = old.create();
        Relations.of(old).put(ann, Pair.of(OldFuse.class, bob), new OldFuse(500, 1));
        Path file = folder.resolve(name);
        Archives.pack(old, file);
        Archives.pack(
                ArchiveFiles.open(
                                ArchiveFiles.read(file),
                                null,
                                name,
                                knowing(Fuse.class).schema().types())
                        .world(),
                file);

        for (World world : List.of(knowing(Fuse.class), new World())) {
            Archives.graft(world, file);
            assertThat(Relations.of(world).get(ann, Pair.of(Fuse.class, bob), Fuse.class))
                    .isEqualTo(new Fuse(0.5f, 1));
            Archives.pack(world, folder.resolve("again.pack"));
            assertThat(Relations.of(load(folder.resolve("again.pack"))).get(ann, Pair.of(Fuse.class, bob), Fuse.class))
                    .isEqualTo(new Fuse(0.5f, 1));
        }
        assertThatThrownBy(() -> Archives.unpack(knowing(RenamedFuse.class), file))
                .hasMessageContaining("Fuse.millis=delay");
        World late = new World();
        Archives.unpack(late, file);
        assertThatThrownBy(() -> Relations.of(late).get(ann, Pair.of(RenamedFuse.class, bob), RenamedFuse.class))
                .hasMessageContaining("Fuse.millis=delay");
    }
}
