package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.archive.comments.JsonComment;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabRootChange;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.ecs.internal.feature.prefabs.SharedOverrides;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the edits to one prefab instance that the other side's change to it, or to its prefab, leaves without effect.
 */
final class InstanceConflictCheck {

    /** An edit that overrides a part, refers to it, or puts an entity under it. */
    private record Use(SideEdit edit, String part, boolean overrides) {}

    private static final FieldPath OVERRIDES = FieldPath.root().key(OverrideFolding.KEY);

    private final MergeDraft draft;
    private final LinkedFiles files;
    private final String id;
    private final List<SideEdit> edits;
    private final List<Use> uses;

    /** The overrides that a side took away from any instance, by their keys. */
    private final Set<List<Object>> dropped;

    private InstanceConflictCheck(
            MergeDraft draft,
            LinkedFiles files,
            String id,
            List<SideEdit> edits,
            List<Use> uses,
            Set<List<Object>> dropped) {
        this.draft = draft;
        this.files = files;
        this.id = id;
        this.edits = edits;
        this.uses = uses;
        this.dropped = dropped;
    }

    /** Returns the ids of the parts that stay although a side removed them. */
    static Set<String> run(MergeDraft draft, LinkedFiles files) {
        Set<String> instances = new LinkedHashSet<>();
        Set<List<Object>> dropped = new HashSet<>();
        for (MergeSide side : MergeSide.values()) {
            draft.tree(side).entries().forEach((id, entry) -> {
                if (SceneTree.text(entry, SceneTree.PREFAB) != null && draft.entries.containsKey(id)) {
                    instances.add(id);
                    Value.Struct old = MergeDraft.holder(draft.base, id);
                    if (!old.equals(entry)) {
                        Set<List<String>> left = SideEdit.placesIn(old, false).keySet();
                        left.removeAll(SideEdit.placesIn(entry, false).keySet());
                        left.forEach(keys -> dropped.add(List.of(side, keys)));
                    }
                }
            });
        }
        Map<String, List<SideEdit>> edits = new LinkedHashMap<>();
        Map<String, List<Use>> uses = new HashMap<>();
        for (SideEdit edit : instances.isEmpty() ? List.<SideEdit>of() : draft.edits()) {
            if (instances.contains(edit.entity())) {
                edits.computeIfAbsent(edit.entity(), first -> new ArrayList<>()).add(edit);
            }
            findUses(
                    draft,
                    instances,
                    edit,
                    (id, use) ->
                            uses.computeIfAbsent(id, first -> new ArrayList<>()).add(use));
        }
        Set<String> kept = new HashSet<>();
        for (String id : instances) {
            new InstanceConflictCheck(
                            draft,
                            files,
                            id,
                            edits.getOrDefault(id, List.of()),
                            uses.getOrDefault(id, List.of()),
                            dropped)
                    .check(kept);
        }
        draft.flush();
        return kept;
    }

    private static void findUses(
            MergeDraft draft, Set<String> instances, SideEdit edit, BiConsumer<String, Use> found) {
        if (edit.part() != null && !edit.isRemoval()) {
            found.accept(edit.entity(), new Use(edit, edit.part(), true));
        }
        Set<String> targets = new LinkedHashSet<>();
        if (edit.keys().equals(List.of(SceneTree.PARENT))) {
            targets.add(edit.value().asText());
        } else if (edit.component() != null || edit.movesPart()) {
            ValueTrees.eachTarget(edit.value(), targets::add);
            Set<String> known = new HashSet<>();
            Value other = targets.isEmpty()
                    ? null
                    : ValueTrees.at(MergeDraft.holder(draft.tree(edit.side().other()), edit.entity()), edit.path());
            ValueTrees.eachTarget(Objects.requireNonNullElse(other, Value.ofNull()), known::add);
            targets.removeAll(known);
        }
        for (String target : targets) {
            String holder = SceneTree.holder(instances, target);
            if (!draft.entries.containsKey(target) && !holder.equals(target)) {
                found.accept(holder, new Use(edit, target.substring(holder.length() + 1), false));
            }
        }
    }

