package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.core.hierarchy.ParentLinks;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the conflicts that span entries, and keeps the merged entries a valid tree. What one side deleted and the other
 * still needs is kept, and moves that together form a cycle are reverted to ours.
 */
final class HierarchyConflictCheck {
    /** A subtree that is kept although one side deleted it. */
    private record Kept(
            String kind, MergeSide keptBy, @Nullable String from) {}

    private final @Nullable SceneTree base;
    private final SceneTree ours;
    private final SceneTree theirs;
    private final Map<String, Value.Struct> entries;
    private final List<MergeConflict> conflicts;

    /** By each entry that one side deleted, the side that has it. */
    private final Map<String, MergeSide> gone = new HashMap<>();

    private final List<String> edited = new ArrayList<>();
    private final Set<String> restored = new HashSet<>();
    private final Map<String, Kept> kept = new LinkedHashMap<>();
    private final Map<MergeSide, Map<@Nullable String, List<String>>> children = new HashMap<>();
    private final Map<@Nullable String, List<MergeConflict>> byEntity = new HashMap<>();
    private final Deque<String> unchecked = new ArrayDeque<>();

    HierarchyConflictCheck(
            @Nullable SceneTree base,
            SceneTree ours,
            SceneTree theirs,
            Map<String, Value.Struct> entries,
            List<MergeConflict> conflicts) {
        this.base = base;
        this.ours = ours;
        this.theirs = theirs;
        this.entries = entries;
        this.conflicts = conflicts;
    }

    private SceneTree tree(MergeSide side) {
        return side == MergeSide.OURS ? ours : theirs;
    }

    /** Records an entry that the other side lacks. */
    void onlyIn(MergeSide side, String id, Value.Struct entry) {
        Value old = base == null ? ValueMerger.UNKNOWN : base.entries().get(id);
        if (old == null) {
            blended(id, entry);
        } else {
            gone.put(id, side);
            if (!(old instanceof Value.Struct was) || CommentMerger.isEdited(was, entry)) {
                edited.add(id);
            }
        }
    }

    /** Records an entry on which the sides differ, as it was merged. */
    void blended(String id, Value.Struct entry) {
        entries.put(id, entry);
        unchecked.add(id);
    }

    /**
     * Returns the ids of the entities that were kept. {@code keptParts} are inherited ones whose removal is undecided.
     */
    Set<String> run(Value.Struct head, Set<String> keptParts) {
        conflicts.forEach(conflict -> byEntity.computeIfAbsent(conflict.entity(), first -> new ArrayList<>())
                .add(conflict));
        List<String> changed = new ArrayList<>(unchecked);
        edited.forEach(id -> keep(id, base == null ? MergeConflict.PRESENCE : MergeConflict.DELETE, null));
        for (String id : keptParts.isEmpty() ? List.<String>of() : List.copyOf(gone.keySet())) {
            MergeSide keptBy = gone.get(id);
            if (keptBy != null
                    && keptParts.contains(SceneTree.text(MergeDraft.holder(tree(keptBy), id), SceneTree.PARENT))) {
                keep(id, MergeConflict.DELETE, null);
            }
        }
        checkReferences(null, head);
        do {
            while (!unchecked.isEmpty()) {
                String id = unchecked.remove();
                checkReferences(id, Objects.requireNonNull(entries.get(id)));
            }
        } while (breakCycles(changed));
        if (!kept.isEmpty()) {
            Map<@Nullable String, List<String>> below = new SceneTree(head, entries).children();
            kept.forEach((top, why) -> conflicts.add(deletion(top, why, below)));
        }
        return restored;
    }

    /** Keeps everything that was deleted along with an entry, since neither side wants a partial subtree. */
    private void keep(String id, String kind, @Nullable String from) {
        MergeSide keptBy = gone.get(id);
        if (keptBy == null) {
            return;
        }
        Map<String, Value.Struct> its = tree(keptBy).entries();
        String top = id;
        for (String at = id; at != null && gone.containsKey(at); ) {
            top = at;
            at = SceneTree.above(its, Objects.requireNonNull(its.get(at)));
        }
        kept.put(top, new Kept(kind, keptBy, from));
        Map<@Nullable String, List<String>> below =
                children.computeIfAbsent(keptBy, side -> tree(side).children());
        Deque<String> waiting = new ArrayDeque<>(List.of(top));
        while (!waiting.isEmpty()) {
            String next = waiting.remove();
            if (gone.remove(next) != null) {
                entries.put(next, its.get(next));
                restored.add(next);
                unchecked.add(next);
                waiting.addAll(below.getOrDefault(next, List.of()));
            }
        }
    }

