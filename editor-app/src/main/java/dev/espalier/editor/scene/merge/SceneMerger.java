package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.archive.model.UnresolvedConflicts;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.reflect.internal.values.kinds.MapOrder;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A three-way merge of scenes. Where the sides conflict the result is still a valid scene, which lists the conflicts.
 */
public final class SceneMerger {
    /**
     * The result of a merge.
     *
     * @param notes changes that the merge made by itself, without a conflict
     */
    public record Result(SceneTree tree, List<String> notes) {}

    private final LinkedFiles files;
    private final ContestedBase contested;
    private final Schema types;
    private final MergeSchema mergeSchema;
    private final SceneTree unmarked;
    private final @Nullable SceneTree base;
    private final SceneTree ours;
    private final SceneTree theirs;
    private final Map<String, Value.Struct> entries = new LinkedHashMap<>();
    private final List<MergeConflict> conflicts = new ArrayList<>();
    private final Map<@Nullable String, List<String>> notes = new LinkedHashMap<>();

    private SceneMerger(@Nullable SceneTree given, SceneTree ours, SceneTree theirs, LinkedFiles files) {
        this.files = files;
        SceneTree old = Objects.requireNonNullElse(given, SceneTree.EMPTY);
        contested = new ContestedBase(old, ours, theirs);
        Schema merged = types(contested.mark(old), ours, theirs);
        RenameConflicts renames = new RenameConflicts(
                merged,
                InferredRenames.declaredIn(InferredRenames.declaredIn(merged, old, ours), old, theirs),
                ours,
                theirs);
        conflicts.addAll(renames.conflicts);
        types = renames.written();
        mergeSchema = new MergeSchema(renames.read(), List.of(ours, theirs, old));
        SceneTree read = mergeSchema.read(old);
        this.unmarked = read;
        this.base = given == null ? null : contested.mark(read);
        this.ours = mergeSchema.read(ours, old, read);
        this.theirs = mergeSchema.read(theirs, old, read);
    }

    /** With no base, every difference between the sides is a conflict. */
    public static Result of(@Nullable SceneTree base, SceneTree ours, SceneTree theirs) {
        return of(base, ours, theirs, LinkedFiles.of(PrefabFinder.Files.NONE));
    }

    /** Also checks each side's edits against the prefabs and assets around the scene. */
    public static Result of(@Nullable SceneTree base, SceneTree ours, SceneTree theirs, LinkedFiles files) {
        if (base == null) {
            return new SceneMerger(null, ours, theirs, files).run();
        }
        AutoTilesBase aligned = new AutoTilesBase(base, ours, theirs, files);
        return new SceneMerger(aligned.base, ours, aligned.theirs, files).run();
    }

    /** A save drops a type with its last use, so one that a side dropped comes back only if it is still used. */
    private Schema types(SceneTree old, SceneTree mine, SceneTree yours) {
        Value.Struct was = SceneTree.part(old.head(), SceneTree.TYPES);
        Value.Struct one = SceneTree.part(mine.head(), SceneTree.TYPES);
        Value.Struct other = SceneTree.part(yours.head(), SceneTree.TYPES);
        for (String name : was.fields().keySet()) {
            if (!one.has(name) || !other.has(name)) {
                one = one.without(name);
                other = other.without(name);
            }
        }
        ValueMerger merge = new ValueMerger(Schema.of(List.of()), null, MergeSide.OURS);
        Value merged = merge.merge(
                FieldPath.root().key(SceneTree.TYPES),
                withoutSubtypes(was),
                withoutSubtypes(one),
                withoutSubtypes(other));
        conflicts.addAll(merge.conflicts);
        Schema ourTypes = Schema.fromValue(one);
        Schema theirTypes = Schema.fromValue(other);
        // A file lists the subtypes that it uses. Those that only one side lists are added if the merge uses them.
        return Schema.of(Schema.fromValue(Objects.requireNonNullElse(merged, SceneTree.NOTHING)).types().stream()
                .map(type -> {
                    TypeDef our = ourTypes.find(type.name());
                    TypeDef their = theirTypes.find(type.name());
                    return our == null || their == null
                            ? type
                            : type.withSubtypesOf(our.withSubtypes(our.subtypes().stream()
                                    .filter(their.subtypes()::contains)
                                    .toList()));
                })
                .toList());
    }