    private Value.Struct entry(@Nullable MergeSide side) {
        return side == null ? draft.merged(id) : MergeDraft.holder(draft.tree(side), id);
    }

    private @Nullable PrefabTemplate template(@Nullable MergeSide side) {
        return files.template(side, SceneTree.text(entry(side), SceneTree.PREFAB));
    }

    private void check(Set<String> kept) {
        if (!checkUnpacked()
                && !(uses.isEmpty() && edits.isEmpty())
                && entry(null).has(SceneTree.PREFAB)) {
            checkRoot();
            checkCycles();
            checkRemovals(kept);
            checkOverlaps();
            checkPlaces();
        }
    }

    /** Overrides mean nothing once the other side has turned the instance into plain entities. */
    private boolean checkUnpacked() {
        Value.Struct old = MergeDraft.holder(draft.base, id);
        for (MergeSide editor : MergeSide.values()) {
            Value.Struct own = entry(editor);
            Value.Struct other = entry(editor.other());
            if (old.has(SceneTree.PREFAB)
                    && other.has(SceneTree.ID)
                    && !other.has(SceneTree.PREFAB)
                    && Stream.of(OverrideFolding.KEY, OverrideFolding.REMOVED, SceneTree.PREFAB)
                            .anyMatch(key -> !own.get(key).equals(old.get(key)))) {
                draft.withdraw(id, FieldPath.root());
                draft.entries.put(
                        id,
                        JsonComment.into(
                                SceneTree.with(
                                        other,
                                        SceneTree.PARENT,
                                        entry(null).fields().get(SceneTree.PARENT)),
                                JsonComment.in(entry(null))));
                List<Value> parts = draft.entries.keySet().stream()
                        .filter(each -> each.startsWith(id + "/")
                                && !draft.tree(editor).entries().containsKey(each))
                        .map(Value::of)
                        .toList();
                Value instance = SceneTree.asWritten(own);
                draft.add(MergeConflict.of(
                                MergeConflict.UNPACK,
                                id,
                                FieldPath.root(),
                                null,
                                editor == MergeSide.OURS ? instance : null,
                                editor == MergeSide.OURS ? null : instance)
                        .with(MergeConflict.ENTITIES, Value.items(parts)));
                return true;
            }
        }
        return false;
    }

    /** The entry's own components are its root's, and so would pass to a new root that the other side saved it with. */
    private void checkRoot() {
        for (SideEdit edit : edits) {
            Value own = entry(edit.side()).get(PrefabRootChange.KEY);
            Value now = entry(null).get(PrefabRootChange.KEY);
            if (edit.part() == null && edit.component() != null && !own.isNull() && !own.equals(now)) {
                draft.reject(edit, "gave the prefab another root");
            }
        }
    }

    /** Reverts moves that together form a cycle, as is done for plain entities. */
    private void checkCycles() {
        for (SideEdit move : edits) {
            String start = move.part();
            if (start == null || !move.movesPart() || move.side() == MergeSide.OURS) {
                continue;
            }
            Value.Struct.Builder mine = Value.struct();
            Value.Struct.Builder yours = Value.struct();
            for (String part : new InstancePartTree(template(null), entry(null)).cycleThrough(start)) {
                FieldPath path = OVERRIDES.key(part).key(SceneTree.PARENT);
                Value one = ValueTrees.at(entry(MergeSide.OURS), path);
                Value other = ValueTrees.at(entry(MergeSide.THEIRS), path);
                if (!Objects.equals(one, other)) {
                    mine.put(id + "/" + part, Objects.requireNonNullElse(one, Value.ofNull()));
                    yours.put(id + "/" + part, Objects.requireNonNullElse(other, Value.ofNull()));
                    draft.set(id, path, one);
                }
            }
            if (!mine.build().fields().isEmpty()) {
                draft.add(
                        MergeConflict.of(MergeConflict.CYCLE, id, FieldPath.root(), null, mine.build(), yours.build()));
            }
        }
    }

