package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileCommandsTest {
    static final String SCENE = """
        {
          "format": "espalier.scene",
          "version": 1,
          "entities": [
            {"id": "room", "name": "Room 1"},
            {"id": "hero", "name": "Héro", "parent": "room", "components": {
              "Follow": {"target": {"$entity": "room"}},
              "Frozen": {},
              "Health": {"hp": 40}
            }},
            {"id": "imp", "name": "=Imp\\u001b", "components": {"Health": {"hp": -3}}}
          ]
        }
        """;

    @TempDir
    Path folder;

    private Path scene;

    @BeforeEach
    void writeScene() throws IOException {
        scene = write("a level.scene.json", SCENE);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void infoCountsEntitiesAndPools() {
        assertThat(espalier("info", scene, "--json").json()).isEqualTo(JsonValueReader.parse("""
            {"format": "espalier.scene", "version": 1, "entities": 3,
             "pools": {"Follow": 1, "Frozen": 1, "Health": 2}, "tiles": 0}\
            """));
        assertThat(espalier("info", scene).out()).contains("3 entities", "Health     2");
    }

    @Test
    void aRecordingIsToldByItsContent() throws IOException {
        Path file = Files.copy(
                Path.of("../ecs-runtime/src/test/resources/dev/espalier/ecs/internal/inspect/rewind/version-1.rewind"),
                folder.resolve("odd.json"));
        assertThat(espalier("info", file, "--json").json()).isEqualTo(JsonValueReader.parse("""
            {"format": "espalier.recording", "version": 1, "entities": 41, "pools": {"Body": 40, "Frozen": 1},
             "first": 0, "last": 8, "ticks": 9, "world": "game", "engine": "espalier"}\
            """));
        espalier("query", file, "Body").fails(1, "is a recording");
    }

    @Test
    void aSceneGoesToAPackAndBackUnchangedWhateverTheInputIsCalled() throws IOException {
        Path first = folder.resolve("first.scene.json");
        Path second = folder.resolve("second.scene.json");
        Path pack = folder.resolve("level.pack");
        espalier("convert", scene, first).succeeds();
        assertThat(espalier("convert", first, pack, "--json").json().asStruct().get("entities"))
                .isEqualTo(Value.of(3));
        espalier("convert", Files.move(pack, folder.resolve("odd.json")), second)
                .succeeds();
        assertThat(second).hasSameBinaryContentAs(first);
    }

    @Test
    void convertKeepsCommentsThroughAPack() throws IOException {
        Path commented = write("c.json", "\uFEFF// draft\r\n" + SCENE);
        espalier("convert", commented, folder.resolve("c.pack")).succeeds();
        espalier("convert", folder.resolve("c.pack"), folder.resolve("again.scene.json"))
                .succeeds();
        assertThat(Files.readString(folder.resolve("again.scene.json"))).startsWith("// draft\n{");
    }

    @Test
    void convertWritesAMapsDefinitionsOnlyWhenAsked() throws IOException {
        write("espalier.json", "{}");
        Path map = folder.resolve("cave.ldtk");
        Files.copy(getClass().getResourceAsStream("/dev/espalier/editor/definitions/cave.ldtk"), map);
        Path out = folder.resolve("cave.scene.json");

        espalier("convert", map, out).succeeds();
        assertThat(folder.resolve("types")).doesNotExist();
        assertThat(espalier("convert", map, out, "--definitions").out()).contains("Added 4 types and 2 prefabs");
        assertThat(folder.resolve("types/ldtk.Mob.type.json")).exists();
        espalier("convert", scene, out, "--definitions").fails(1, "no definitions");
    }

    @Test
    void aBadInputLeavesTheOutputAsItWas() throws IOException {
        Path pack = folder.resolve("level.pack");
        espalier("convert", scene, pack).succeeds();
        byte[] whole = Files.readAllBytes(pack);
        Path cut = Files.write(folder.resolve("cut.pack"), Arrays.copyOf(whole, whole.length / 2));
        espalier("convert", cut, pack).fails(1, "cut.pack");
        espalier("convert", write("new.json", SCENE.replace("1,", "99,")), pack).fails(1, "99");
        espalier("convert", folder.resolve("absent.json"), pack).fails(1, "absent.json");
        espalier("convert", scene, folder.resolve("level.txt")).fails(1, ".scene.json or .pack");
        espalier("convert", scene, folder.resolve("nowhere/x.pack")).fails(1, "x.pack", "folder");
        assertThat(pack).hasBinaryContent(whole);
    }

    @Test
    void validateListsTheProblemsOfEveryFile() throws IOException {
        Path dangling = write("dangling.json", SCENE.replace("\"$entity\": \"room\"", "\"$entity\": \"gone\""));
        Run run = espalier("validate", folder.resolve("absent.json"), dangling, scene);
        assertThat(run.code()).isEqualTo(1);
        assertThat(run.err()).contains("absent.json", "dangling.json:7:", "gone");
        assertThat(run.out()).contains(scene + ": ok");
        espalier("validate", scene).succeeds();
    }

    @Test
    void validateChecksValuesAgainstASchema() throws IOException {
        Path schema = write("types.json", """
            {"game.Health": {"form": "struct", "fields": [{"name": "hp", "kind": "string"}]}}\
            """);
        espalier("validate", scene, "--schema", schema).fails(1, "hp");
        espalier("validate", scene, "--schema", scene).fails(1, "is not a schema");
    }

    @Test
    void queryPrintsJsonCsvOrATable() {
        List<Value> rows =
                espalier("query", scene, "Health.hp > 0", "--json").json().asList();
        assertThat(rows).hasSize(1);
        assertThat(rows.get(0).asStruct().without("entity"))
                .isEqualTo(JsonValueReader.parse("{\"name\": \"Héro\", \"components\": {\"Health\": {\"hp\": 40}}}"));
        assertThat(espalier("query", scene, "Health.hp > 99", "--json").json().asList())
                .isEmpty();
        assertThat(espalier("query", scene, "Health", "--csv", "--sort", "Health.hp")
                        .out())
                .matches("entity,name,Health.hp\r\n\\w+,'=Imp\\\\u001b,-3\r\n\\w+,Héro,40\r\n");
        assertThat(espalier("query", scene, "Health", "--sort", "-name").out())
                .containsSubsequence("Health.hp", "Héro", "=Imp\\u001b", "2 entities");
    }

    @Test
    void aBadQueryIsPointedAt() {
        espalier("query", scene, "Health, Frozn", "--json")
                .fails(1, "column 9", "did you mean Frozen?", "\n  Health, Frozn\n          ^");
    }

    @Test
    void aWrongCallExitsWithTwo() {
        espalier("frobnicate").fails(2, "frobnicate");
        espalier(scene).fails(2, "espalier edit " + scene);
        espalier("info", "-Despalier.limit.entities=9", scene)
                .fails(2, "JAVA_TOOL_OPTIONS=-Despalier.limit.entities=9");
        espalier("-Xmx8g", "info", scene).fails(2, "JAVA_TOOL_OPTIONS=-Xmx8g");
        espalier("info").fails(2, "FILE");
        espalier("query", scene).fails(2, "missing EXPR");
        espalier("query", scene, "Health", "--json", "--csv").fails(2, "one of");
        espalier("query", scene, "Health,", "Frozen").fails(2, "too many");
        espalier("call", "hero", "world.info").fails(2, "process id");
        espalier("inspect").fails(2, "missing TARGET");
        espalier("sample", "chess").fails(2, "dungeon, swarm, showcase");
        espalier("sample", "swarm", "--entities", "-1").fails(2, "0 or more");
    }

    @Test
    void everyCommandHasHelp() {
        String overview = espalier("--help").succeeds().out();
        for (String name : "demo edit inspect sample ps call query pack graft info validate convert".split(" ", -1)) {
            assertThat(overview).contains("  " + name + " ");
            assertThat(espalier(name, "--help").succeeds().out()).contains("Usage: espalier " + name);
        }
        assertThat(espalier("--version").succeeds().out()).startsWith("espalier ");
    }
}
