package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Migration;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Version;
import dev.espalier.reflect.internal.json.schema.SceneJsonSchema;
import dev.espalier.reflect.schema.SchemaFiles;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefactoringCommandsTest {
    @StoredName("old.Health")
    record OldHealth(int life, int armor, double speed, int junk) {}

    @StoredName("old.Legacy")
    record Legacy(int n) {}

    @StoredName("game.Timer")
    record OldTimer(int millis) {}

    enum Mood {
        CALM,
        ANGRY
    }

    @StoredName("game.Health")
    record Health(@FormerNames("life") long hp, int armour, float speed, Mood mood) {}

    @StoredName("game.Timer")
    @Version(2)
    record Timer(int seconds) {
        @Migration(from = 1)
        static Value fromMillis(Value old) {
            return Value.struct()
                    .put("seconds", old.asStruct().get("millis").asInt() / 1000)
                    .build();
        }
    }

    @TempDir
    Path folder;

    private Path schema;

    @BeforeEach
    void exportSchema() {
        Registry registry = new Registry();
        List.of(Health.class, Timer.class).forEach(registry::type);
        schema = folder.resolve("schema.json");
        SchemaFiles.write(registry.schema(), schema);
    }

    private Path old(String name, double speed) {
        World world = new World();
        world.create(new OldHealth(5, 2, speed, 9), new Legacy(1), new OldTimer(3000));
        Archives.pack(world, folder.resolve(name));
        return folder.resolve(name);
    }

    private Path handWritten(String components) throws IOException {
        return Files.writeString(
                folder.resolve("hand.scene.json"),
                ("{'format': 'espalier.scene', 'version': 1, 'entities': [\n{'id': 'a', 'name': 'Hero', 'components': {\n"
                                + components + "}}]}")
                        .replace('\'', '"'));
    }

    @Test
    void aDryRunListsChangesAndLossesAndNothingIsLostUnasked() throws IOException {
        Path file = old("a.scene.json", Math.PI);
        byte[] before = Files.readAllBytes(file);

        assertThat(espalier("migrate", file, "--schema", schema, "--dry-run", "--drop", "Legacy")
                        .out())
                .contains(
                        "old.Health is now game.Health",
                        "Health.life is now hp",
                        "Health.hp was int and is now long",
                        "Health.mood was added",
                        "--map Health.armor=armour",
                        "lose    the type Legacy (1 use) is dropped",
                        "lose    Health.speed loses digits",
                        "keep    Timer",
                        "Would be rewritten");
        assertThat(espalier("migrate", file, "--schema", schema).err()).contains("--force");
        assertThat(espalier("migrate", file, "--schema", schema, "--map", "Health.armor=armur")
                        .err())
                .contains("did you mean armour?");
        assertThat(file).hasBinaryContent(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.scene.json", "a.pack"})
    void aMigratedFileKeepsWhatIsUnknownAndLeavesCodeMigrationsToTheGame(String name) {
        Path file = old(name, 1.5);

        assertThat(espalier("migrate", file, "--schema", schema, "--map", "Health.armor=armour")
                        .err())
                .as("junk may be mood's former name")
                .contains("a game would refuse it");

        assertThat(espalier("migrate", file, "--schema", schema).out())
                .contains("Up to date", "Health.junk (1 use)", "Legacy (1 use)", "--map Health.junk=mood")
                .doesNotContain("change");
        espalier("migrate", file, "--schema", schema, "--drop-unknown").succeeds();
        espalier("validate", file, "--schema", schema).succeeds();
        World game = new World();
        List.of(Health.class, Timer.class).forEach(game.registry()::type);
        var loaded = Archives.unpack(game, file);
        assertThat(loaded.warnings()).isEmpty();
        assertThat(game.get(loaded.roots().get(0), Health.class)).isEqualTo(new Health(5, 2, 1.5f, Mood.CALM));
        assertThat(game.get(loaded.roots().get(0), Timer.class)).isEqualTo(new Timer(3));
    }

    @Test
    void overridesFollowTheirFieldsAndInheritedValuesStayInherited() throws IOException {
        Path prefab = handWritten("'Health': {'life': 3, 'armor': 1}");
        Path level = Files.writeString(folder.resolve("level.scene.json"), """
                {"format": "espalier.scene", "version": 1, "entities": [
                  {"id": "i", "prefab": "hand.scene.json", "overrides": {"a": {"fields": {"Health": {"life": 7, "armor": 5}}}}},
                  {"id": "j", "prefab": "hand.scene.json"}]}
                """);

        assertThat(espalier("migrate", level, "--schema", schema, "--map", "Health.armor=armour")
                        .err())
                .contains("migrate its prefab hand.scene.json first");
        espalier("migrate", level, prefab, "--schema", schema, "--map", "Health.armor=armour")
                .succeeds();

        String text = Files.readString(level).replaceAll("\\s", "");
        assertThat(text.substring(text.indexOf("entities")))
                .contains("\"hp\":7", "\"armour\":5", "{\"id\":\"j\",\"prefab\":\"hand.scene.json\"}")
                .doesNotContain("life", "armor");
    }

    @Test
    void validateGivesThePlaceTheEntityAndTheLikelyName() throws IOException {
        Path file = handWritten("'Health': {'armur': 1,\n'mood': 'ANGY'},\n'Timr': {}");

        espalier("validate", file, "--schema", schema)
                .fails(
                        1,
                        file + ":3:",
                        "Hero (a): Health.armur",
                        "did you mean armour?",
                        file + ":4:",
                        "did you mean ANGRY?",
                        file + ":5:",
                        "did you mean Timer?");
    }

    @Test
    void fmtMakesASceneCanonicalAndKeepsItsComments() throws IOException {
        Path file = handWritten("'B': {}, /* why */ 'A': {'x': 1.50},");

        espalier("fmt", "--check", file).fails(1, file + ":1: not canonical");
        espalier("fmt", file).succeeds();

        espalier("fmt", "--check", file).succeeds();
        assertThat(Files.readString(file)).containsSubsequence("/* why */\n", "\"A\": {\"x\": 1.50},\n", "\"B\": {}\n");
    }

    @Test
    void aRealValidatorAcceptsTheSampleScenesAndRejectsAWrongField() throws IOException {
        Registry registry = ArchiveFiles.newWorld().registry();
        registry.loadIndex();
        var validator = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(SceneJsonSchema.text(registry.schema()));
        Path dungeon = Path.of("../sample-worlds/src/main/resources/dev/espalier/samples/dungeon");

        for (String name : List.of("level.scene.json", "treasure-room.scene.json")) {
            assertThat(validator.validate(Files.readString(dungeon.resolve(name)), InputFormat.JSON))
                    .isEmpty();
        }
        assertThat(validator.validate(Files.readString(handWritten("'Health': {'hp': 1}")), InputFormat.JSON))
                .isEmpty();
        for (String wrong : List.of("'Health': {'hq': 1}", "'Health': {'hp': 1.5}", "'Helth': {}", "'Mood': 'SAD'")) {
            assertThat(validator.validate(Files.readString(handWritten(wrong)), InputFormat.JSON))
                    .as(wrong)
                    .isNotEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'Health': {'hp': 1}",
                "'Health': {'life': 1}",
                "'game.Health': {'mood': 'ANGRY'}",
                "'Health': {'hq': 1}",
                "'Health': {'hp': 1.5}",
                "'Health': {'armour': 1.0}",
                "'Health': {'armour': 3000000000}",
                "'Health': {'hp': '12'}",
                "'Health': {'speed': 'NaN'}",
                "'Health': {'mood': 'SAD'}",
                "'Health': {'mood': null}",
                "'Health': null",
                "'Helth': {}",
                "'Transform2D': {'x': 1}",
                "'Sprite': {'image': 3}",
                "'Shape': {'kind': 'BLOB'}",
                "}, 'name': 3, 'note': {",
                "}, 'parent': null, 'prefab': null, 'note': {",
                "}}, {'id': 'b', 'components': null, 'note': {",
                "}}, {'name': 'b', 'note': {",
                "}, 'prefab': 'p.scene.json', 'overrides': {'p': {'name': 'P'}",
                "}, 'prefab': 'p.scene.json', 'overrides': {'p': {'nmae': 'P'}",
                "}, 'prefab': 'p.scene.json', 'overrides': {'p': {'components': {'Health': {'hp': 'x'}}}",
                "}, 'prefab': 'p.scene.json', 'overrides': {'p': {'components': {'Helth': {}}}"
            })
    void theJsonSchemaAgreesWithValidate(String components) throws IOException {
        scene("p.scene.json", "{'id': 'p'}");
        Path file = handWritten(components);
        assertThat(faultsByJsonSchema(file).isEmpty())
                .isEqualTo(espalier("validate", file, "--schema", schema).code() == 0);
    }

    interface Loot {}

    static class Coin implements Loot {
        int worth = 1;
    }

    static class Purse {
        List<Loot> items = new ArrayList<>();
        Map<String, Integer> counts = new LinkedHashMap<>();
        Object extra = 3;
        Entity owner = Entity.NONE;
    }

    @Test
    void subclassesAndSharedObjectsPassTheCommandsAndTheJsonSchema() throws IOException {
        World world = new World();
        Coin shared = new Coin();
        for (int i = 0; i < 2; i++) {
            Purse purse = new Purse();
            purse.items.addAll(List.of(shared, new Coin()));
            purse.counts.put("z", 1);
            purse.counts.put("a", 2);
            world.create(purse);
        }
        Path file = folder.resolve("purses.scene.json");
        Archives.pack(world, file);
        SchemaFiles.write(world.registry().schema(), schema);
        String saved = Files.readString(file);
        assertThat(faultsByJsonSchema(file)).isEmpty();
        espalier("validate", file, "--schema", schema).succeeds();
        espalier("fmt", file).succeeds();
        espalier("migrate", file, "--schema", schema).succeeds();
        assertThat(file).hasContent(saved);
        espalier("convert", file, folder.resolve("purses.pack")).succeeds();
        espalier("convert", folder.resolve("purses.pack"), folder.resolve("back.scene.json"))
                .succeeds();
        assertThat(folder.resolve("back.scene.json")).hasContent(saved);
        assertThat(faultsByJsonSchema(Files.writeString(file, saved.replace("\"worth\": 1}]", "\"worth\": true}]"))))
                .isNotEmpty();
        Files.writeString(file, saved.replace("\"Purse.items\": {", "\"other\": {"));
        assertThat(espalier("validate", file).code()).isNotZero();
    }

    private List<?> faultsByJsonSchema(Path scene) throws IOException {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(SceneJsonSchema.text(
                        ArchiveFiles.newWorld(SchemaFiles.read(schema).types()).schema()))
                .validate(Files.readString(scene), InputFormat.JSON);
    }

    @Test
    void theJsonSchemaTakesTheTypesThatAnImportedSceneDeclares() throws IOException {
        Path map = Files.writeString(folder.resolve("cave.tmx"), """
                <map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
                  <properties><property name="music" value="cave"/></properties>
                  <objectgroup id="1" name="Things">
                    <object id="1" type="Chest" x="4" y="4"><properties><property name="gold" type="int" value="3"/></properties></object>
                    <object id="2" x="4" y="4"><properties><property name="note" value="plain"/></properties></object>
                  </objectgroup>
                </map>""");
        Path scene = folder.resolve("cave.scene.json");
        espalier("convert", map, scene).succeeds();
        espalier("validate", scene).succeeds();
        assertThat(faultsByJsonSchema(scene)).isEmpty();
        assertThat(faultsByJsonSchema(
                        Files.writeString(scene, Files.readString(scene).replace("\"x\": 4.0", "\"x\": true"))))
                .isNotEmpty();
    }

    private Path scene(String name, String entities) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(
                folder.resolve(name),
                ("{'format': 'espalier.scene', 'version': 1, 'entities': [" + entities + "]}").replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'Health': {'armor': 1} | 'fields': {'Health': {'armor': 5}} | Health.armor=armour | 'fields':{'Health':{'armour':5}}",
                "'Stats': {'armour': 1} | 'fields': {'Stats': {'armour': 5}} | Stats=Health | 'fields':{'Health':{'armour':5}}",
                "'Stats': {'armour': 1} | 'without': ['Stats'] | Stats=Health | 'without':['Health']",
                "'Health': {'mood': 'CROSS'} | 'components': {'Health': {'armour': 2, 'mood': 'CROSS'}} | Mood.CROSS=ANGRY | 'armour':2"
            })
    void aPrefabIsNotMigratedWithoutTheScenesThatOverrideIt(
            String components, String override, String map, String expected) throws IOException {
        Path prefab = scene(
                "game/prefabs/p.scene.json",
                "{'id': 'p'}, {'id': 'arm', 'parent': 'p', 'components': {" + components + "}}");
        Path level = scene(
                "game/levels/a.scene.json",
                "{'id': 'i', 'prefab': '../prefabs/p.scene.json',\n// tough\n'overrides': {'arm': {" + override
                        + "}}}");
        scene("game/levels/plain.scene.json", "{'id': 'i', 'prefab': '../prefabs/p.scene.json'}");
        String before = Files.readString(prefab);

        Run alone = espalier("migrate", prefab, "--schema", schema, "--map", map);
        assertThat(alone.code()).isOne();
        assertThat(alone.err())
                .contains("a.scene.json overrides", "no file was changed")
                .doesNotContain("plain");
        assertThat(prefab).hasContent(before);

        espalier("migrate", prefab, level, "--schema", schema, "--map", map).succeeds();
        espalier("validate", prefab, level, "--schema", schema).succeeds();
        assertThat(Files.readString(level).replaceAll("\\s", "").replace('"', '\''))
                .contains(expected, "//tough");
    }

    @Test
    void aRefusedFileLeavesEveryFileAsItWas() throws IOException {
        Path fine = old("a.scene.json", 1.5);
        String before = Files.readString(fine);
        assertThat(espalier("migrate", fine, old("b.scene.json", Math.PI), "--schema", schema)
                        .err())
                .contains("no file was changed");
        assertThat(fine).hasContent(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'entities': [{'id': 'a', 'components': {'A': {'$entity': 'KEPT'}}}]",
                "'entities': [{'id': 'i', 'prefab': 'p.scene.json'}, {'id': 'a', 'parent': 'i/KEPT'}]",
                "'entities': [{'id': 'i', 'prefab': 'p.scene.json', 'components': {'A': {'$entity': 'i/KEPT'}}}]",
                "'entities': [{'id': 'i', 'prefab': 'q.json'}], 'prefabs': {'q.json': {'holder': false, 'incomplete': false, 'types': {}, 'entities': [{'id': 'KEPT', 'components': {}}]}}"
            })
    void fmtNeedsForceToDropWhatTheLoadLeftOut(String keys) throws IOException {
        scene("p.scene.json", "{'id': 'p'}");
        Path file = Files.writeString(
                folder.resolve("a.scene.json"),
                ("{'format': 'espalier.scene', 'version': 1, " + keys + "}").replace('\'', '"'));
        espalier("fmt", file).fails(1, "--force");
        assertThat(Files.readString(file)).contains("KEPT");
        espalier("fmt", file, "--force").succeeds();
    }
}