    private void checkRemovals(Set<String> kept) {
        List<SideEdit> removals = edits.stream()
                .filter(edit -> edit.isRemoval() && edit.component() == null)
                .toList();
        if (removals.isEmpty()) {
            return;
        }
        PrefabTemplate template = template(null);
        InstancePartTree merged = new InstancePartTree(template, entry(null));
        for (SideEdit removal : removals) {
            String top = Objects.requireNonNull(removal.part());
            InstancePartTree own = new InstancePartTree(template(removal.side()), entry(removal.side()));
            Set<String> below = own.subtree(top);
            boolean movedIn =
                    merged.subtree(top).stream().anyMatch(part -> !below.contains(part) && own.node(part) != null);
            below.addAll(merged.subtree(top));
            // A part that the available prefab lacks may be one that the other side has added anywhere.
            List<Use> needs = uses.stream()
                    .filter(use -> use.edit().side() != removal.side())
                    .filter(use -> below.contains(use.part()) || (template != null && merged.node(use.part()) == null))
                    .toList();
            // An override of the part itself is a conflict of values already.
            if (movedIn
                    || needs.stream()
                            .anyMatch(use -> !use.overrides() || !use.part().equals(top))) {
                keep(removal, below, kept);
            } else {
                checkMovedOut(removal, below, merged);
            }
        }
    }

    /** A part that was removed with its ancestor is restored if the other side moved it elsewhere in the prefab. */
    private void checkMovedOut(SideEdit removal, Set<String> below, InstancePartTree merged) {
        Set<String> gone = new HashSet<>();
        SceneTree.part(entry(null), OverrideFolding.KEY)
                .fields()
                .forEach((part, its) -> gone.addAll(its.isNull() ? merged.subtree(part) : Set.of()));
        for (String part : gone.contains(removal.part()) ? below : Set.<String>of()) {
            if (merged.node(part) != null && !gone.contains(part)) {
                Value other = ValueTrees.at(entry(null), OVERRIDES.key(part));
                draft.set(id, OVERRIDES.key(part), Value.ofNull());
                draft.reject(
                        removal,
                        OVERRIDES.key(part),
                        other,
                        "moved it out of " + Value.of(removal.part()) + " in the prefab");
                gone.addAll(merged.subtree(part));
            }
        }
    }

    /**
     * Keeps the parts as the other side has them. The side that the conflict contains shows which side removes them.
     */
    private void keep(SideEdit removal, Set<String> parts, Set<String> kept) {
        List<Value> ids = new ArrayList<>();
        for (String part : parts) {
            FieldPath path = OVERRIDES.key(part);
            if (kept.add(id + "/" + part) && (part.equals(removal.part()) || !isRemovedToo(removal.side(), path))) {
                draft.withdraw(id, path);
                draft.set(id, path, ValueTrees.at(entry(removal.side().other()), path));
            }
            ids.add(Value.of(id + "/" + part));
        }
        Value mine = removal.side() == MergeSide.OURS ? Value.ofNull() : null;
        draft.add(MergeConflict.of(
                        MergeConflict.REFERENCE, id, removal.path(), null, mine, mine == null ? Value.ofNull() : null)
                .with(MergeConflict.ENTITIES, Value.items(ids)));
    }

    private boolean isRemovedToo(MergeSide side, FieldPath part) {
        return Value.ofNull().equals(ValueTrees.at(entry(side), part));
    }

    /** Where two overrides reach one field by different keys, the one that applies last hides the other. */
    private void checkOverlaps() {
        if (edits.stream().map(SideEdit::side).distinct().count() < 2) {
            return;
        }
        PrefabTemplate template = template(null);
        ComponentNormalizer types =
                new ComponentNormalizer(template == null ? PrefabTemplate.NO_TYPES : template.types());
        Map<List<String>, List<SideEdit>> byComponent = new LinkedHashMap<>();
        for (SideEdit edit : edits) {
            String part = edit.part() != null ? edit.part() : template == null ? "" : template.root();
            if (edit.component() != null) {
                byComponent
                        .computeIfAbsent(List.of(part, types.fullName(edit.component())), first -> new ArrayList<>())
                        .add(edit);
            }
        }
        byComponent.forEach((key, all) -> {
            all.sort(Comparator.comparingInt(
                    edit -> edit.isRemoval() ? -1 : edit.field().steps().size()));
            for (int later = 1; later < all.size(); later++) {
                SideEdit edit = all.get(later);
                FieldPath field = types.present(key.get(1), edit.field());
                all.subList(0, later).stream()
                        .filter(it -> it.side() != edit.side() && !it.keys().equals(edit.keys()))
                        .filter(it -> SceneTree.startsWith(field, types.present(key.get(1), it.field())))
                        .findFirst()
                        .ifPresent(it -> draft.reject(
                                edit,
                                (it.isRemoval() ? "removed " : "replaced ")
                                        + ValueTrees.place(types.shortName(key.get(1)), it.field())));
            }
        });
    }

