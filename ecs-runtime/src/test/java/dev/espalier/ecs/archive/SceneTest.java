package dev.espalier.ecs.archive;

import static dev.espalier.ecs.archive.Game.sceneOf;
import static dev.espalier.ecs.archive.Game.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Game.Follow;
import dev.espalier.ecs.archive.Game.Health;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SceneTest {
    private static final String HAND_WRITTEN = """
        {
          "format": "espalier.scene",
          "version": 1,
          "entities": [
            {
              "id": "room",
              "name": "Café 1"
            },
            {
              "id": "k3f9a2xq",
              "name": "Hero",
              "parent": "room",
              "components": {
                "Follow": {"target": {"$entity": "room"}},
                "Frozen": {},
                "Health": {"hp": 40, "mood": "ANGRY"}
              }
            }
          ]
        }
        """;

    private static List<String> problems(String scene) {
        return ArchiveFiles.validate(utf8(scene), "level", null).stream()
                .map(ArchiveProblem::toString)
                .toList();
    }

    @Test
    void aHandWrittenSceneIsCanonicalWithNoClasses() {
        assertThat(Game.scene(Game.open(utf8(HAND_WRITTEN)))).isEqualTo(HAND_WRITTEN);
        assertThat(ArchiveFiles.info(utf8(HAND_WRITTEN), "level"))
                .isEqualTo(new ArchiveFiles.Info(
                        "scene", 1, 2, java.util.Map.of("Follow", 1, "Frozen", 1, "Health", 1), 0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHandWrittenSceneLoadsIntoClassesKnownBeforeOrAfter(boolean before) {
        World world = before ? Game.world() : new World();

        GraftMap map = Archives.unpack(world, Game.source(HAND_WRITTEN));

        assertThat(world.get(map.get("k3f9a2xq"), Health.class).mood).isEqualTo(Game.Mood.ANGRY);
        assertThat(world.get(map.get("k3f9a2xq"), Follow.class).target()).isEqualTo(map.get("room"));
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false", "UTF-16BE,false"})
    void encodingsAndLineEndsDoNotMatter(String charset, boolean bom) {
        byte[] bytes = ((bom ? "\ufeff" : "") + HAND_WRITTEN.replace("\n", "\r\n")).getBytes(Charset.forName(charset));

        assertThat(Game.scene(Game.open(bytes))).isEqualTo(HAND_WRITTEN);
    }

    @Test
    void commentsTrailingCommasAndAnyOrderAreRead() {
        ArchiveFiles.Opened opened = ArchiveFiles.open(utf8("""
            // The first room.
            {"entities": [
              {"components": {"Health": {"hp": 40, "mood": "ANGRY",}, "Frozen": {}, /* who */
                 "Follow": {"target": {"$entity": "room"}}}, "parent": "room", "name": "Hero", "id": "k3f9a2xq"},
              {"name": "Café 1", "id": "room"},
            ], "version": 1, "format": "espalier.scene",}
            """), null, "level");

        assertThat(Game.scene(opened.world()))
                .startsWith("// The first room.\n{")
                .contains("\"Frozen\": {}, /* who */\n");
        assertThat(Game.scene(opened.world())
                        .replace("// The first room.\n", "")
                        .replace(" /* who */", ""))
                .isEqualTo(HAND_WRITTEN);
    }

    @Test
    void oneChangedFieldChangesOneLine() {
        World world = Game.unpack(utf8(HAND_WRITTEN));
        String before = Game.scene(world);

        world.each(Health.class, health -> health.hp = 41);

        assertThat(Game.scene(world))
                .isEqualTo(before.replace("\"hp\": 40", "\"hp\": 41"))
                .isNotEqualTo(before);
    }

    @Test
    void declaredFieldsAreWrittenInOrderWithDefaultsAndUntypedOnesAsTheyWere() {
        String scene =
                sceneOf("{'id': 'a', 'components': {'Health': {'mood': 'ANGRY'}, 'Odd': {'z': 1.50, 'a': [1e3, -0,"
                        + " 12345678901234567890]}}}");

        assertThat(Game.scene(Game.open(Game.save(Game.unpack(utf8(scene)), ArchiveFormat.PACK))))
                .contains("\"Health\": {\"hp\": 100, \"mood\": \"ANGRY\"}")
                .contains("\"Odd\": {\"z\": 1.50, \"a\": [1e3, -0, 12345678901234567890]}")
                .containsOnlyOnce("Odd");
    }

    @Test
    void unknownKeysFieldsAndTypesSurvive() {
        String scene = """
            {"format": "espalier.scene", "version": 1, "author": {"name": "Ana"},
             "types": {"game.Spare": {"form": "struct", "icon": "star"}},
             "entities": [{"id": "a", "locked": true, "components": {
               "Health": {"hp": 1, "guard": {"$entity": "a"}},
               "Web": {"list": [{"target": null, "speed": 2}]}}}]}
            """;

        String saved = Game.scene(Game.unpack(Game.save(Game.unpack(utf8(scene)), ArchiveFormat.PACK)));

        assertThat(saved)
                .contains(
                        "\"author\": {\"name\": \"Ana\"}",
                        "\"icon\": \"star\"",
                        "\"locked\": true",
                        "\"guard\": {\"$entity\": \"a\"}",
                        "{\"target\": null, \"speed\": 2}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'id': 'a'}                            | level:3:8: a: duplicate id "a", first used on line 2
        {'id': 'b', 'name': 'x', 'name': 'y'}  | level:3:26: duplicate key "name"
        {'id': 'b', 'parent': 'c'}             | level:3:23: b: missing parent: no entity has the id "c"
        {'id': 'b', 'parent': 'b'}             | level:3:23: b: parent cycle: it is its own parent
        {'name': 'Bob'}                        | level:3:1: Bob (#2): an entity needs an "id"
        {'id': 7}                              | level:3:8: #2: id: expected text in quotes, found 7
        {'id': 'b', 'components': []}          | level:3:27: "components" must be an object
        null                                   | level:3:1: an entity must be an object
        <<<<<<< HEAD                           | level:3:1: a merge marker is left here
        {'id' 'b'}                             | level:3:7: not valid JSON
        {'id': 'b', 'components': {'Health': {'hp': {}}}} | level:3:45: b: Health.hp: expected a whole number
        {'id': 'b', 'components': {'Health': null}}       | level:3:38: b: Health: expected a Health
        """)
    void aFaultIsRefusedWithItsLine(String entity, String message) {
        World world = Game.world();

        assertThatThrownBy(() -> Archives.graft(world, Game.source(sceneOf("{'id': 'a'}", entity))))
                .isInstanceOf(EcsException.class)
                .hasMessageStartingWith(message);
        assertThat(world.size()).isZero();
    }

    @Test
    void whatIsNoSceneIsToldSo() {
        assertThat(problems("")).containsExactly("level:1:1: the file is empty");
        assertThat(problems("hello")).singleElement().asString().contains("neither a scene nor a pack");
        assertThat(problems("{\"type\": \"map\"}")).singleElement().asString().contains("not a scene");
        assertThat(ArchiveFiles.validate(HAND_WRITTEN.getBytes(StandardCharsets.ISO_8859_1), "level", null))
                .singleElement()
                .asString()
                .startsWith("level:7:")
                .contains("save the file as UTF-8");
    }

    @Test
    void everyTruncationIsRefused() {
        for (int length = 0; length < HAND_WRITTEN.strip().length(); length++) {
            assertThat(problems(HAND_WRITTEN.substring(0, length)))
                    .as("%d characters", length)
                    .hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"'\"version\": 2'|version 2", "'\"version\": 1, \"requires\": [\"tiles\"]'|tiles"})
    void aNewerSceneIsRefusedByName(String header, String named) {
        String scene = "{\"entities\": {\"another\": \"shape\"}, \"format\": \"espalier.scene\", " + header + "}";

        assertThatThrownBy(() -> Game.open(utf8(scene)))
                .isInstanceOfSatisfying(
                        EcsException.class, e -> assertThat(e.reason()).isEqualTo(EcsException.Reason.TOO_NEW))
                .hasMessageContaining(named);
    }

    @Test
    void aKeyThatCouldNotBeReadAgainIsNotWritten() {
        World world = Game.world();
        Game.Web web = new Game.Web();
        web.named.put("\ud800", world.create(web));

        assertThatThrownBy(() -> Game.scene(world)).hasMessageContainingAll("Web", "only a pack");
    }

    @Test
    void aDanglingReferenceLoadsAsNullWithAWarning() {
        World world = Game.world();

        GraftMap map = Archives.graft(
                world, Game.source(sceneOf("{'id': 'a', 'components': {'Follow': {'target': {'$entity': 'b'}}}}")));

        assertThat(world.get(map.get("a"), Follow.class).target()).isNull();
        assertThat(map.warnings())
                .singleElement()
                .asString()
                .startsWith("level:2:49: a: Follow.target: dangling reference");
    }

    @Test
    void onlyWhatALoadLeavesOutIsALossWhateverItsMessageQuotes() {
        String scene = sceneOf(
                "{'id': 'a', 'components': {'Follow': {'target': {'$entity': 'gone'}}}}",
                "{'id': 'b', 'prefab': 'dangling reference.scene.json'}");

        assertThat(ArchiveFiles.open(scene.getBytes(StandardCharsets.UTF_8), null, "level")
                        .problems())
                .extracting(ArchiveProblem::entity, ArchiveProblem::isLoss)
                .containsExactly(tuple("a", true), tuple("b", false));
    }

    @Test
    void validateListsEveryProblem() {
        List<String> problems = problems(sceneOf(
                "{'id': 'a', 'parent': 'b'}",
                "{'id': 'b', 'parent': 'a', 'x': 1, 'x': 2}",
                "{'id': 'b', 'parent': 'gone'}",
                "{'id': 'c', 'components': {'Follow': {'target': {'$entity': 'gone'}}}}",
                "{'id': 'd', 'components': {'Transform2D': {'x': 'left', 'y': []}}}"));

        assertThat(problems.stream().map(problem -> problem.split(":", -1)[1]))
                .containsExactly("2", "3", "4", "4", "5", "6", "6");
    }

    @Test
    void validateHoldsAFileToAGamesSchema() {
        byte[] scene = utf8(sceneOf("{'id': 'a', 'components': {'Health': {'hp': 1.5, 'mana': 2}, 'Helth': {}}}"));

        assertThat(ArchiveFiles.validate(scene, "level", null)).isEmpty();
        assertThat(ArchiveFiles.validate(scene, "level", Game.world().schema()).stream()
                        .map(ArchiveProblem::message))
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("Health.hp: expected a whole number"),
                        second -> assertThat(second).isEqualTo("Health.mana: the schema has no such field"),
                        third -> assertThat(third)
                                .isEqualTo("Helth: the schema has no such type; did you mean Health?"));
    }

    @Test
    void aBareNaNIsRefusedWithTheWayToWriteIt() {
        String scene = Game.sceneOf("{'id': 'a', 'components': {'Speed': {'x': NaN}}}");

        assertThatThrownBy(() -> Archives.unpack(Game.world(), Game.source(scene)))
                .hasMessageContainingAll("level:2:", "\"NaN\"", "with the quotes");
    }
}
