package dev.espalier.editor.scene.merge;

import static dev.espalier.editor.scene.merge.Scenes.pickAll;
import static dev.espalier.editor.scene.merge.Scenes.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SceneMergerTest {
    private static SceneTree merge(SceneTree base, SceneTree ours, SceneTree theirs) {
        SceneTree merged = SceneMerger.of(base, ours, theirs).tree();
        assertThat(Scenes.text(merged)).as("canonical").isEqualTo(Scenes.saved(merged));
        return SceneTreeReader.read(SceneTreeWriter.scene(merged), "merged");
    }

    private static SceneTree merge(String base, String ours, String theirs) {
        return merge(tree("", base), tree("", ours), tree("", theirs));
    }

    private static void assertIs(SceneTree found, String head, String entities) {
        assertThat(Scenes.text(found)).isEqualTo(Scenes.save(Scenes.open(Scenes.file(head, entities))));
    }

    /** Each side is picked in the file, and in the open world with its undo. */
    private static void assertConflict(SceneTree merged, String what, String ours, String theirs) {
        assertThat(merged.conflicts()).extracting(MergeConflict::what).containsExactly(what);
        for (MergeSide side : MergeSide.values()) {
            assertIs(pickAll(merged, side), "", side == MergeSide.OURS ? ours : theirs);
            World world = Scenes.open(SceneTreeWriter.scene(merged));
            List<Edit> undo = OpenSceneConflicts.pick(world, null, merged.conflicts(), side);
            assertThat(SceneComparison.between(
                            pickAll(merged, side),
                            SceneTreeReader.read(Scenes.save(world).getBytes(StandardCharsets.UTF_8), "open")))
                    .isEmpty();
            PatchApplier.apply(WorldInternals.inside(world), undo);
            assertThat(Scenes.save(world)).isEqualTo(Scenes.text(merged));
        }
    }

    private static void assertClash(String what, String base, String ours, String theirs) {
        assertConflict(merge(base, ours, theirs), what, ours, theirs);
    }

    private static String with(String components) {
        return "{'id': 'a', 'components': {" + components + "}}";
    }

    @Test
    void twoPeopleDescribeOneTilesetAndEvenOneTile() {
        String tileset = "{'id': 's', 'components': {'TilesetDetails': {'tiles': [%s], 'terrainTiles': [%s]}}}";
        String sand = "{'set': 'Sand', 'id': 3, 'marks': [1]}";
        String rock = "{'set': 'Rock', 'id': 3, 'marks': [2]}";
        SceneTree merged = SceneMerger.of(
                        tree("", tileset.formatted("{'id': 3}", "")),
                        tree("", tileset.formatted("{'id': 1, 'className': 'Ice'}, {'id': 3, 'weight': 2}", sand)),
                        tree("", tileset.formatted("{'id': 3, 'tags': ['wet']}, {'id': 5, 'weight': 0}", rock)))
                .tree();

        assertThat(merged.conflicts()).isEmpty();
        assertIs(
                merged,
                "",
                tileset.formatted(
                        "{'id': 1, 'className': 'Ice'}, {'id': 3, 'weight': 2, 'tags': ['wet']}, {'id': 5, 'weight': 0}",
                        rock + ", " + sand));
    }

    @Test
    void differentFieldsAndAdditionsMergeCleanly() {
        assertIs(
                merge(
                        with("'H': {'hp': 1, 'in': {'x': 1}}"),
                        with("'H': {'hp': 2, 'in': {'x': 1, 'y': 2}}") + ", {'id': 'o'}",
                        "{'id': 'a', 'name': 'A', 'note': 1, 'components': {'H': {'hp': 1, 'in': {'x': 3}}, 'T': {}}}, {'id': 't'}"),
                "",
                "{'id': 'a', 'name': 'A', 'note': 1, 'components': {'H': {'hp': 2, 'in': {'x': 3, 'y': 2}}, 'T': {}}}, {'id': 'o'}, {'id': 't'}");
    }

    @Test
    void aSaveThatOnlyDeclaresAndSpellsOutIsNoChange() {
        assertIs(
                merge(
                        tree("", with("'Health': {'max': 1}, 'Transform2D': {'x': 1}")),
                        tree(
                                Scenes.TYPES,
                                with("'game.Health': {'hp': 0, 'max': 1.0}, 'Transform2D': {'x': 1.0, 'y': 0}")),
                        tree("", with("'Health': {'max': 2}, 'Transform2D': {'x': 5}"))),
                Scenes.TYPES,
                with("'Health': {'max': 2}, 'Transform2D': {'x': 5}"));
    }

    @Test
    void setsMapsGlobalsTypesAndUnknownKeysMergeByPart() {
        String armor = Scenes.TYPES.replace("{'name': 'hp',", "{'name': 'armor', 'kind': 'int'}, {'name': 'hp',");
        UnaryOperator<String> luck =
                types -> types.replace("'map<int,int>'}", "'map<int,int>'}, {'name': 'luck', 'kind': 'int'}");
        assertIs(
                merge(
                        tree(
                                Scenes.TYPES + "'globals': {'G': {'a': 1, 'b': 1}}, 'tool': {},",
                                with("'Health': {'tags': ['m']}")),
                        tree(
                                armor + "'globals': {'G': {'a': 2, 'b': 1}}, 'tool': {'p': 1},",
                                with("'Health': {'tags': ['m', 'z'], 'loot': [[2, 2]], 'armor': 4}")),
                        tree(
                                luck.apply(Scenes.TYPES)
                                        + "'globals': {'G': {'a': 1, 'b': 2}, 'G#n': 1}, 'tool': {'q': 1},",
                                with("'Health': {'tags': ['a'], 'loot': [[1, 1]]}"))),
                luck.apply(armor) + "'globals': {'G': {'a': 2, 'b': 2}, 'G#n': 1}, 'tool': {'p': 1, 'q': 1},",
                with("'Health': {'tags': ['a', 'z'], 'loot': [[1, 1], [2, 2]], 'armor': 4}"));
    }

    @Test
    void aTypeThatOneSideNoLongerUsesStaysForTheOther() {
        String health = "{'id': 'b', 'components': {'Health': {}}}";
        assertIs(
                merge(
                        tree(Scenes.TYPES, with("'Health': {}")),
                        tree("", ""),
                        tree(Scenes.TYPES, with("'Health': {}") + "," + health)),
                Scenes.TYPES,
                health);
    }

    @Test
    void theSamePlaceIsAConflict() {
        assertClash("H.hp differs", with("'H': {'hp': 1}"), with("'H': {'hp': 2}"), with("'H': {'hp': 3}"));
        assertClash("H differs", with("'H': {'hp': 1}"), with(""), with("'H': {'hp': 3}"));
        assertClash("H.l differs", with("'H': {'l': [1]}"), with("'H': {'l': [1, 2]}"), with("'H': {'l': [3]}"));
        assertClash("name differs", "{'id': 'a'}", "{'id': 'a', 'name': 'O'}", "{'id': 'a', 'name': 'T'}");
        assertClash("note differs", "{'id': 'a'}", "{'id': 'a', 'note': 1}", "{'id': 'a', 'note': 2}");
        String parents = "{'id': 'p'}, {'id': 'q'}, {'id': 'a'";
        assertClash("parent differs", parents + "}", parents + ", 'parent': 'p'}", parents + ", 'parent': 'q'}");
    }

    @Test
    void aConflictKeepsBothValuesAndFailsValidationAndALoad() {
        byte[] file =
                SceneTreeWriter.scene(merge(with("'H': {'hp': 1}"), with("'H': {'hp': 2}"), with("'H': {'hp': 3}")));
        assertThat(new String(file, StandardCharsets.UTF_8).replace('"', '\''))
                .contains(
                        "{'kind': 'value', 'entity': 'a', 'path': 'components.H.hp', 'base': 1, 'ours': 2, 'theirs': 3}");
        assertThat(ArchiveFiles.validate(file, "f", null).toString())
                .contains("f:5:5: a: merge conflict: H.hp differs");
        byte[] pack = SceneTreeWriter.encode(Scenes.open(file), "pack", null, PrefabForm.LINKED);
        byte[] instance = Scenes.file("", "{'id': 'i', 'prefab': 'p.scene.json'}");
        for (byte[] bytes : List.of(file, pack, instance)) {
            World game = new World();
            ArchiveSource source = ArchiveSource.of(new ByteArrayInputStream(bytes), "f")
                    .linkedBy(path -> new ByteArrayInputStream(file));
            assertThatThrownBy(() -> Archives.graft(game, source)).hasMessageContaining("merge conflict");
            assertThat(WorldInternals.inside(game).entities().count()).isZero();
        }
    }

    @Test
    void whatOneSideDeletesAndTheOtherNeedsIsAConflict() {
        String room = "{'id': 'room'}, {'id': 'b', 'parent': 'room'}, {'id': 'c', 'parent': 'room'";
        assertClash("deleted by ours, changed by theirs", room + "}", "", room + ", 'name': 'C'}");
        assertClash("deleted by theirs, changed by ours", room + "}", room + "}, {'id': 'new', 'parent': 'b'}", "");
        String aimless = with("'F': {'t': null}");
        assertClash(
                "deleted by ours, newly referred to by theirs",
                aimless + "," + room + "}",
                aimless,
                with("'F': {'t': {'$entity': 'b'}}") + "," + room + "}");
        assertIs(merge(room + "}", "", room + "}, {'id': 'x'}"), "", "{'id': 'x'}");
    }

    @Test
    void movesThatMakeACycleAreAConflict() {
        assertClash(
                "both sides' moves would make a cycle",
                "{'id': 'a'}, {'id': 'b'}",
                "{'id': 'b'}, {'id': 'a', 'parent': 'b'}",
                "{'id': 'a'}, {'id': 'b', 'parent': 'a'}");
    }

    private static String row(String ids) {
        return ids.chars().mapToObj(id -> "{'id': '" + (char) id + "'}").collect(Collectors.joining(","));
    }

    @Test
    void siblingsMergeByWhatEachSideMoved() {
        assertIs(merge(row("abcdef"), row("baxcdef"), row("abcdfey")), "", row("baxcdfey"));
        assertClash("children in different orders", row("abcde"), row("cabde"), row("abdec"));
    }

    private static String pairs(String targets) {
        String all = targets.chars()
                .mapToObj(id -> "{'relation': 'Likes', 'target': {'$entity': '" + (char) id + "'}, 'data': null}")
                .collect(Collectors.joining(","));
        return with(targets.isEmpty() ? "" : "'RelationPairs': {'pairs': [" + all + "]}") + "," + row("xyz");
    }

    @Test
    void relationsMergeByPair() {
        assertIs(merge(pairs(""), pairs("x"), pairs("y")), "", pairs("xy"));
        assertIs(merge(pairs("x"), pairs(""), pairs("xy")), "", pairs("y"));
        assertClash("RelationPairs.pairs differs", pairs("x"), pairs("y"), pairs("z"));
    }

    private static String layer(String tilesets, String cells) {
        String links =
                tilesets.chars().mapToObj(it -> "{'file': '" + (char) it + "'}").collect(Collectors.joining(","));
        return with("'TileLayer': {'tilesets': [" + links + "], 'cells': {'0,0': '" + cells + "'}}");
    }

    @Test
    void layersMergeByCellAndTilesKeepTheirTilesets() {
        assertIs(merge(layer("a", "1 1 1"), layer("a", ". 1 1"), layer("a", "1 1 2 3")), "", layer("a", ". 1 2 3"));
        assertClash(
                "TileLayer.cells painted differently", layer("a", "1 1 1"), layer("a", "2 . 1"), layer("a", "3 3 1"));
        assertIs(
                merge(layer("a", "1"), layer("ao", "1 1:5"), layer("at", "1 . 1:5h+2")),
                "",
                layer("aot", "1 1:5 2:5h+2"));
        assertThat(SceneMerger.of(tree("", layer("a", "")), tree("", layer("ao", "")), tree("", layer("at", "")))
                        .notes())
                .containsExactly("/a: tileset 1 of theirs is now tileset 2, and its tiles were renumbered to match");
        assertIs(merge(layer("ab", "1:1"), layer("b", "1"), layer("ab", "1:1 1:2")), "", layer("b", "1 2"));
        assertIs(merge(layer("ab", "1:1"), layer("b", "1"), layer("ab", "1:1 2")), "", layer("ba", "1 1:2"));
        assertIs(merge(layer("a", "1"), layer("b", "1"), layer("a", "1 2")), "", layer("b", "1 2"));
    }

    private static String goblin(String keys) {
        return "{'id': 'g', 'prefab': 'goblin.scene.json'" + keys + "}";
    }

    private static String sword(String fields) {
        return goblin(", 'overrides': {'sword': {'fields': {'Damage': {" + fields + "}}}}");
    }

    @Test
    void overridesMergeByFieldWithNoPrefabFile() {
        assertIs(merge(goblin(""), sword("'range': 2"), sword("'amount': 7")), "", sword("'amount': 7, 'range': 2"));
        assertIs(merge(sword("'a': 1"), goblin(""), sword("'a': 1, 'b': 2")), "", sword("'b': 2"));
        assertIs(
                merge(goblin(""), goblin(", 'removed': ['b']"), goblin(", 'removed': ['a']")),
                "",
                goblin(", 'removed': ['a', 'b']"));
        assertClash("[sword] Damage.a differs", goblin(""), sword("'a': 1"), sword("'a': 2"));
        assertClash("[sword] differs", goblin(""), goblin(", 'removed': ['sword']"), sword("'a': 2"));
        assertClash(
                "[sword] Damage differs",
                goblin(""),
                sword("'a': 2"),
                goblin(", 'overrides': {'sword': {'without': ['Damage']}}"));
        assertClash(
                "[arm/sword] Damage.a differs",
                goblin(""),
                sword("'a': 1").replace("sword", "arm/sword"),
                sword("'a': 2").replace("sword", "arm/sword"));
        SceneTree under = merge(
                goblin(""), goblin(", 'removed': ['sword']"), goblin("") + ", {'id': 'gem', 'parent': 'g/sword'}");
        assertThat(under.conflicts())
                .extracting(MergeConflict::what)
                .containsExactly("[sword] deleted by ours, newly referred to by theirs");
    }

    @Test
    void sidesArePickedInAnOpenInstanceOfARealPrefab(@TempDir Path folder) throws IOException {
        String damage = "{'id': 'sword', 'parent': 'body', 'components': {'Damage': {'a': 0}}}";
        Files.write(folder.resolve("goblin.scene.json"), Scenes.file("", "{'id': 'body'}," + damage));
        URI uri = folder.resolve("level.scene.json").toUri();
        List<String> sides = List.of(goblin(", 'removed': ['sword']"), sword("'a': 1"), sword("'a': 2"), "");
        for (String ours : sides) {
            for (String theirs : sides) {
                SceneTree merged = merge(goblin(""), ours, theirs);
                World world = ArchiveFiles.open(SceneTreeWriter.scene(merged), uri, "level")
                        .world();
                List<Edit> undo = OpenSceneConflicts.pick(world, uri, merged.conflicts(), MergeSide.THEIRS);
                assertThat(Scenes.save(world)).isEqualTo(Scenes.text(tree("", theirs)));
                PatchApplier.apply(WorldInternals.inside(world), undo);
                assertThat(Scenes.save(world)).isEqualTo(Scenes.text(merged));
            }
        }
    }

    @Test
    void anEditAtAnOlderVersionIsAConflict() {
        String newer = Scenes.TYPES.replace("'form'", "'version': 2, 'form'");
        Function<Integer, String> hp = value -> with("'Health': {'hp': " + value + "}");
        assertThat(SceneMerger.of(
                                tree(Scenes.TYPES, hp.apply(1)),
                                tree(newer, hp.apply(1)),
                                tree(Scenes.TYPES, hp.apply(2)))
                        .tree()
                        .conflicts())
                .extracting(MergeConflict::what)
                .containsExactly("Health set, but ours migrated Health from version 1 to 2");
    }

    @Test
    void aTypeChangedInTwoWaysIsAConflict() {
        UnaryOperator<String> hp = kind -> Scenes.TYPES.replace("'hp', 'kind': 'int'", "'hp', 'kind': '" + kind + "'");
        String health = with("'Health': {'hp': 1}");
        SceneTree merged =
                merge(tree(Scenes.TYPES, health), tree(hp.apply("long"), health), tree(hp.apply("float"), health));
        assertIs(pickAll(merged, MergeSide.THEIRS), hp.apply("float"), health);
        World world = Scenes.open(SceneTreeWriter.scene(merged));
        List<Edit> undo = OpenSceneConflicts.pick(world, null, merged.conflicts(), MergeSide.THEIRS);
        assertThat(Scenes.save(world)).isEqualTo(Scenes.text(pickAll(merged, MergeSide.THEIRS)));
        assertThat(Scenes.save(Scenes.open(SceneTreeWriter.encode(world, "pack", null, PrefabForm.LINKED))))
                .isEqualTo(Scenes.save(world));
        PatchApplier.apply(WorldInternals.inside(world), undo);
        assertThat(Scenes.save(world)).isEqualTo(Scenes.text(merged));
    }

    @Test
    void twoEntitiesAddedUnderOneIdAreNotBlended() {
        SceneTree merged = merge("", with("'Key': {}"), with("'Door': {}"));
        assertThat(merged.conflicts()).hasSize(2);
        assertIs(pickAll(merged, MergeSide.OURS), "", with("'Key': {}"));
        assertIs(pickAll(merged, MergeSide.THEIRS), "", with("'Door': {}"));
    }

    @Test
    void aCommittedConflictSurvivesTheNextMerge() {
        SceneTree open = merge(with("'H': 1"), with("'H': 2"), with("'H': 3"));
        SceneTree added = merge(tree("", with("'H': 2")), open, tree("", with("'H': 2") + ", {'id': 'b'}"));
        assertThat(added.conflicts()).isEqualTo(open.conflicts());
        assertIs(merge(open, pickAll(open, MergeSide.THEIRS), added), "", with("'H': 3") + ", {'id': 'b'}");
    }

    @Test
    void markersAreReadWithAndWithoutTheirBase() {
        String hunk =
                "{'id': 'a', 'components': {\r\n<<<<<<< HEAD\r\n'H': {'x': 2, 'y': 1}\r\n%s=======\r\n'H': {'x': 1, 'y': 2}\r\n>>>>>>> b\r\n}}";
        Function<String, SceneTree> read = base -> GitConflictMarkers.in(Scenes.file("", hunk.replace("%s", base)), "f")
                .merge(null, "f", LinkedFiles.of(PrefabFinder.Files.NONE))
                .tree();
        assertIs(read.apply("||||||| base\r\n'H': {'x': 1, 'y': 1}\r\n"), "", with("'H': {'x': 2, 'y': 2}"));
        assertThat(read.apply("").conflicts())
                .extracting(MergeConflict::what)
                .containsExactly("H.x differs", "H.y differs");
        assertThatThrownBy(() -> read.apply("=======\n")).hasMessage("f:5:1: this merge marker is out of order");
        assertThat(GitConflictMarkers.in(Scenes.file("", "{'id': '<<<<<<< a'}"), "f"))
                .isNull();
    }

    @Test
    void aFirstNameIsNoRenaming() {
        assertThat(SceneComparison.between(tree("", "{'id': 'm'}"), tree("", "{'id': 'm', 'name': 'Bat'}")))
                .extracting(SceneDifference::toString)
                .containsExactly("/Bat named");
    }

    @Test
    void aComparisonSpeaksOfEntitiesAndFields() {
        String room = "{'id': 'r', 'name': 'Room 1'}, ";
        assertThat(SceneComparison.between(
                        tree("'globals': {'G': {'a': 1}},", room + layer("a", "1") + """
                                , {'id': 'k', 'name': 'Goblin', 'parent': 'r', 'components': {'Health': {'hp': 30}}},
                                {'id': 'm', 'name': 'Old'}, {'id': 'x'},
                                """ + goblin("")),
                        tree(
                                "'globals': {'G': {'a': 2}}, 'tool': 1,",
                                room + layer("a", "2 2") + """
                                , {'id': 'k', 'name': 'Goblin', 'parent': 'r', 'components': {'Health': {'hp': 45}}},
                                {'id': 'm', 'name': 'New', 'parent': 'r'}, {'id': 'gem', 'parent': 'g/sword'},
                                """ + sword("'amount': 7"))))
                .extracting(SceneDifference::toString)
                .containsExactly(
                        "file tool (absent) -> 1",
                        "globals G.a 1 -> 2",
                        "/a TileLayer 2 cells painted",
                        "/Room 1/Goblin Health.hp 30 -> 45",
                        "/Room 1/New moved from /",
                        "/Room 1/New renamed from \"Old\"",
                        "/goblin (g)/sword/gem added",
                        "/goblin (g) [sword] Damage.amount (inherited) -> 7",
                        "/x removed");
    }
}