    private void checkPlaces() {
        PrefabTemplate template = uses.isEmpty() ? null : template(null);
        if (template == null) {
            return;
        }
        InstancePartTree merged = new InstancePartTree(template, entry(null));
        Map<MergeSide, InstancePartTree> trees = new EnumMap<>(MergeSide.class);
        for (Use use : uses) {
            SideEdit edit = use.edit();
            MergeSide side = edit.side();
            PrefabTemplate own = template(side);
            InstancePartTree its = trees.computeIfAbsent(side, first -> new InstancePartTree(own, entry(side)));
            String lack = lack(use, merged, template, entry(null), own);
            boolean hadPlace = dropped.contains(List.of(side.other(), edit.keys()))
                    || (own != null && lack(use, its, own, entry(side), own) == null);
            if (lack == null || !hadPlace) {
                continue;
            }
            if (use.overrides()) {
                draft.reject(edit, lack);
            } else {
                draft.reject(edit, edit.path(), withoutPart(use), lack);
            }
        }
    }

    private @Nullable Value withoutPart(Use use) {
        SideEdit edit = use.edit();
        if (edit.component() == null) {
            return edit.movesPart() ? null : Value.of(id);
        }
        Value merged =
                Objects.requireNonNullElse(ValueTrees.at(draft.merged(edit.entity()), edit.path()), edit.value());
        return ValueTrees.mapRefs(merged, ref -> ref.target().equals(id + "/" + use.part()) ? Value.ofNull() : ref);
    }

    /** What the other side must have done, if a prefab has no place for a use; null if it has one. */
    private static @Nullable String lack(
            Use use,
            InstancePartTree tree,
            PrefabTemplate template,
            Value.Struct instance,
            @Nullable PrefabTemplate own) {
        PrefabNode node = tree.node(use.part());
        String key = use.edit().component();
        if (node == null || key == null || !use.overrides()) {
            return node == null ? "has a prefab without the part " + Value.of(use.part()) : null;
        }
        ComponentNormalizer types = new ComponentNormalizer(template.types());
        TypeDef type = types.find(key);
        FieldPath field = types.present(types.fullName(key), use.edit().field());
        if (type != null) {
            String newer = own == null ? null : TypeConflictCheck.raisedVersion(own.types(), template.types(), type);
            String fault = TypeConflictCheck.faults(
                            template.types(), type, use.edit().asComponent())
                    .values()
                    .stream()
                    .findFirst()
                    .orElse(newer);
            if (fault != null) {
                return fault + " in the prefab";
            }
        }
        boolean root = use.part().equals(template.root());
        Value whole = ValueTrees.at(
                instance,
                (root ? FieldPath.root() : OVERRIDES.key(use.part()))
                        .key(SceneTree.COMPONENTS)
                        .key(key));
        Value inherited = whole != null ? whole : node.components().get(types.fullName(key));
        boolean fits = field.isRoot()
                || (whole == null
                        && inherited != null
                        && ValueTrees.holdsShared(inherited)
                        && SharedOverrides.valuesOf(
                                                types,
                                                template.nodes().stream()
                                                        .collect(Collectors.toMap(PrefabNode::id, each -> each)))
                                        .locate(PrefabNode.inner(use.part()), types.fullName(key), field)
                                        .value()
                                != null)
                || (inherited != null
                        && ValueTrees.at(type == null ? inherited : types.canonical(type.name(), inherited), field)
                                != null);
        return fits ? null : "has a prefab without " + ValueTrees.place(key, field) + " on " + Value.of(use.part());
    }
}
