package dev.espalier.editor.scene.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Scenes that the editor saved after random edits. */
class MergePropertiesTest {
    private static final int SEEDS = Integer.getInteger("merge.seeds", 15);
    private static final List<Integer> EVERY_EDIT = List.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    private static final List<Integer> DELETES_AND_REFERENCES = List.of(2, 6);
    private static final List<Integer> REORDERS = List.of(4);

    private static SceneTree edited(SceneTree start, Random random, String who, int edits, Predicate<String> mine) {
        return edited(start, random, who, edits, mine, EVERY_EDIT);
    }

    private static SceneTree edited(
            SceneTree start, Random random, String who, int edits, Predicate<String> mine, List<Integer> sorts) {
        Map<String, Value.Struct> entries = new LinkedHashMap<>(start.entries());
        for (int n = 0; n < edits; n++) {
            List<String> ids = entries.keySet().stream().filter(mine).toList();
            int what = ids.size() < 3 ? 0 : sorts.get(random.nextInt(sorts.size()));
            String id = ids.isEmpty() ? null : ids.get(random.nextInt(ids.size()));
            String other = ids.isEmpty() || random.nextInt(4) == 0 ? null : ids.get(random.nextInt(ids.size()));
            Map<String, Value.Struct> next = new LinkedHashMap<>(entries);
            Value.Struct entry = entries.get(id);
            switch (what) {
                case 0, 1 ->
                    next.put(
                            who + n,
                            Value.struct()
                                    .put("id", who + n)
                                    .put("parent", other)
                                    .build());
                case 2 -> next.remove(id);
                case 3 -> next.put(id, entry.with("parent", Value.of(other)));
                case 4 -> next.put(id, next.remove(id));
                case 5 ->
                    next.put(id, entry.with(random.nextBoolean() ? "name" : "note", Value.of("n" + random.nextInt(3))));
                case 6 ->
                    next.put(id, set(entry, "Health", "friend", other == null ? Value.ofNull() : new Value.Ref(other)));
                case 7 ->
                    next.put(
                            id, set(entry, "Health", random.nextBoolean() ? "hp" : "max", Value.of(random.nextInt(3))));
                case 8 ->
                    next.put(
                            id,
                            set(
                                    entry,
                                    "IntGrid",
                                    "cells",
                                    Value.struct()
                                            .put(random.nextInt(3) + ",0", "1 " + n)
                                            .build()));
                default -> next.put(id, entry.without("components"));
            }
            Map<String, Value.Struct> reached =
                    SceneContents.preorder(next, new SceneTree(start.head(), next).children());
            entries = what == 3 && reached.size() < next.size() ? entries : reached;
        }
        return SceneTreeReader.read(
                Scenes.saved(new SceneTree(start.head(), entries)).getBytes(StandardCharsets.UTF_8), who);
    }

    private static Value.Struct set(Value.Struct entry, String type, String field, Value value) {
        Value.Struct all = SceneTree.part(entry, "components");
        return entry.with("components", all.with(type, SceneTree.part(all, type).with(field, value)));
    }

    private static SceneTree base(Random random) {
        return edited(Scenes.tree(Scenes.TYPES, ""), random, "b", 40, any -> true);
    }

    private static String merged(SceneTree base, SceneTree first, SceneTree second) {
        return Scenes.text(SceneMerger.of(base, first, second).tree());
    }

