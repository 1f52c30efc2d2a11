package dev.espalier.editor.scene.merge;

import static dev.espalier.editor.scene.merge.Scenes.pickAll;
import static dev.espalier.editor.scene.merge.Scenes.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where one side changes what the other's edit stands on, the edit follows or conflicts. */
class DependentEditsTest {
    private static final String GUARD = """
            {'id': 'guard', 'components': {'H': {'hp': 1, 'at': {'x': 0}}}}, {'id': 'spear', 'parent': 'guard'},
            {'id': 'tip', 'parent': 'spear', 'components': {'H': {'hp': 1}}}, {'id': 'hat', 'parent': 'guard'}""";

    @TempDir
    Path folder;

    private static PrefabFinder.Files files(String... namesAndEntities) {
        List<String> all = List.of(namesAndEntities);
        return (path, limits) -> all.contains(path) ? Scenes.file("", all.get(all.indexOf(path) + 1)) : null;
    }

    private static SceneTree merge(String base, String ours, String theirs, LinkedFiles files) {
        return reread(SceneMerger.of(tree("", base), tree("", ours), tree("", theirs), files)
                .tree());
    }

    private static SceneTree merge(String base, String ours, String theirs) {
        return merge(base, ours, theirs, LinkedFiles.of(files("p.json", GUARD, "q.json", "{'id': 'guard'}")));
    }

    private static SceneTree reread(SceneTree merged) {
        return SceneTreeReader.read(SceneTreeWriter.scene(merged), "merged");
    }

    private static void assertSame(SceneTree found, SceneTree expected) {
        assertThat(found.conflicts()).isEmpty();
        assertThat(SceneComparison.between(expected, found)).isEmpty();
    }

    /** Whichever side is ours, there is a conflict, and picking a side gives that side. */
    private void assertExclusive(String base, String one, String other) {
        ArchiveFiles.write(folder.resolve("p.json"), Scenes.file("", GUARD));
        URI level = folder.resolve("level.scene.json").toUri();
        for (List<String> sides : List.of(List.of(one, other), List.of(other, one))) {
            SceneTree merged = merge(base, sides.get(0), sides.get(1));
            assertThat(merged.conflicts()).as("%s", sides).isNotEmpty();
            assertSame(pickAll(merged, MergeSide.OURS), tree("", sides.get(0)));
            assertSame(pickAll(merged, MergeSide.THEIRS), tree("", sides.get(1)));
            for (MergeSide side : MergeSide.values()) {
                World open = ArchiveFiles.open(SceneTreeWriter.scene(merged), level, "level")
                        .world();
                String before = Scenes.save(open);
                List<Edit> undo = OpenSceneConflicts.pick(open, level, merged.conflicts(), side);
                assertSame(
                        SceneTreeReader.read(Scenes.save(open).getBytes(StandardCharsets.UTF_8), "open"),
                        pickAll(merged, side));
                PatchApplier.apply(WorldInternals.inside(open), undo);
                assertThat(Scenes.save(open)).isEqualTo(before);
            }
        }
    }

    private static String guard(String keys) {
        return "{'id': 'i', 'prefab': 'p.json'" + (keys.isEmpty() ? "" : ", " + keys) + "}";
    }

    private static String aim(String target) {
        return ", {'id': 'aim', 'components': {'A': {'at': "
                + (target.isEmpty() ? "null" : "{'$entity': '" + target + "'}") + "}}}";
    }

    @Test
    void aRemovedPartConflictsWithAnyUseOfWhatIsBelowIt() {
        String unarmed = guard("'removed': ['spear']");
        assertExclusive(guard("") + aim(""), unarmed + aim(""), guard("") + aim("i/tip"));
        assertExclusive(guard(""), unarmed, guard("'overrides': {'tip': {'fields': {'H': {'hp': 2}}}}"));
        assertExclusive(guard(""), unarmed, guard("'overrides': {'tip': {'parent': 'i/hat'}}"));
        assertThat(merge(guard(""), unarmed, guard("'overrides': {'hat': {'parent': 'i/tip'}}"))
                        .conflicts())
                .hasSize(1);
        SceneTree gem = merge(guard(""), unarmed, guard("") + ", {'id': 'gem', 'parent': 'i/tip'}");
        assertSame(pickAll(gem, MergeSide.OURS), tree("", unarmed + ", {'id': 'gem', 'parent': 'i'}"));
        assertSame(
                merge(guard("") + aim(""), unarmed + aim(""), guard("") + aim("i/hat")),
                tree("", unarmed + aim("i/hat")));
    }

