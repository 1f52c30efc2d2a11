package dev.espalier.editor.scene.merge;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A base in which the places of settled conflicts have no value. Git makes such a base when two branches have pulled
 * from each other, and it holds one side's value only because a file must hold some.
 */
final class ContestedBase {

    /** In a layer, the key of the cells that have no base. */
    static final String CELLS = "\0contested";

    private final List<MergeConflict> settled;

    /** A conflict that one side still lists is not settled, and the other side's choice counts as an ordinary edit. */
    ContestedBase(SceneTree base, SceneTree ours, SceneTree theirs) {
        settled = new ArrayList<>(base.conflicts());
        settled.removeAll(new HashSet<>(ours.conflicts()));
        settled.removeAll(new HashSet<>(theirs.conflicts()));
    }

    /** The base with {@link ValueMerger#UNKNOWN} at those places. */
    SceneTree mark(SceneTree base) {
        if (settled.isEmpty()) {
            return base;
        }
        Map<String, Value.Struct> entries = new LinkedHashMap<>(base.entries());
        Value.Struct head = base.head();
        for (MergeConflict conflict : settled) {
            try {
                if (conflict.entity() == null && !conflict.path().isRoot()) {
                    head = mark(head, conflict);
                } else {
                    markEntries(entries, conflict);
                }
            } catch (ValueException noSuchPlace) {
                // The conflict was written by hand, or is older than the value that is there now.
            }
        }
        return new SceneTree(head, entries);
    }

    private static void markEntries(Map<String, Value.Struct> entries, MergeConflict conflict) {
        if (!conflict.path().isRoot()) {
            entries.computeIfPresent(conflict.entity(), (id, entry) -> mark(entry, conflict));
        }
        for (String id :
                SceneTree.part(conflict.stored(), MergeSide.OURS.key()).fields().keySet()) {
            if (conflict.kind().equals(MergeConflict.CYCLE)) {
                SceneTree.setParent(entries, id, ValueMerger.UNKNOWN);
            }
        }
        // An entry with one more key differs from any side's, so deleting it on one side alone is a conflict.
        for (Value id : SceneTree.items(conflict.stored().get(MergeConflict.ENTITIES))) {
            entries.computeIfPresent(id.asText(), (same, entry) -> entry.with(CELLS, ValueMerger.UNKNOWN));
        }
        if (conflict.kind().equals(MergeConflict.UNPACK)) {
            entries.computeIfPresent(
                    conflict.entity(), (id, entry) -> entry.with(SceneTree.PREFAB, ValueMerger.UNKNOWN));
        }
    }

    private static Value.Struct mark(Value.Struct holder, MergeConflict conflict) {
        FieldPath path = conflict.path();
        if (!conflict.kind().equals(MergeConflict.CELLS)) {
            return SceneTree.with(holder, path, ValueMerger.UNKNOWN);
        }
        FieldPath contested = path.prefix(path.steps().size() - 1).key(CELLS);
        List<Value> runs = new ArrayList<>(SceneTree.items(ValueTrees.at(holder, contested)));
        runs.add(SceneTree.part(conflict.stored(), MergeSide.OURS.key()));
        return SceneTree.with(holder, contested, Value.items(runs));
    }

    /** The base's children by parent, without those whose order was contested. */
    Map<@Nullable String, List<String>> children(SceneTree base) {
        Set<Value> unordered = new HashSet<>();
        settled.stream()
                .filter(conflict -> conflict.kind().equals(MergeConflict.ORDER))
                .forEach(conflict -> unordered.addAll(SceneTree.items(conflict.side(MergeSide.OURS))));
        Map<@Nullable String, List<String>> children = base.children();
        if (!unordered.isEmpty()) {
            children.values().forEach(ids -> ids.removeIf(id -> unordered.contains(Value.of(id))));
        }
        return children;
    }

    static boolean holdsUnknown(Value value) {
        return value instanceof Value.Struct struct
                ? struct.has(CELLS) || struct.fields().values().stream().anyMatch(ContestedBase::holdsUnknown)
                : ValueMerger.UNKNOWN.equals(value);
    }
}