    static Value.Struct withoutSubtypes(Value.Struct types) {
        Value.Struct.Builder rest = Value.struct();
        types.fields()
                .forEach((name, type) ->
                        rest.put(name, type.asStruct().without("subtypes").without("classes")));
        return rest.build();
    }

    private void note(@Nullable String id, String text) {
        notes.computeIfAbsent(id, first -> new ArrayList<>()).add(text);
    }

    private Result run() {
        Value.Struct head = head();
        HierarchyConflictCheck repairs = new HierarchyConflictCheck(base, ours, theirs, entries, conflicts);
        ours.entries().forEach((id, mine) -> {
            Value.Struct yours = theirs.entries().get(id);
            if (yours == null) {
                repairs.onlyIn(MergeSide.OURS, id, mine);
            } else if (MapOrder.isEqualInOrder(mine, yours)) {
                entries.put(id, mine);
            } else {
                repairs.blended(id, entry(id, mine, yours));
            }
        });
        theirs.entries().forEach((id, yours) -> {
            if (!ours.entries().containsKey(id)) {
                repairs.onlyIn(MergeSide.THEIRS, id, yours);
            }
        });
        MergeDraft draft = new MergeDraft(unmarked, ours, theirs, new SceneTree(head, entries), conflicts);
        MovedFileCheck.run(draft, files, this::note);
        Set<String> kept = InstanceConflictCheck.run(draft, files);
        kept.addAll(repairs.run(draft.head, kept));
        restoreReferences(draft, kept);
        TypeConflictCheck.run(draft, mergeSchema.schema);
        SharedObjectConflictCheck.run(draft, mergeSchema.schema);
        SceneTree merged = new SceneTree(draft.head, SceneContents.preorder(entries, siblings()));
        carryOver();
        List<String> said = new ArrayList<>();
        notes.forEach((id, texts) ->
                texts.forEach(text -> said.add((id == null ? "globals" : merged.path(id)) + ": " + text)));
        SceneTree whole = HandTilesMerger.merge(
                withoutInferred(mergeSchema.declaring(merged.withConflicts(conflicts))),
                unmarked,
                List.of(ours, theirs));
        return new Result(MergedTiles.retile(whole, List.of(ours, theirs), null, files::openMerged, said::add), said);
    }

    /**
     * A side that deleted an entity cleared the references to it. They are restored with it, until the deletion is
     * picked.
     */
    private void restoreReferences(MergeDraft draft, Set<String> kept) {
        if (kept.isEmpty()) {
            return;
        }
        Set<String> all = new HashSet<>(entries.keySet());
        Predicate<String> isKept = target -> kept.contains(target) || kept.contains(SceneTree.holder(all, target));
        BiFunction<@Nullable String, Value.Struct, Value.Struct> restore = (id, merged) -> {
            Value.Struct restored = merged;
            for (SceneTree side : List.of(ours, theirs)) {
                Value.Struct own = MergeDraft.holder(side, id);
                Value.Struct emptied = ConflictResolver.emptied(own, mergeSchema.schema, isKept);
                if (!emptied.equals(own)) {
                    restored = new ValueMerger(mergeSchema.schema, id, MergeSide.OURS).whole(emptied, restored, own);
                }
            }
            return restored;
        };
        draft.head = restore.apply(null, draft.head);
        entries.replaceAll(restore);
    }

    /** The former names that were inferred served only to read the versions. */
    private SceneTree withoutInferred(SceneTree tree) {
        Value.Struct written = SceneTree.part(tree.head(), SceneTree.TYPES);
        return new SceneTree(
                SceneTree.withFilled(
                        tree.head(),
                        SceneTree.TYPES,
                        Schema.of(Stream.concat(Schema.fromValue(written).types().stream(), types.types().stream())
                                        .toList())
                                .toValue()),
                tree.entries());
    }