    @Test
    void aRemovedPartConflictsWithAMoveIntoOrOutOfItInThePrefab() {
        for (String changed : List.of(
                GUARD.replace("'hat', 'parent': 'guard'", "'hat', 'parent': 'tip'"),
                GUARD.replace("'parent': 'spear'", "'parent': 'hat'"))) {
            LinkedFiles files =
                    new LinkedFiles(files("p.json", GUARD), files("p.json", GUARD), files("p.json", changed));
            assertThat(merge(guard(""), guard("'removed': ['spear']"), guard(""), files)
                            .conflicts())
                    .hasSize(1);
        }
    }

    @Test
    void keepingWhatOneSideDeletedBringsBackAllThatWentWithIt() {
        String tip = "'overrides': {'tip': {'name': 'Tip'%s}}";
        String rest = ", {'id': 'gem', 'parent': 'i/tip'}" + aim("i/tip");
        assertExclusive(
                guard(tip.formatted("")) + rest,
                guard("'removed': ['spear']") + aim(""),
                guard(tip.formatted(", 'components': {'T': {}}")) + rest);
        assertExclusive("{'id': 'b'}" + aim("b"), aim("").substring(1), "{'id': 'b', 'name': 'B'}" + aim("b"));
    }

    @Test
    void overridesThatHideEachOtherConflict() {
        assertExclusive(
                guard(""),
                guard("'overrides': {'hat': {'parent': 'i/tip'}}"),
                guard("'overrides': {'spear': {'parent': 'i/hat'}}"));
        String field = guard("'overrides': {'guard': {'fields': {'H': {'at.x': 2}}}}");
        for (String wider : List.of(
                guard("'overrides': {'guard': {'fields': {'H': {'at': {'x': 1}}}}}"),
                guard("'components': {'H': {'hp': 3, 'at': {'x': 1}}}"))) {
            assertSame(pickAll(merge(guard(""), wider, field), MergeSide.OURS), tree("", wider));
        }
        assertThat(merge(
                                guard(""),
                                guard("'overrides': {'tip': {'without': ['H']}}"),
                                guard("'overrides': {'tip': {'components': {'H': {}}}}"))
                        .conflicts())
                .extracting(MergeConflict::what)
                .containsExactly("[tip] components.H set, but ours removed H");
    }

    @Test
    void anOverrideConflictsWithUnpackingOrWithAnotherPrefab() {
        String named = guard("'overrides': {'hat': {'name': 'Cap'}}");
        assertExclusive(guard(""), "{'id': 'i', 'components': {'H': {}}}, {'id': 'i/hat', 'parent': 'i'}", named);
        String swapped = guard("").replace("p.json", "q.json");
        assertSame(pickAll(merge(guard(""), swapped, named), MergeSide.OURS), tree("", swapped));
    }

    @Test
    void aComponentOfTheRootConflictsWithAnotherRoot() {
        SceneTree merged = merge(
                guard("'prefabRoot': 'old'"),
                guard("'prefabRoot': 'guard'"),
                guard("'prefabRoot': 'old', 'components': {'T': {}}"));
        assertThat(merged.conflicts())
                .extracting(MergeConflict::what)
                .containsExactly("T set, but ours gave the prefab another root");
        assertThat(Scenes.text(merged)).isEqualTo(Scenes.saved(merged));
    }