    @Test
    void oneSidesChangesGiveThatSide() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            SceneTree base = base(random);
            SceneTree changed = edited(base, random, "x", 10, any -> true);
            assertThat(List.of(
                            merged(base, changed, base), merged(base, base, changed), merged(base, changed, changed)))
                    .as("seed " + seed)
                    .containsOnly(Scenes.saved(changed));
            assertThat(SceneComparison.between(base, changed).isEmpty())
                    .isEqualTo(Scenes.text(base).equals(Scenes.text(changed)));
        }
    }

    @Test
    void editsInDifferentRoomsCommute() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            Predicate<String> left = id -> id.startsWith("l");
            SceneTree base = edited(
                    edited(Scenes.tree(Scenes.TYPES, ""), random, "l", 20, left), random, "r", 20, left.negate());
            SceneTree ours = edited(base, new Random(seed), "lo", 8, left);
            SceneTree theirs = edited(base, new Random(-seed), "rt", 8, left.negate());
            SceneTree merged = SceneMerger.of(base, ours, theirs).tree();
            assertThat(merged.conflicts()).as("seed " + seed).isEmpty();
            assertThat(merged(base, theirs, ours)).as("seed " + seed).isEqualTo(Scenes.text(merged));
            Map<String, Value.Struct> expected = new HashMap<>();
            ours.entries().keySet().stream()
                    .filter(left)
                    .forEach(id -> expected.put(id, ours.entries().get(id)));
            theirs.entries().keySet().stream()
                    .filter(left.negate())
                    .forEach(id -> expected.put(id, theirs.entries().get(id)));
            assertThat(merged.entries()).as("seed " + seed).isEqualTo(expected);
        }
    }

    @Test
    void anyMergeIsCanonicalAndValidOnceOursIsPicked() {
        Set<String> kinds = new HashSet<>();
        for (int seed = 0; seed < 2 * SEEDS; seed++) {
            Random random = new Random(seed);
            // Among every sort of edit, the rarer conflicts hardly ever arise.
            List<Integer> sorts = List.of(EVERY_EDIT, EVERY_EDIT, DELETES_AND_REFERENCES, REORDERS)
                    .get(seed % 4);
            SceneTree base = edited(base(random), random, "c", 12, any -> true, List.of(0));
            SceneTree ours = edited(base, random, "o", 10, any -> true, sorts);
            SceneTree theirs = edited(base, random, "t", 10, any -> true, sorts);
            SceneTree merged = SceneMerger.of(base, ours, theirs).tree();
            String text = Scenes.text(merged);
            merged.conflicts().forEach(conflict -> kinds.add(conflict.kind()));
            assertThat(text).as("seed " + seed).isEqualTo(Scenes.saved(merged));
            assertThat(ArchiveFiles.validate(SceneTreeWriter.scene(merged), "m", null))
                    .hasSameSizeAs(merged.conflicts());
            for (SceneTree side : List.of(ours, theirs)) {
                side.entries()
                        .forEach((id, entry) -> assertThat(
                                        entry.equals(base.entries().get(id))
                                                || merged.entries().containsKey(id))
                                .as("the changed entity %s is kept", id)
                                .isTrue());
            }
            if (merged.conflicts().isEmpty()) {
                assertThat(merged(base, theirs, ours)).as("seed " + seed).isEqualTo(text);
            }
            SceneTree picked = Scenes.pickAll(merged, MergeSide.OURS);
            assertThat(ArchiveFiles.validate(SceneTreeWriter.scene(picked), "p", null))
                    .as("seed " + seed)
                    .isEmpty();
            World world = Scenes.open(SceneTreeWriter.scene(merged));
            List<Edit> undo = OpenSceneConflicts.pick(world, null, merged.conflicts(), MergeSide.OURS);
            assertThat(SceneTreeReader.read(Scenes.save(world).getBytes(StandardCharsets.UTF_8), "w")
                            .entries())
                    .as("seed " + seed)
                    .containsExactlyEntriesOf(picked.entries());
            PatchApplier.apply(WorldInternals.inside(world), undo);
            assertThat(Scenes.save(world)).as("seed " + seed).isEqualTo(text);
        }
        assertThat(kinds).contains("value", "delete", "reference", "order");
    }

    /** With no base every difference is a conflict, so the picks decide everything. */
    @Test
    void pickingEverySideOursGivesOurs() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            SceneTree base = base(random);
            SceneTree ours = edited(base, random, "o", 6, any -> true);
            SceneTree merged = SceneMerger.of(null, ours, edited(base, random, "t", 6, any -> true))
                    .tree();
            assertThat(SceneComparison.between(ours, Scenes.pickAll(merged, MergeSide.OURS)))
                    .as("seed " + seed)
                    .isEmpty();
        }
    }
}
