package dev.espalier.editor.scene.merge;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A merge in progress. Its entries have been merged one by one, and the checks that span entries and files amend it.
 */
final class MergeDraft {

    final SceneTree base;
    final Map<String, Value.Struct> entries;
    final List<MergeConflict> conflicts;
    Value.Struct head;

    private final SceneTree ours;
    private final SceneTree theirs;
    private final List<SideEdit> edits = new ArrayList<>();
    private final Map<@Nullable String, List<MergeConflict>> byEntity = new HashMap<>();
    private final Set<MergeConflict> withdrawn = new HashSet<>();

    MergeDraft(SceneTree base, SceneTree ours, SceneTree theirs, SceneTree merged, List<MergeConflict> conflicts) {
        this.base = base;
        this.ours = ours;
        this.theirs = theirs;
        this.head = merged.head();
        this.entries = merged.entries();
        this.conflicts = conflicts;
        conflicts.forEach(conflict -> conflictsOf(conflict.entity()).add(conflict));
        for (MergeSide side : MergeSide.values()) {
            findEdits(side, null);
            tree(side).entries().keySet().forEach(id -> findEdits(side, id));
        }
    }

    private void findEdits(MergeSide side, @Nullable String id) {
        Value.Struct own = holder(tree(side), id);
        if (!own.equals(holder(base, id))) {
            Map<List<String>, Value> old = SideEdit.placesIn(holder(base, id), id == null);
            Map<List<String>, Value> other = SideEdit.placesIn(holder(tree(side.other()), id), id == null);
            SideEdit.placesIn(own, id == null).forEach((keys, value) -> {
                if (!value.equals(old.get(keys)) && !value.equals(other.get(keys))) {
                    edits.add(new SideEdit(side, id, keys, value));
                }
            });
        }
    }

    /** What one side wrote that neither the base nor the other side has. */
    List<SideEdit> edits() {
        return edits;
    }

    SceneTree tree(MergeSide side) {
        return side == MergeSide.OURS ? ours : theirs;
    }

    /** An entry, or for a null id the head; empty if the tree lacks it. */
    static Value.Struct holder(SceneTree tree, @Nullable String id) {
        return id == null ? tree.head() : tree.entries().getOrDefault(id, SceneTree.NOTHING);
    }

    Value.Struct merged(@Nullable String id) {
        return id == null ? head : entries.getOrDefault(id, SceneTree.NOTHING);
    }

    void set(@Nullable String id, FieldPath path, @Nullable Value value) {
        if (id == null) {
            head = SceneTree.with(head, path, value);
        } else {
            entries.computeIfPresent(id, (same, entry) -> SceneTree.with(entry, path, value));
        }
    }

    private List<MergeConflict> conflictsOf(@Nullable String id) {
        return byEntity.computeIfAbsent(id, first -> new ArrayList<>());
    }

    void add(MergeConflict conflict) {
        conflicts.add(conflict);
        conflictsOf(conflict.entity()).add(conflict);
    }

    /** Withdraws the conflicts at or below a place, for one that covers them. */
    void withdraw(String id, FieldPath path) {
        conflictsOf(id).removeIf(conflict -> SceneTree.startsWith(conflict.path(), path) && withdrawn.add(conflict));
    }

    /** Removes the withdrawn conflicts from the list. */
    void flush() {
        conflicts.removeAll(withdrawn);
        withdrawn.clear();
    }

    /** Whether a conflict is listed at, above or below a place. */
    boolean isListed(@Nullable String id, FieldPath path) {
        return conflictsOf(id).stream()
                .map(MergeConflict::path)
                .anyMatch(at -> !at.isRoot() && (SceneTree.startsWith(at, path) || SceneTree.startsWith(path, at)));
    }

    /** As {@link #reject(SideEdit, FieldPath, Value, String)} for all of an edit, against what the other side has. */
    void reject(SideEdit edit, String reason) {
        reject(edit, edit.path(), ValueTrees.at(holder(tree(edit.side().other()), edit.entity()), edit.path()), reason);
    }

    /**
     * Lists an edit that the other side's change leaves without effect.
     *
     * @param instead the value at the path if the other side is picked
     * @param reason what the other side did, in words that follow its name
     */
    void reject(SideEdit edit, FieldPath path, @Nullable Value instead, String reason) {
        String id = edit.entity();
        Value kept = ValueTrees.at(merged(id), path);
        if (kept != null && !kept.equals(instead) && !isListed(id, path)) {
            boolean mine = edit.side() == MergeSide.OURS;
            add(MergeConflict.of(
                            MergeConflict.DEPENDENCY,
                            id,
                            path,
                            ValueTrees.at(holder(base, id), path),
                            mine ? kept : instead,
                            mine ? instead : kept)
                    .with("reason", Value.of(edit.side().other().key() + " " + reason)));
            set(id, path, mine ? kept : instead);
        }
    }
}