    @Test
    void anEditConflictsWithTheOtherSidesChangeToThePrefab() {
        String hurt = guard("'overrides': {'tip': {'fields': {'H': {'hp': 2}}}}");
        for (String changed : List.of(
                GUARD.replace("'hp'", "'life'"), GUARD.replace("'tip'", "'point'"), GUARD.replace("'H'", "'G'"))) {
            LinkedFiles files =
                    new LinkedFiles(files("p.json", GUARD), files("p.json", changed), files("p.json", GUARD));
            assertThat(merge(guard(""), guard(""), hurt, files).conflicts())
                    .extracting(MergeConflict::kind)
                    .containsExactly("dependency");
        }
        // With only our prefab at hand, our own override tells of the rename.
        String second = ", " + guard("").replace("'i'", "'j'");
        SceneTree merged = merge(
                hurt + second,
                hurt.replace("hp", "life") + second,
                hurt + ", " + hurt.replace("'i'", "'j'"),
                LinkedFiles.of(files("p.json", GUARD.replace("'hp'", "'life'"))));
        assertThat(merged.conflicts()).extracting(MergeConflict::entity).containsExactly("j");
    }

    @Test
    void aNewLinkFollowsAMovedFileAndConflictsWithADeletedOne() {
        String added = ", {'id': 'j', 'prefab': 'p.json'}, {'id': 's', 'components': {'S': {'image': 'a.png'}}}";
        UnaryOperator<String> moved =
                text -> text.replace("p.json", "art/p.json").replace("a.png", "art/a.png");
        assertSame(
                merge(
                        guard(""),
                        moved.apply(guard("")),
                        guard("") + added,
                        LinkedFiles.of(files("art/p.json", GUARD, "art/a.png", ""))),
                tree("", moved.apply(guard("") + added)));
        PrefabFinder.Files all = files("p.json", GUARD, "a.png", "");
        SceneTree merged =
                merge("{'id': 'k'}", "{'id': 'k'}", "{'id': 'k'}" + added, new LinkedFiles(all, files(), all));
        assertThat(merged.conflicts())
                .extracting(MergeConflict::what)
                .containsExactly(
                        "added, but ours moved or deleted p.json", "S.image set, but ours moved or deleted a.png");
        assertSame(pickAll(merged, MergeSide.OURS), tree("", "{'id': 'k'}, {'id': 's', 'components': {'S': {}}}"));
    }

    private static final String TYPED = """
            'types': {'g.Mood': {'form': 'enum', 'constants': ['CALM', 'CROSS']},
              'g.Stats': {'form': 'struct', 'fields': [{'name': 'hp', 'kind': 'float', 'default': 100}, {'name': 'mood', 'kind': 'g.Mood'}]}},
            |{'id': 'rat', 'components': {'Stats': {'hp': 4, 'mood': 'CROSS'}}}""";

    private static final String BOSS = ", {'id': 'boss', 'components': {'Stats': {'hp': 2.5, 'mood': 'CROSS'}}}";

    private static SceneTree typed(String both) {
        return tree(both.substring(0, both.indexOf('|')), both.substring(both.indexOf('|') + 1));
    }

    private static SceneTree mergeTyped(String ours, String theirs) {
        return reread(SceneMerger.of(typed(TYPED), typed(ours), typed(theirs)).tree());
    }

    @ParameterizedTest
    @ValueSource(strings = {"hp life", "CROSS ANGRY", "Stats Health"})
    void aValueFollowsARenameThatCarriedTheValuesAlong(String rename) {
        UnaryOperator<String> renamed = text -> text.replace(rename.split(" ", -1)[0], rename.split(" ", -1)[1]);
        String expected = Scenes.saved(typed(renamed.apply(TYPED + BOSS)));
        assertThat(Scenes.text(mergeTyped(renamed.apply(TYPED), TYPED + BOSS))).isEqualTo(expected);
        assertThat(Scenes.text(mergeTyped(TYPED + BOSS, renamed.apply(TYPED)))).isEqualTo(expected);
    }

    @Test
    void aValueThatTheMergedTypeRefusesIsAConflict() {
        Map<String, String> reasons = Map.of(
                TYPED.replace("'hp': 4", "'hp': 4000").replace("hp", "milli"),
                        "Stats.hp set, but ours removed or renamed Stats.hp",
                TYPED.replace(", 'CROSS']", "]").replace("CROSS", "CALM"),
                        "Stats.mood set, but ours removed or renamed Mood.CROSS",
                TYPED.replace("float", "int"), "Stats.hp set, but ours changed its type");
        reasons.forEach((ours, reason) -> {
            SceneTree merged = mergeTyped(ours, TYPED + BOSS);
            assertThat(merged.conflicts())
                    .extracting(MergeConflict::what)
                    .singleElement()
                    .asString()
                    .startsWith(reason);
            assertThat(ArchiveFiles.validate(SceneTreeWriter.scene(pickAll(merged, MergeSide.OURS)), "ours", null))
                    .isEmpty();
            assertThat(Scenes.text(pickAll(merged, MergeSide.THEIRS))).contains("2.5", "CROSS");
        });
        SceneTree unset = mergeTyped(
                TYPED.replace("'hp': 4", "'hp': 4000").replace("hp", "milli"), TYPED + BOSS.replace("2.5", "100"));
        assertThat(Scenes.text(unset)).doesNotContain("conflicts", "hp");
    }

