package dev.espalier.editor.scene.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.internal.json.JsonValueReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A save, a pack and a merge keep the comments and the unexpected values of the scene that they read. */
class RewriteTest {

    private static final String TYPES = """
            'types': {
              'g.Look': {'form': 'struct', 'later': 1, 'fields': [
                {'name': 'region', 'kind': 'opaque<gdx.Region>'}, {'name': 'frames', 'kind': 'list<opaque<gdx.Region>>'},
                {'name': 'inner', 'kind': 'g.Look'}, {'name': 'hp', 'kind': 'int'}, {'name': 'tags', 'kind': 'set<string>'},
                {'name': 'skin', 'kind': 'g.Skin'}, {'name': 'act', 'kind': 'g.Act'}, {'name': 'mood', 'kind': 'g.Mood'},
                {'name': 'at', 'kind': 'entity'}, {'name': 'byKey', 'kind': 'map<int,opaque<gdx.Region>>'},
                {'name': 'life', 'kind': 'int', 'formerNames': ['health']}]},
              'g.Skin': {'form': 'asset', 'constants': ['red']}, 'g.Mood': {'form': 'enum', 'constants': ['CALM']},
              'g.Act': {'form': 'sealed', 'cases': ['g.Mood', 'g.Walk']}, 'g.Walk': {'form': 'struct', 'fields': []}},
            """;

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static String saved(String scene) {
        return Scenes.save(Scenes.open(bytes(scene)));
    }

    private static String scene(String head, String entities) {
        return new String(Scenes.file(head, entities), StandardCharsets.UTF_8);
    }

    private static SceneTree tree(String scene) {
        return SceneTreeReader.read(bytes(scene), "test");
    }

    /** The file after a save, after a pack and a save, after a merge with itself, and after a resolve. */
    private static List<String> rewrites(String scene) {
        byte[] pack = SceneTreeWriter.encode(Scenes.open(bytes(scene)), "pack", null, PrefabForm.LINKED);
        SceneTree tree = tree(scene);
        return List.of(
                saved(scene),
                Scenes.save(Scenes.open(pack)),
                Scenes.text(SceneMerger.of(tree, tree, tree).tree()),
                Scenes.text(Scenes.pickAll(tree, MergeSide.OURS)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'Look': {'region': {'$asset': 'KEPT'}}",
                "'Look': {'region': 'KEPT'}",
                "'Look': {'frames': [{'$asset': 'KEPT'}, null]}",
                "'Look': {'byKey': [[1, 'KEPT']]}",
                "'Look': {'inner': {'region': {'$asset': 'KEPT'}}}",
                "'Look': {'inner': {'$later': 'KEPT'}}",
                "'Look': {'inner': 'KEPT'}",
                "'Look': {'hp': 'KEPT'}",
                "'Look': {'hp': {'deep': ['KEPT']}}",
                "'Look': {'tags': ['KEPT', 'KEPT', 3]}",
                "'Look': {'skin': {'$asset': 'KEPT'}}",
                "'Look': {'skin': {'$asset': 'red', 'note': 'KEPT'}}",
                "'Look': {'act': {'$type': 'Mood', 'value': 'CALM', 'note': 'KEPT'}}",
                "'Look': {'act': {'$type': 'Walk', 'note': 'KEPT'}}",
                "'Look': {'act': {'$type': 'KEPT'}}",
                "'Look': {'mood': 'KEPT'}",
                "'Look': {'at': {'$entity': 'a', 'note': 'KEPT'}}",
                "'Look': {'life': 1, 'health': 'KEPT'}",
                "'Look': {'$later': 'KEPT', 'more': null}",
                "'Look': 'KEPT'",
                "'Walk': {'note': 'KEPT'}",
                "'Mood': 'KEPT'",
                "'Transform2D': {'x': 'KEPT'}",
                "'Transform2D': {'note': 'KEPT'}",
                "'Transform2D': {'$later': 'KEPT'}",
                "'Tileset': {'pictures': [{'id': 1, 'note': 'KEPT'}]}",
                "'IntGrid': {'meanings': [{'value': 1, 'note': 'KEPT'}]}",
                "'IntGrid': {'cells': {'0,0': 'KEPT'}}",
                "'TileLayer': {'tilesets': [{'note': 'KEPT'}]}",
                "'Free': [1e400, {'$type': 'KEPT'}]"
            })
    void anUnexpectedValueSurvivesEveryRewrite(String component) {
        for (String scene : List.of(
                scene(TYPES, "{'id': 'a', 'components': {" + component + "}}"),
                scene(TYPES + "'globals': {" + component + "},", "{'id': 'a'}"),
                scene(TYPES, "{'id': 'a', 'prefab': 'gone.scene.json', 'components': {" + component + "}}"))) {
            assertThat(rewrites(scene)).allSatisfy(text -> assertThat(text).contains("KEPT"));
        }
    }

    @Test
    void anOpaqueFieldWithNoValueIsLeftOutByEveryRewrite() {
        assertThat(rewrites(scene(TYPES, "{'id': 'a', 'components': {'Look': {}}}")))
                .allSatisfy(text -> assertThat(text).contains("\"Look\": {\"inner\": null"));
    }

    @Test
    void commentsStayAtWhatTheyDescribe() {
        String scene = """
                /* Level one
                   by Ann */
                {"format": "espalier.scene", "version": 1, // never raise
                 "entities": [
                  // the boss
                  {"id": "b", "parent": "r", "name": null /* unnamed */, "components": {
                     "Zed": {"hp": 3, /* at most */ "max": 5, "loot": [1, // gold
                        2]},
                     "Aim": {} // later
                  }},
                  {"id": "r"} // the room
                  // {"id": "old"}
                ]} // end
                // more
                """;
        assertThat(rewrites(scene)).containsOnly("""
                /* Level one
                   by Ann */
                {
                  "format": "espalier.scene",
                  "version": 1, // never raise
                  "entities": [
                    {
                      "id": "r"
                    }, // the room
                    // the boss
                    /* unnamed */
                    {
                      "id": "b",
                      "parent": "r",
                      "components": {
                        "Aim": {}, // later
                        "Zed": {
                          "hp": 3,
                          /* at most */
                          "max": 5,
                          "loot": [
                            1, // gold
                            2
                          ]
                        }
                      }
                    }
                    // {"id": "old"}
                  ]
                } // end
                // more
                """);
    }

    @Test
    void commentsBetweenAnyTokensSurviveAndChangeNoData() {
        String plain =
                scene(TYPES + "'requires': [], 'globals': {'g.Look#x': {'tags': ['b', 'a']}}, 'url': 'a://b',", """
                {'id': 'k', 'parent': 'i/arm', 'name': '/* no */', 'components': {'Free': [[], {}, [1.0, [2]]],
                  'IntGrid': {'cells': {'0,0': '1 2'}}, 'g.Look': {'health': 2, 'at': {'$entity': 'k'}}}},
                {'id': 'i', 'prefab': 'p.scene.json', 'removed': ['z', 'y'], 'components': {},
                  'overrides': {'arm': {'without': ['B'], 'fields': {'A': {'x': 1}}}}},""");
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            List<String> comments = new ArrayList<>();
            StringBuilder text = new StringBuilder();
            Matcher tokens = Pattern.compile("\"[^\"]*\"|[\\w.]+|\\S|$").matcher(plain);
            while (tokens.find()) {
                while (random.nextInt(1 + seed % 8 + 2) == 0) {
                    String body = " c" + comments.size() + " \",{ ";
                    String comment = random.nextBoolean() ? "//" + body + "x" : "/*" + body + "// */";
                    comments.add(comment);
                    text.append(random.nextBoolean() ? "\n" : "").append(comment);
                    text.append(comment.startsWith("//") || random.nextBoolean() ? "\r\n" : "");
                }
                text.append(tokens.group());
            }
            List<String> expected = rewrites(plain);
            List<String> written = rewrites(text.toString());
            for (int i = 0; i < written.size(); i++) {
                String again = written.get(i);
                assertThat(comments)
                        .as("seed " + seed)
                        .allSatisfy(it -> assertThat(again).containsOnlyOnce(it));
                assertThat(JsonValueReader.parseFile(bytes(again))).isEqualTo(JsonValueReader.parse(expected.get(i)));
            }
            assertThat(saved(written.get(0))).as("seed " + seed).isEqualTo(written.get(0));
        }
    }

