package dev.espalier.ecs.internal.inspect.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.LoadOptions;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.ContentsDiffer;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldSync;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.annotation.Migration;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.Version;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyncTest {
    static final class Health {
        int hp = 10;
        int max = 10;
        Map<String, Integer> wards = new TreeMap<>();

        @ReadOnly
        String race = "imp";
    }

    private static final String ROOM = """
            {'id': 'room', 'name': 'Room'},
            {'id': 'imp', 'name': 'Imp', 'parent': 'room', 'components': {'Health': {'hp': 5, 'wards': {'fire': 1}}}}""";

    private final World game = new World();
    private final WorldAccess inside = WorldInternals.inside(game);

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void prepare() {
        file = folder.resolve("room.scene.json");
        game.pool(Health.class);
        game.pool(TileLayer.class);
    }

    private Path write(Path where, String entities, String more) throws IOException {
        return Files.writeString(
                where,
                ("{'format': 'espalier.scene', 'version': 1, " + more + " 'entities': [" + entities + "]}")
                        .replace('\'', '"'));
    }

    private Path write(String entities) throws IOException {
        return write(file, entities, "");
    }

    private Value.Struct sync(World world) {
        SceneSyncJob job = new SceneSyncJob(new WorldSync(file.toUri().toString(), ArchiveFiles.readWithPrefabs(file)));
        while (!job.step(WorldInternals.inside(world), 0)) {
            job.processOffThread();
        }
        return RpcMethod.of(WorldSync.class).encodeResult(job.finish()).result().asStruct();
    }

    private List<String> sync(String entities) throws IOException {
        write(entities);
        return sync(game).get("changes").asList().stream().map(Value::asText).toList();
    }

    private String at(String entity, String path) {
        return FieldPath.parse(path)
                .get(WorldLookup.components(inside, WorldLookup.entityOrGlobals(inside, entity)))
                .toString();
    }

    private void play(Edit... edits) {
        PatchApplier.apply(inside, List.of(edits));
    }

    @Test
    void onlyWhatChangedInTheFileIsApplied() throws IOException {
        Archives.unpack(game, write(ROOM));
        play(
                Edit.set("/Room/Imp", "Health", FieldPath.parse("hp"), Value.of(2)),
                Edit.set("/Room/Imp", "Health", FieldPath.parse("wards.ice"), Value.of(3)));

        assertThat(sync(ROOM.replace("'hp': 5", "'max': 10.0, 'hp': 5")))
                .as("a default, written out")
                .isEmpty();
        assertThat(sync(ROOM.replace("'fire': 1}", "}, 'max': 20, 'race': 'elf'")))
                .containsExactly(
                        "/Room/Imp Health.max 10 -> 20",
                        "/Room/Imp Health.wards.fire 1 -> (absent)",
                        "/Room/Imp Health.race \"imp\" -> \"elf\"");
        assertThat(at("/Room/Imp", "Health"))
                .isEqualTo("{\"hp\": 2, \"max\": 20, \"wards\": {\"ice\": 3}, \"race\": \"elf\"}");
        assertThat(sync(game).get("total").asInt()).isZero();
    }

    @Test
    void eachInstanceGetsItsOwnEntitiesAndReferences() throws IOException {
        write(ROOM);
        for (String name : List.of("A", "B")) {
            play(Edit.create(name, name, null, Value.struct().build()));
            Archives.graft(
                    game,
                    ArchiveSource.of(file),
                    LoadOptions.defaults().under(Entity.of(WorldLookup.entity(inside, "/" + name))));
        }
        sync(ROOM + ", {'id': 'key', 'name': 'Key', 'components': {'Opens': {'door': {'$entity': 'imp'}}}}");
        for (String top : List.of("/A", "/B")) {
            assertThat(at(top + "/Key", "Opens.door"))
                    .contains('"' + WorldLookup.text(WorldLookup.entity(inside, top + "/Room/Imp")) + '"');
        }
        sync(ROOM);
        assertThat(inside.entities().count()).isEqualTo(6);
    }

    @Test
    void whatTheGameDestroyedStaysDestroyed() throws IOException {
        Archives.unpack(game, write(ROOM));
        play(Edit.destroy("/Room/Imp"));
        write(ROOM.replace("5", "6") + ", {'id': 'hat', 'parent': 'imp'}");
        assertThat(sync(game).get("warnings").asList()).hasSize(2);
        assertThat(inside.entities().count()).isEqualTo(1);
    }

    @Test
    void aValueThatDoesNotFitRefusesAllAndIsTriedAgainLater() throws IOException {
        Archives.unpack(game, write(ROOM));
        String renamed = ROOM.replace("'Room'", "'Hall'");
        assertThatThrownBy(() -> sync(renamed.replace("5", "'many'")))
                .hasMessageContaining("Imp")
                .hasMessageContaining("Health.hp");
        assertThat(at("/Room/Imp", "Health.hp")).isEqualTo("5");
        sync(renamed.replace("5", "7"));
        assertThat(at("/Hall/Imp", "Health.hp")).isEqualTo("7");
    }

    @Test
    void tilesThatTheGameChangedSurviveAStrokeInTheSameRow() throws IOException {
        String floor = "{'id': 'f', 'name': 'Floor', 'components': {'TileLayer': {'cells': {'0,0': '1 1 1'}}}}";
        Archives.unpack(game, write(floor));
        play(Edit.paint(
                "/Floor", "TileLayer", JsonValueReader.parse("{\"0,0\": \"9\"}").asStruct()));
        assertThat(sync(floor.replace("1 1 1", "1 1 2"))).containsExactly("/Floor TileLayer 1 cell painted");
        assertThat(at("/Floor", "TileLayer.cells")).contains("9 1 2");
    }

    @Test
    void prefabInstancesFollowTheirOverridesAndTheirPrefab() throws IOException {
        Path prefab = write(folder.resolve("den.scene.json"), ROOM, "");
        String first = "{'id': 'a', 'name': 'A', 'prefab': 'den.scene.json'}";
        String second =
                ", {'id': 'b', 'name': 'B', 'prefab': 'den.scene.json', 'overrides': {'imp': {'fields': {'Health': {'max': 7}}}}}";
        Archives.unpack(game, write(first));
        play(Edit.set("/A/Imp", "Health", FieldPath.parse("hp"), Value.of(1)));
        sync(first + second);

        write(
                prefab,
                ROOM.replace("'hp': 5", "'hp': 5, 'max': 50") + ", {'id': 'hat', 'name': 'Hat', 'parent': 'imp'}",
                "");
        assertThat(sync(first + second))
                .containsExactly("/A/Imp Health.max 10 -> 50", "/A/Imp/Hat added", "/B/Imp/Hat added");
        assertThat(List.of(at("/A/Imp", "Health.hp"), at("/A/Imp", "Health.max"), at("/B/Imp", "Health.max")))
                .containsExactly("1", "50", "7");
        Archives.pack(game, folder.resolve("saved.scene.json"));
        assertThat(Files.readString(folder.resolve("saved.scene.json")))
                .contains("\"prefab\": \"den.scene.json\"")
                .doesNotContain("Hat");

        Files.writeString(prefab, "{ half typed");
        assertThatThrownBy(() -> sync(game)).hasMessageContaining("den.scene.json");
        assertThat(inside.entities().count()).isEqualTo(6);
    }

    @Test
    void aMissingPrefabOrALikelyRenameAppliesNothing() throws IOException {
        Path rat = write(folder.resolve("rat.scene.json"), "{'id': 'rat', 'components': {'Health': {'hp': 4}}}", "");
        write(folder.resolve("nest.scene.json"), "{'id': 'nest', 'prefab': 'rat.scene.json'}", "");
        String rats = ", {'id': 'r', 'name': 'Rat', 'prefab': 'nest.scene.json'}";
        Archives.unpack(game, write(ROOM + rats));

        assertThatThrownBy(() -> sync(ROOM.replace("'hp'", "'life'") + rats)).hasMessageContaining("rename");
        Files.delete(rat);
        assertThatThrownBy(() -> sync(ROOM.replace("'hp': 5", "'hp': 6") + rats))
                .hasMessageContaining("rat.scene.json is missing");

        assertThat(List.of(at("/Rat", "Health.hp"), at("/Room/Imp", "Health.hp")))
                .containsExactly("4", "5");
    }

    @Version(2)
    record Fuse(float seconds) {
        @Migration(from = 1)
        static Value up(Value old) {
            return Value.struct()
                    .put("seconds", Value.of(old.asStruct().get("millis").asInt() / 1000f))
                    .build();
        }
    }

    @Test
    void aSceneOfAnOlderVersionIsMigratedAsALoadWould() throws IOException {
        game.pool(Fuse.class);
        String types = "'types': {'Fuse': {'form': 'struct', 'fields': [{'name': 'millis', 'kind': 'int'}]}},";
        String bomb = "{'id': 'b', 'name': 'Bomb', 'components': {'Fuse': {'millis': %d}}}";
        Archives.unpack(game, write(file, bomb.formatted(2000), types));

        write(file, bomb.formatted(500), types);
        sync(game);

        assertThat(at("/Bomb", "Fuse.seconds")).isEqualTo("0.5");
    }

    @Test
    void anEmptySceneGrowsAndItsGlobalsFollow() throws IOException {
        Archives.unpack(game, write(""));
        write(file, ROOM, "'globals': {'Health#boss': {'hp': 99}},");
        sync(game);
        assertThat(at("globals", "[\"Health#boss\"].hp")).isEqualTo("99");
        assertThat(at("/Room/Imp", "Health.hp")).isEqualTo("5");
    }

    @Test
    void anySceneBecomesAnyOtherAndUndoesAgain() throws IOException {
        Random random = new Random(5);
        for (int round = 0; round < 60; round++) {
            World world = World.builder().build();
            world.pool(Health.class);
            Archives.unpack(world, write(randomScene(random)));
            WorldAccess access = WorldInternals.inside(world);
            SceneContents before = SceneContents.of(access);
            World fresh = new World();
            fresh.pool(Health.class);
            Archives.unpack(fresh, write(randomScene(random)));
            SceneContents wanted = SceneContents.of(WorldInternals.inside(fresh));

            List<EntityChange> changes = ContentsDiffer.between(before, wanted);
            assertThat(ContentsDiffer.between(before.with(changes), wanted)).isEmpty();
            Value undo = sync(world).get("undo");
            assertThat(ContentsDiffer.between(SceneContents.of(access), wanted))
                    .as("round " + round)
                    .isEmpty();
            PatchApplier.apply(
                    access, undo.asList().stream().map(Edit::fromValue).toList());
            assertThat(ContentsDiffer.between(SceneContents.of(access), before))
                    .as("undoing round " + round)
                    .isEmpty();
        }
    }

    @Test
    void oneEntityDraggedPastManyIsOneChange() throws IOException {
        List<String> rows = new ArrayList<>(
                IntStream.range(0, 50).mapToObj(i -> "{'id': 'e" + i + "'}").toList());
        Archives.unpack(game, write(String.join(",", rows)));
        Collections.rotate(rows, -1);
        assertThat(sync(String.join(",", rows))).containsExactly("/e0 moved after /e49");
    }

    private static String randomScene(Random random) {
        List<Integer> ids = new ArrayList<>(IntStream.range(0, 10).boxed().toList());
        Collections.shuffle(ids, random);
        List<Integer> used = ids.subList(0, random.nextInt(10));
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < used.size(); i++) {
            List<String> parts = new ArrayList<>();
            if (random.nextBoolean()) {
                parts.add("'Health': {'hp': " + random.nextInt(2) + ", 'wards': {'w" + random.nextInt(2) + "': 1}}");
            }
            if (random.nextBoolean()) {
                parts.add("'Link': {'k" + random.nextInt(2) + "': {'$entity': 'e"
                        + used.get(random.nextInt(used.size())) + "'}}");
            }
            rows.add("{'id': 'e" + used.get(i) + "', 'name': 'n" + random.nextInt(3) + "',"
                    + (i > 0 && random.nextBoolean() ? "'parent': 'e" + used.get(random.nextInt(i)) + "'," : "")
                    + "'components': {" + String.join(",", parts) + "}}");
        }
        return String.join(",", rows);
    }
}