    @Test
    void aFieldRenamedInTwoWaysKeepsItsValuesUnderEitherName() {
        SceneTree merged = mergeTyped(TYPED.replace("hp", "life"), (TYPED + BOSS).replace("hp", "vigor"));
        assertThat(merged.conflicts()).hasSize(1);
        assertThat(Scenes.text(pickAll(merged, MergeSide.OURS)))
                .contains("{\"life\": 4.0, \"mood", "{\"life\": 2.5, \"mood");
        assertThat(Scenes.text(pickAll(merged, MergeSide.THEIRS)))
                .contains("{\"vigor\": 4.0, \"mood", "{\"vigor\": 2.5, \"mood");
    }

    /** Each list is a base and two sides that clash. */
    @Test
    void aConflictThatTwoBranchesSettledDifferentlyComesBack() {
        String grid = "{'id': 'a', 'components': {'IntGrid': {'cells': {'0,0': '%s'}}}}";
        for (List<String> versions : List.of(
                List.of("{'id': 'a', 'n': 1}", "{'id': 'a', 'n': 2}", "{'id': 'a', 'n': 3}"),
                List.of("{'id': 'a', 'n': 1}", "{'id': 'a'}", "{'id': 'a', 'n': 3}"),
                List.of("{'id': 'a'}", "", "{'id': 'a', 'n': 3}"),
                List.of(grid.formatted("1 1"), grid.formatted(". 1"), grid.formatted("3 1")),
                List.of(
                        "{'id': 'a'}, {'id': 'b'}",
                        "{'id': 'b'}, {'id': 'a', 'parent': 'b'}",
                        "{'id': 'a'}, {'id': 'b', 'parent': 'a'}"),
                Stream.of("abcde", "cabde", "abdec")
                        .map(ids -> ids.replaceAll("\\w", "{'id': '$0'},"))
                        .toList(),
                List.of(guard(""), guard("'removed': ['spear']"), guard("'overrides': {'tip': {'name': 'T'}}")),
                List.of(guard(""), "{'id': 'i'}", guard("'overrides': {'tip': {'name': 'T'}}")))) {
            for (SceneTree ancestors : List.of(
                    merge(versions.get(0), versions.get(1), versions.get(2)),
                    merge(versions.get(0), versions.get(2), versions.get(1)))) {
                SceneTree one = pickAll(ancestors, MergeSide.OURS);
                SceneTree other = pickAll(ancestors, MergeSide.THEIRS);
                SceneTree merged = reread(SceneMerger.of(ancestors, one, other).tree());
                assertThat(merged.conflicts()).as("%s", versions).isNotEmpty();
                assertThat(Scenes.text(merged)).doesNotContain("\\u0000");
                assertSame(SceneMerger.of(ancestors, other, other).tree(), other);
            }
        }
    }

    @Test
    void aComparisonOfADeepHierarchyGrowsWithItsSize() {
        Function<String, SceneTree> chain = name -> tree(
                "",
                "{'id': 'e0'},"
                        + IntStream.range(1, 3000)
                                .mapToObj(i ->
                                        "{'id': 'e" + i + "', 'parent': 'e" + (i - 1) + "', 'name': '" + name + "'}")
                                .collect(Collectors.joining(",")));
        assertThat(SceneComparison.between(chain.apply("a"), chain.apply("b")))
                .hasSize(2999)
                .allMatch(line -> line.toString().length() < 100)
                .last()
                .extracting(SceneDifference::subject)
                .isEqualTo("…" + "/b".repeat(32));
    }
}