    /** {@code id} is null for the file's head. A reference that dangles on the deleting side too is not a conflict. */
    private void checkReferences(@Nullable String id, Value.Struct holder) {
        Set<String> targets = targets(holder);
        for (MergeConflict conflict : byEntity.getOrDefault(id, List.of())) {
            Value other = conflict.side(MergeSide.THEIRS);
            if (other instanceof Value.Text parent && conflict.path().toString().equals(SceneTree.PARENT)) {
                targets.add(parent.value());
            } else if (other != null) {
                ValueTrees.eachTarget(other, targets::add);
            }
        }
        Map<MergeSide, Set<String>> known = new HashMap<>();
        Function<MergeSide, Set<String>> knownTo = side -> known.computeIfAbsent(
                side,
                it -> targets(id == null ? tree(it).head() : tree(it).entries().getOrDefault(id, SceneTree.NOTHING)));
        for (String target : targets) {
            String deleted = entries.containsKey(target) ? target : SceneTree.holder(gone.keySet(), target);
            MergeSide keptBy = gone.get(deleted);
            if (keptBy != null && !knownTo.apply(keptBy.other()).contains(target)) {
                boolean child = target.equals(SceneTree.text(holder, SceneTree.PARENT));
                keep(deleted, child ? MergeConflict.DELETE : MergeConflict.REFERENCE, id);
            }
        }
    }

    private static Set<String> targets(Value.Struct holder) {
        Set<String> targets = new LinkedHashSet<>();
        if (holder.has(SceneTree.ID) && holder.get(SceneTree.PARENT) instanceof Value.Text parent) {
            targets.add(parent.value());
        }
        Stream.of(SceneTree.COMPONENTS, SceneTree.GLOBALS)
                .forEach(key -> ValueTrees.eachTarget(holder.get(key), targets::add));
        SceneTree.part(holder, OverrideFolding.KEY).fields().values().forEach(part -> {
            // An order may name a child that is gone.
            ValueTrees.eachTarget(
                    part instanceof Value.Struct its ? its.without(OverrideFolding.CHILDREN) : part, targets::add);
        });
        return targets;
    }

    /** Every cycle has a changed entry in it, and one that theirs moved. Returns whether any was found. */
    private boolean breakCycles(List<String> changed) {
        boolean found = false;
        for (List<String> cycle : ParentLinks.cycles(changed, this::above)) {
            found |= takeBack(cycle);
        }
        return found;
    }

    private @Nullable String above(String id) {
        return SceneTree.above(entries, entries.getOrDefault(id, SceneTree.NOTHING));
    }

    private boolean takeBack(List<String> cycle) {
        Value.Struct.Builder mine = Value.struct();
        Value.Struct.Builder yours = Value.struct();
        String moved = null;
        for (String id : cycle) {
            Value.Struct entry = Objects.requireNonNull(entries.get(id));
            Value one = ours.entries().getOrDefault(id, entry).get(SceneTree.PARENT);
            Value other = theirs.entries().getOrDefault(id, entry).get(SceneTree.PARENT);
            if (!one.equals(other)) {
                mine.put(id, one);
                yours.put(id, other);
            }
            if (!one.equals(entry.get(SceneTree.PARENT))) {
                entries.put(id, SceneTree.with(entry, SceneTree.PARENT, one.isNull() ? null : one));
                unchecked.add(id);
                moved = id;
            }
        }
        if (moved != null) {
            conflicts.add(
                    MergeConflict.of(MergeConflict.CYCLE, moved, FieldPath.root(), null, mine.build(), yours.build()));
        }
        return moved != null;
    }

    /**
     * Its {@code entities} are deleted if the deletion is picked. They are the descendants that the deleting side
     * lacks.
     */
    private MergeConflict deletion(String top, Kept why, Map<@Nullable String, List<String>> below) {
        Set<String> survivors = tree(why.keptBy().other()).entries().keySet();
        List<String> doomed = new ArrayList<>(List.of(top));
        for (int next = 0; next < doomed.size(); next++) {
            below.getOrDefault(doomed.get(next), List.of()).stream()
                    .filter(id -> !survivors.contains(id))
                    .forEach(doomed::add);
        }
        Value entry = SceneTree.asWritten(Objects.requireNonNull(entries.get(top)));
        Value.Struct old = base == null ? null : base.entries().get(top);
        boolean mine = why.keptBy() == MergeSide.OURS;
        Value.Struct stored = MergeConflict.of(
                        why.kind(),
                        top,
                        FieldPath.root(),
                        old == null || ContestedBase.holdsUnknown(old) ? null : SceneTree.asWritten(old),
                        mine ? entry : null,
                        mine ? null : entry)
                .stored()
                .with(
                        MergeConflict.ENTITIES,
                        Value.items(doomed.stream().map(Value::of).toList()));
        return new MergeConflict(SceneTree.with(stored, "from", why.from() == null ? null : Value.of(why.from())));
    }
}
