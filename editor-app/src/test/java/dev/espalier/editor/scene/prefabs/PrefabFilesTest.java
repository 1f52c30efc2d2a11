package dev.espalier.editor.scene.prefabs;

import static dev.espalier.editor.testing.PrefabRefreshes.refresh;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.LoadOptions;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.clusters.Clusters;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.check.WorldCheckJob;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.UndoResult;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.LinkResult;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.OverrideChoice;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.OverrideRow;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabExtract;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabLinkCall;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabOverrides;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabRevert;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.RefreshResult;
import dev.espalier.ecs.internal.inspect.service.GraftJob;
import dev.espalier.ecs.internal.inspect.service.PackJob;
import dev.espalier.ecs.internal.inspect.service.PrefabCalls;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.editor.scene.prefabs.PrefabFixtures.Follow;
import dev.espalier.editor.scene.prefabs.PrefabFixtures.Frozen;
import dev.espalier.editor.scene.prefabs.PrefabFixtures.Health;
import dev.espalier.editor.scene.prefabs.PrefabFixtures.Loot;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrefabFilesTest {
    private static final String LEVEL = """
            {
              "format": "espalier.scene",
              "version": 1,
              "requires": ["prefabs"],
              "entities": [
                {
                  "id": "g",
                  "name": "Grok",
                  "prefab": "../parts/goblin é.scene.json",
                  "components": {
                    "Frozen": {}
                  },
                  "overrides": {
                    "goblin": {
                      "fields": {
                        "Health": {
                          "hp": 3
                        }
                      }
                    },
                    "sword": {
                      "name": "Axe",
                      "fields": {
                        "Follow": {
                          "target": {"$entity": "hero"}
                        }
                      }
                    }
                  },
                  "removed": [
                    "shield"
                  ]
                },
                {
                  "id": "gem",
                  "name": "Gem",
                  "parent": "g/sword"
                },
                {
                  "id": "c",
                  "prefab": "../parts/camp.scene.json"
                },
                {
                  "id": "hero",
                  "name": "Hero",
                  "components": {
                    "Follow": {"target": {"$entity": "c/guard/sword"}}
                  }
                }
              ]
            }
            """;

    @TempDir
    Path folder;

    private Path goblin;
    private Path camp;
    private Path level;

    @BeforeEach
    void writeFiles() throws IOException {
        Files.createDirectories(folder.resolve("parts"));
        level = Files.writeString(
                Files.createDirectories(folder.resolve("levels")).resolve("one.scene.json"), LEVEL);
        goblin = write(
                "parts/goblin é.scene.json",
                "{'id': 'goblin', 'name': 'Goblin', 'components': {'Health': {'hp': 10, 'max': 10}, 'Sprite': {'image': 'art/g.png'}}}",
                "{'id': 'sword', 'name': 'Sword', 'parent': 'goblin', 'components': {'Follow': {'target': {'$entity': 'goblin'}}}}",
                "{'id': 'shield', 'name': 'Shield', 'parent': 'goblin'}");
        camp = write(
                "parts/camp.scene.json",
                "{'id': 'camp', 'name': 'Camp'}",
                "{'id': 'guard', 'parent': 'camp', 'prefab': 'goblin é.scene.json', 'overrides': {'goblin': {'fields': {'Health': {'hp': 7}}}}}");
    }

    private Path write(String name, String... entities) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                ("{'format': 'espalier.scene', 'version': 1, 'entities': [\n" + String.join(",\n", entities) + "]}")
                        .replace('\'', '"'));
    }

    private static ArchiveFiles.Opened open(Path file) {
        return ArchiveFiles.open(
                ArchiveFiles.read(file), file.toUri(), file.getFileName().toString());
    }

    private static World load(Path file) {
        World world = PrefabFixtures.game();
        assertThat(Archives.unpack(world, file).warnings()).isEmpty();
        return world;
    }

    private static String save(World world, Path file) throws IOException {
        Archives.pack(world, file);
        return Files.readString(file);
    }

    private static Value.Struct json(String text) {
        return JsonValueReader.parse(text.replace('\'', '"')).asStruct();
    }

    private static List<OverrideRow> overrides(World world, String entity) {
        return PrefabCalls.overrides(WorldInternals.inside(world), new PrefabOverrides(entity, null))
                .orElseThrow()
                .overrides();
    }

    private static byte[] scene(World world, boolean flatten) {
        return run(world, new PackJob(new WorldPack("scene", null, null, false, null, flatten)))
                .bytes();
    }

    private static void graft(World world, byte[] archive, @Nullable String source, boolean paste) {
        run(world, new GraftJob(new WorldGraft(archive, null, source, paste, false)));
    }

    private static <R> R run(World world, InspectionJob<R> job) {
        job.step(WorldInternals.inside(world), Long.MAX_VALUE);
        return job.finish();
    }

    private static Entity at(World world, String path) {
        return world.hierarchy().find(path);
    }

    @Test
    void anInstanceIsItsPrefabWithItsOverrides() {
        World world = load(level);
        assertThat(world.get(at(world, "Grok"), Health.class))
                .extracting("hp", "max")
                .containsExactly(3, 10);
        assertThat(world.get(at(world, "Grok"), Sprite.class))
                .extracting("image")
                .isEqualTo("../parts/art/g.png");
        assertThat(world.get(at(world, "Grok/Axe"), Follow.class).target()).isEqualTo(at(world, "Hero"));
        assertThat(at(world, "Grok/Axe/Gem")).isNotNull();
        assertThat(at(world, "Grok/Shield")).isNull();
        assertThat(world.get(at(world, "Camp/Goblin"), Health.class).hp).isEqualTo(7);
        assertThat(world.get(at(world, "Hero"), Follow.class).target()).isEqualTo(at(world, "Camp/Goblin/Sword"));
        assertThat(Prefabs.of(world).overrides(at(world, "Grok"))).containsExactly("Frozen", "Health.hp");
    }

    @Test
    void anInheritedAssetPathIsRebasedWhenItsClassComesAfterTheLoad() {
        World world = new World();
        Archives.unpack(world, level);

        for (String path : List.of("Grok", "Camp/Goblin")) {
            assertThat(world.get(at(world, path), Sprite.class))
                    .extracting("image")
                    .isEqualTo("../parts/art/g.png");
        }
        assertThat(Prefabs.of(world).overrides(at(world, "Grok"))).containsExactly("Frozen", "Health.hp");
    }

    @Test
    void aSaveGivesTheSameBytesThroughAPackWhichNeedsNoPrefabFile() throws IOException {
        assertThat(save(open(level).world(), level)).isEqualTo(LEVEL);
        Path pack = level.resolveSibling("one.pack");
        Archives.pack(open(level).world(), pack);
        List<String> before = PrefabFixtures.state(load(level));
        Files.delete(goblin);
        assertThat(PrefabFixtures.state(load(pack))).isEqualTo(before);
        assertThat(save(open(pack).world(), level)).isEqualTo(LEVEL);
    }

    @Test
    void aMissingOrBrokenPrefabIsListedAndNothingIsLost() throws IOException {
        String text = Files.readString(goblin);
        Files.writeString(goblin, "{");
        assertThatThrownBy(() -> load(level))
                .hasMessageContaining("one.scene.json:9")
                .hasMessageContaining("cut off");
        assertThat(save(open(level).world(), level)).isEqualTo(LEVEL);
        Files.delete(goblin);
        ArchiveFiles.Opened opened = open(level);
        assertThat(opened.problems().get(0).toString())
                .startsWith("one.scene.json:9:17: Grok (g): the prefab ../parts/goblin é.scene.json is missing");
        assertThatThrownBy(() -> Prefabs.of(opened.world()).detach(at(opened.world(), "Grok")))
                .hasMessageContaining("not whole");
        Path pack = folder.resolve("gap.pack");
        Archives.pack(opened.world(), pack);
        Path nested = write("nested.scene.json", "{'id': 'c', 'prefab': 'parts/camp.scene.json'}");
        for (Path file : List.of(level, nested, pack)) {
            World game = PrefabFixtures.game();
            assertThatThrownBy(() -> Archives.unpack(game, file))
                    .hasMessageContainingAll("goblin é.scene.json", "missing");
            assertThat(game.size()).isZero();
        }
        assertThat(run(open(nested).world(), new WorldCheckJob()).toString())
                .contains("nested in parts/camp.scene.json");
        assertThatThrownBy(() -> graft(new World(), scene(opened.world(), false), null, true))
                .hasMessageContaining("is missing");
        assertThat(save(opened.world(), level)).isEqualTo(LEVEL);
        assertThat(Archives.pack(
                                opened.world(),
                                folder.resolve("flat.pack"),
                                SaveOptions.defaults().flattened())
                        .warnings())
                .hasSize(2);

        Files.writeString(goblin, text);
        refresh(opened.world(), null);
        assertThat(PrefabFixtures.state(opened.world()))
                .isEqualTo(PrefabFixtures.state(open(level).world()));
        assertThat(save(opened.world(), level)).isEqualTo(LEVEL);
    }

    @Test
    void aPrefabThatContainsItselfIsRefused() throws IOException {
        assertThatThrownBy(() -> PrefabFiles.placement(camp, goblin)).hasMessageContaining("cannot contain itself");
        assertThatThrownBy(() -> Archives.pack(load(level), camp)).hasMessageContaining("cannot contain itself");
        write("parts/goblin é.scene.json", "{'id': 'g', 'prefab': '../parts/camp.scene.json'}");
        assertThatThrownBy(() -> load(level))
                .hasMessageContaining("goblin é.scene.json > ../parts/camp.scene.json > ../parts/goblin é.scene.json");
    }

    @Test
    void filesThatTheGameSavedLoadStrictlyAndAPrefabsNewComponentLeavesTheSceneAlone() throws IOException {
        for (Path file : List.of(goblin, camp, level)) {
            save(load(file), file);
        }
        String scene = Files.readString(level);
        World prefab = load(goblin);
        prefab.add(at(prefab, "Goblin"), new Loot(1, List.of()));
        prefab.get(at(prefab, "Goblin"), Health.class).hp = 3;
        save(prefab, goblin);

        World game = PrefabFixtures.game();
        Archives.unpack(game, ArchiveSource.of(level), LoadOptions.defaults().strict());
        assertThat(game.view(Loot.class).count()).isEqualTo(2);
        assertThat(save(game, level)).isEqualTo(scene);
        assertThat(save(open(level).world(), level)).isEqualTo(scene);
    }

    @Test
    void faultsInAnInstanceNameTheirPlace() throws IOException {
        String instance = "{'id': 'g', 'prefab': 'parts/camp.scene.json', 'overrides': {%s}}";
        assertThatThrownBy(() -> load(write("a.json", instance.formatted("'camp': {'feilds': {}}"))))
                .hasMessageContaining("a.json:2:")
                .hasMessageContaining("overrides.camp.feilds");
        ArchiveFiles.Opened stale =
                open(write("a.json", instance.formatted("'tent': {'name': 'T'}"), "{'id': 'x', 'parent': 'g/tent'}"));
        assertThat(stale.problems()).hasSize(2);
        assertThat(save(stale.world(), folder.resolve("a.json"))).contains("\"tent\"", "\"parent\": \"g\"");
        assertThatThrownBy(() -> Archives.graft(
                        new World(),
                        ArchiveSource.of(level),
                        LoadOptions.defaults().maxEntities(6)))
                .hasMessageContaining("limit of 6");
    }

    @Test
    void prefabsAreFoundOnTheClassPathOrByAResolver() {
        World world = PrefabFixtures.game();
        Archives.graft(world, ArchiveSource.resource(getClass(), "levels/hall.scene.json"));
        assertThat(at(world, "Torch")).isNotNull();
        ArchiveSource stream = ArchiveSource.of(new ByteArrayInputStream(LEVEL.getBytes(UTF_8)), "level")
                .linkedBy(path -> Files.newInputStream(level.resolveSibling(path)));
        assertThat(Archives.graft(world, stream).warnings()).isEmpty();
        Entity placed = Archives.graft(world, ArchiveSource.of(camp).asInstance())
                .roots()
                .get(0);
        assertThat(Prefabs.of(world).overrides(placed)).isEmpty();
    }

    @Test
    void theWireCarriesPrefabsBecauseTheAgentOpensNoPath() {
        String source = level.toUri().toString();
        assertThatThrownBy(() -> graft(PrefabFixtures.game(), ArchiveFiles.read(level), source, false))
                .hasMessageContaining("is missing");

        World game = PrefabFixtures.game();
        graft(game, ArchiveFiles.readWithPrefabs(level), source, false);
        assertThat(PrefabFixtures.state(game)).isEqualTo(PrefabFixtures.state(load(level)));
        World next = PrefabFixtures.game();
        graft(next, scene(game, false), null, false);
        assertThat(PrefabFixtures.state(next)).isEqualTo(PrefabFixtures.state(game));
        byte[] flat = scene(game, true);
        assertThat(new String(flat, UTF_8))
                .doesNotContain("\"prefab", "PrefabPart")
                .contains("Shield");
    }

    @Test
    void overridesAreListedAndRevertedOneByOneOrAll() throws IOException {
        World world = open(level).world();
        List<OverrideRow> rows = overrides(world, "/Grok/Axe");
        assertThat(rows.stream().map(OverrideRow::kind))
                .containsExactly("name", "component", "field", "name", "field", "removed_entity", "added_entity");
        assertThat(rows.get(2).inherited()).isEqualTo(Value.of(10));
        for (OverrideRow row : rows) {
            UndoResult result = PrefabCalls.revert(WorldInternals.inside(world), new PrefabRevert(row.choice()));
            assertThat(overrides(world, rows.get(0).entity())).hasSize(6);
            world.apply(result.undo());
            assertThat(save(world, level)).isEqualTo(LEVEL);
        }
        PrefabCalls.revert(WorldInternals.inside(world), new PrefabRevert(OverrideChoice.all("/Grok")));
        assertThat(save(world, level))
                .doesNotContain("overrides", "removed", "Gem", "Frozen")
                .contains("Grok");
    }

    @Test
    void applyingWritesThePrefabAndEveryInstanceFollowsNestedOnesToo() throws IOException {
        World world = load(level);
        Entity gem = at(world, "Grok/Axe/Gem");
        world.add(gem, new Follow(at(world, "Grok")));
        world.get(at(world, "Grok"), Health.class).max = 40;
        Path torch =
                write("torch.scene.json", "{'id': 't', 'name': 'Torch'}", "{'id': 'f', 'name': 'Fire', 'parent': 't'}");
        run(
                world,
                new GraftJob(new WorldGraft(
                        PrefabFiles.placement(torch, level),
                        "/Grok",
                        level.toUri().toString(),
                        true,
                        false)));
        List<String> before = PrefabFixtures.state(world);

        Value.Struct extract =
                PrefabCalls.extract(WorldInternals.inside(world), new PrefabExtract(OverrideChoice.all("/Grok"), null));
        ArchiveFiles.write(goblin, PrefabFiles.applied(extract).content());
        RefreshResult result = refresh(world, extract);

        assertThat(Files.readString(goblin))
                .contains("\"prefab\": \"../torch.scene.json\"", "art/g.png")
                .doesNotContain("Grok", "Fire");
        assertThat(at(world, "Grok/Axe/Gem")).isEqualTo(gem);
        assertThat(world.get(at(world, "Camp/Goblin"), Health.class))
                .extracting("hp", "max")
                .containsExactly(7, 40);
        assertThat(world.get(at(world, "Camp/Goblin/Axe/Gem"), Follow.class).target())
                .isEqualTo(at(world, "Camp/Goblin"));
        assertThat(at(world, "Camp/Goblin/Torch/Fire")).isNotNull();
        assertThat(save(world, level)).doesNotContain("Gem", "\"hp\"", "torch").contains("{\"$entity\": \"hero\"}");
        assertThat(PrefabFixtures.state(load(level))).isEqualTo(PrefabFixtures.state(world));
        world.apply(result.undo());
        assertThat(PrefabFixtures.state(world)).isEqualTo(before);
    }

    @Test
    void aSelectionBecomesAPrefabAndKeepsItsHandlesAndReferences() throws IOException {
        for (String chosen : List.of("['/Grok']", "['/Grok', '/Camp']")) {
            Files.writeString(level, LEVEL);
            World world = load(level);
            Entity axe = at(world, "Grok/Axe");
            Path made = folder.resolve("made.scene.json");
            String uri = made.toUri().toString();
            List<String> entities = json("{'all': " + chosen + "}").get("all").asList().stream()
                    .map(Value::asText)
                    .toList();
            byte[] content = run(world, new PackJob(new WorldPack("scene", entities, false, uri)))
                    .bytes();
            String text = PrefabFiles.text(made, content);
            ArchiveFiles.write(made, content);
            List<String> before = PrefabFixtures.state(world);
            LinkResult result =
                    PrefabCalls.link(WorldInternals.inside(world), new PrefabLinkCall(entities, uri, text, null));

            assertThat(world.get(axe, Follow.class).target()).isEqualTo(at(world, "Hero"));
            assertThat(save(world, level)).contains("../made.scene.json").doesNotContain("Gem", "g.png");
            assertThat(PrefabFixtures.state(load(level))).isEqualTo(PrefabFixtures.state(world));
            world.apply(result.undo());
            assertThat(PrefabFixtures.state(world)).isEqualTo(before);
        }
    }

    @Test
    void anyEditsSurviveASaveAndARefreshEqualsAReload() throws IOException {
        String original = Files.readString(goblin);
        for (int seed = 0; seed < 15; seed++) {
            Random random = new Random(seed);
            Files.writeString(goblin, original);
            Files.writeString(level, LEVEL.replace("\"prefab\":", "\"prefabRoot\": true, \"prefab\":"));
            World world = load(level);
            mutate(world, random, 12);
            String saved = save(world, level);
            World again = load(level);
            assertThat(PrefabFixtures.state(again)).as("seed " + seed).isEqualTo(PrefabFixtures.state(world));
            assertThat(save(again, level)).as("seed " + seed).isEqualTo(saved);

            World prefab = load(goblin);
            mutate(prefab, random, 3);
            Archives.pack(prefab, goblin);
            List<String> before = PrefabFixtures.state(world);
            RefreshResult result = refresh(world, null);
            World reloaded = PrefabFixtures.game();
            // Nothing promises where among the root's children an entity lands whose parent the prefab dropped.
            if (Archives.unpack(reloaded, level).warnings().toString().contains("no longer has its parent")) {
                assertThat(world.size()).as("seed " + seed).isEqualTo(reloaded.size());
            } else {
                assertThat(PrefabFixtures.state(world)).as("seed " + seed).isEqualTo(PrefabFixtures.state(reloaded));
            }
            world.apply(result.undo());
            assertThat(PrefabFixtures.state(world)).as("seed " + seed).isEqualTo(before);

            Clusters.of(world).assign(PrefabFixtures.all(world).get(0), "zone");
            Clusters.of(world).unload("zone");
            Files.writeString(goblin, original);
            Archives.pack(world, level);
            again = load(level);
            Clusters.of(world).load("zone");
            Clusters.of(again).load("zone");
            assertThat(PrefabFixtures.state(again)).as("seed " + seed).isEqualTo(PrefabFixtures.state(world));
        }
    }

    private static void mutate(World world, Random random, int steps) {
        for (int step = 0; step < steps; step++) {
            List<Entity> all = PrefabFixtures.all(world);
            Entity one = all.get(random.nextInt(all.size()));
            Entity other = all.get(random.nextInt(all.size()));
            switch (random.nextInt(11)) {
                case 0 -> world.obtain(one, Health.class).max = random.nextInt(3);
                case 1 -> world.remove(one, random.nextBoolean() ? Health.class : Frozen.class);
                case 2 -> world.put(one, new Follow(other));
                case 3 -> world.put(one, new Loot(step, List.of("a" + step)));
                case 4 -> world.hierarchy().rename(one, random.nextBoolean() ? null : "n" + step);
                case 5 -> world.spawn(new Frozen()).under(one);
                case 6 -> world.apply(List.of(Edit.duplicate(List.of(one.toString()))));
                case 7 -> Toggles.of(world).disable(one);
                case 8 -> {
                    if (world.hierarchy().depth(one) > 0) {
                        world.destroySubtree(one);
                    }
                }
                case 9 -> {
                    if (!one.equals(other)
                            && !world.hierarchy().ancestors(other).contains(one)) {
                        world.hierarchy().adopt(other, one, random.nextInt(3));
                    }
                }
                default -> {
                    if (world.has(one, Sprite.class)) {
                        world.apply(List.of(
                                Edit.set(one.toString(), "Sprite", FieldPath.parse("image"), Value.of("b.png"))));
                    }
                }
            }
        }
    }
}