    @StoredName("g.Health")
    record Health(int max, @FormerNames("hp") int life) {}

    @Test
    void aGameKeepsCommentsAndTheyFollowARenamedField(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.scene.json"),
                scene("", "{'id': 'a', 'components': {'g.Health': {'hp': 1, // low\n'max': 2}}}"));
        World game = new World();
        game.pool(Health.class);
        Archives.unpack(game, file);
        Archives.pack(game, file);
        assertThat(Files.readString(file)).contains("\"life\": 1 // low\n");
    }

    @Test
    void aCommentGoesWithItsEntityAndReturnsWithIt() {
        String scene =
                saved(scene("", "\n// about a\n{'id': 'a', 'name': 'A', 'components': {\n// about X\n'X': {}}}"));
        World world = Scenes.open(bytes(scene));
        List<Edit> undo = PatchApplier.apply(WorldInternals.inside(world), List.of(Edit.destroy("/A")))
                .undo();
        assertThat(Scenes.save(world)).doesNotContain("about");
        PatchApplier.apply(WorldInternals.inside(world), undo);
        assertThat(Scenes.save(world)).isEqualTo(scene);
        PatchApplier.apply(WorldInternals.inside(world), List.of(Edit.remove("/A", "X")));
        assertThat(Scenes.save(world)).contains("// about a\n    // about X\n    {");
    }

    private static SceneTree merged(String base, String ours, String theirs) {
        return SceneMerger.of(Scenes.tree("", base), Scenes.tree("", ours), Scenes.tree("", theirs))
                .tree();
    }

    @Test
    void aMergeTakesBothSidesChangesToComments() {
        SceneTree merged = merged(
                "\n// stays\n// goes\n// old\n{'id': 'a', 'n': 1}",
                "\n// stays\n// old\n// ours\n// both\n{'id': 'a', 'n': 2}",
                "\n// stays\n// goes\n// new\n// both\n{'id': 'a', 'n': 1 // theirs\n}");
        assertThat(merged.conflicts()).isEmpty();
        assertThat(Scenes.text(merged))
                .contains("// stays", "// ours", "// new", "\"n\": 2 // theirs")
                .containsOnlyOnce("// both")
                .doesNotContain("// goes", "// old");
    }

    @Test
    void aNewCommentConflictsWithTheDeletionOfItsEntity() {
        SceneTree merged = merged("{'id': 'a'}", "", "\n// the boss needs it\n{'id': 'a'}");
        assertThat(merged.conflicts()).extracting(MergeConflict::kind).containsExactly("delete");
        assertThat(Scenes.text(merged)).containsOnlyOnce("the boss needs it");
        assertThat(Scenes.text(Scenes.pickAll(merged, MergeSide.THEIRS))).contains("// the boss needs it");
        assertThat(merged("\n// old\n{'id': 'a'}", "", "{'id': 'a'}").conflicts())
                .isEmpty();
    }
}