    private Value.Struct head() {
        UnaryOperator<Value.Struct> rest = head -> head.without(SceneTree.TYPES).without(UnresolvedConflicts.KEY);
        ValueMerger merge = new ValueMerger(mergeSchema.schema, null, MergeSide.OURS);
        Value.Struct head = merge.whole(
                base == null ? ValueMerger.UNKNOWN : rest.apply(base.head()),
                rest.apply(ours.head()),
                rest.apply(theirs.head()));
        conflicts.addAll(merge.conflicts);
        return head;
    }

    private Value.Struct entry(String id, Value.Struct mine, Value.Struct yours) {
        ValueMerger merge = new ValueMerger(mergeSchema.schema, id, MergeSide.OURS);
        // Two entities that were added under one id may be unrelated, so they are never merged.
        Value old = base == null ? null : base.entries().get(id);
        Value.Struct entry = merge.whole(old == null ? ValueMerger.UNKNOWN : old, mine, yours);
        if (base != null && old == null) {
            note(
                    id,
                    "both sides added the id " + id + "; to keep both entities, change it on one side and merge again");
        }
        conflicts.addAll(merge.conflicts);
        merge.notes.forEach(text -> note(id, text));
        return entry;
    }

    private Map<@Nullable String, List<String>> siblings() {
        Map<@Nullable String, List<String>> old = contested.children(unmarked);
        Map<@Nullable String, List<String>> mine = ours.children();
        Map<@Nullable String, List<String>> yours = theirs.children();
        Map<@Nullable String, List<String>> children = new SceneTree(SceneTree.NOTHING, entries).children();
        children.replaceAll((parent, members) -> {
            List<String> was = old.getOrDefault(parent, List.of());
            List<String> one = mine.getOrDefault(parent, List.of());
            List<String> other = yours.getOrDefault(parent, List.of());
            if (members.size() == 1 || (members.equals(one) && was.equals(other))) {
                return members;
            }
            Set<String> kept = new HashSet<>(members);
            List<String> order = OrderMerger.merge(was, one, other, kept::contains);
            if (!was.equals(one) && !was.equals(other)) {
                noteOrder(parent, order, OrderMerger.merge(was, other, one, kept::contains));
            }
            // An id such as a/b can be an entry on one side, and part of the instance a on the other.
            return order.size() == members.size()
                    ? order
                    : Stream.concat(order.stream(), members.stream()).distinct().toList();
        });
        return children;
    }

    /** Lists only the range in which the two outcomes differ. */
    private void noteOrder(@Nullable String parent, List<String> mine, List<String> yours) {
        int[] differing = IntStream.range(0, mine.size())
                .filter(i -> !mine.get(i).equals(yours.get(i)))
                .toArray();
        if (differing.length > 0) {
            Function<List<String>, Value> stretch =
                    order -> Value.items(order.subList(differing[0], differing[differing.length - 1] + 1).stream()
                            .map(Value::of)
                            .toList());
            conflicts.add(MergeConflict.of(
                    MergeConflict.ORDER, parent, FieldPath.root(), null, stretch.apply(mine), stretch.apply(yours)));
        }
    }

    /** A conflict that was committed stays until either side settles it. */
    private void carryOver() {
        Set<MergeConflict> old = new HashSet<>(base == null ? List.of() : base.conflicts());
        Set<MergeConflict> open = new LinkedHashSet<>(ours.conflicts());
        Set<MergeConflict> yours = new LinkedHashSet<>(theirs.conflicts());
        open.removeIf(conflict -> old.contains(conflict) && !yours.contains(conflict));
        yours.removeAll(old);
        open.addAll(yours);
        conflicts.forEach(open::remove);
        conflicts.addAll(open);
    }
}
