package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.comments.JsonComment;
import dev.espalier.ecs.internal.archive.model.ReferenceRewriter;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.feature.relations.RelationPairs;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Resolves the merge conflicts that a scene lists. */
public final class ConflictResolver {
    private final Map<String, Value.Struct> entries;
    private final Set<String> deleted = new HashSet<>();
    private final List<List<String>> orders = new ArrayList<>();
    private Value.Struct head;

    private ConflictResolver(SceneTree tree) {
        entries = new LinkedHashMap<>(tree.entries());
        head = tree.head();
    }

    /**
     * Returns the scene without these conflicts, and without the conflicts of any entities that this deletes.
     *
     * @param side null leaves the scene as it is now
     * @throws EcsException if that side no longer fits the scene
     */
    public static SceneTree pick(SceneTree tree, Collection<MergeConflict> chosen, @Nullable MergeSide side) {
        ConflictResolver work = new ConflictResolver(tree);
        for (MergeConflict conflict : chosen) {
            try {
                if (side != null) {
                    work.apply(conflict, side);
                }
            } catch (ValueException e) {
                String subject = conflict.entity() == null ? "" : tree.path(conflict.entity()) + ": ";
                throw new EcsException(
                        EcsException.Reason.BAD_VALUE,
                        subject + conflict.what() + ", and that side no longer fits (" + e.getMessage()
                                + "); edit the scene by hand, and mark the conflict as settled");
            }
        }
        work.delete();
        work.requireTree();
        Set<MergeConflict> settled = new HashSet<>(chosen);
        SceneTree picked = new SceneTree(work.head, work.ordered())
                .withConflicts(tree.conflicts().stream()
                        .filter(it -> !settled.contains(it) && !work.deleted.contains(it.entity()))
                        .toList());
        MergeSchema dictionary = new MergeSchema(MergeSchema.declaredBy(picked.head()), List.of());
        return dictionary.declaring(dictionary.read(picked));
    }

    private void apply(MergeConflict conflict, MergeSide side) {
        Value value = conflict.side(side);
        switch (conflict.kind()) {
            case MergeConflict.VALUE, MergeConflict.DEPENDENCY -> change(conflict, old -> value);
            case MergeConflict.CELLS ->
                change(conflict, old -> {
                    Cells cells = Cells.fromValue(Objects.requireNonNullElse(old, SceneTree.NOTHING));
                    CellRuns.read(Objects.requireNonNullElse(value, SceneTree.NOTHING), cells::set);
                    return cells.toValue();
                });
            case MergeConflict.ORDER -> orders.add(texts(value));
            case MergeConflict.CYCLE ->
                Objects.requireNonNullElse(value, SceneTree.NOTHING)
                        .asStruct()
                        .fields()
                        .forEach((id, parent) -> SceneTree.setParent(entries, id, parent));
            case MergeConflict.DELETE, MergeConflict.REFERENCE, MergeConflict.PRESENCE -> {
                if (conflict.path().isRoot() == (value == null)) {
                    deleted.addAll(texts(conflict.stored().get(MergeConflict.ENTITIES)));
                    if (value != null) {
                        removePart(conflict);
                    }
                }
            }
            case MergeConflict.UNPACK -> {
                if (value != null && entries.containsKey(conflict.entity())) {
                    Value.Struct now = Objects.requireNonNull(entries.get(conflict.entity()));
                    Value.Struct instance = SceneTree.with(
                            OverrideFolding.fold(value.asStruct()),
                            SceneTree.PARENT,
                            now.fields().get(SceneTree.PARENT));
                    entries.put(conflict.entity(), JsonComment.into(instance, JsonComment.in(now)));
                    texts(conflict.stored().get(MergeConflict.ENTITIES)).forEach(entries::remove);
                }
            }
            default -> throw new ValueException(FieldPath.root(), "this release does not know its kind");
        }
    }

    /** Also removes the overrides of the part's descendants. */
    private void removePart(MergeConflict conflict) {
        String id = String.valueOf(conflict.entity());
        for (String below : texts(conflict.stored().get(MergeConflict.ENTITIES))) {
            FieldPath part = FieldPath.root()
                    .key(OverrideFolding.KEY)
                    .key(below.substring(Math.min(below.length(), id.length() + 1)));
            entries.computeIfPresent(
                    id,
                    (same, entry) -> Value.ofNull().equals(ValueTrees.at(entry, part))
                            ? entry
                            : SceneTree.with(entry, part, null));
        }
        deleted.add(id + "/"
                + ((FieldPath.Key) conflict.path()
                                .steps()
                                .get(conflict.path().steps().size() - 1))
                        .name());
        change(conflict, old -> Value.ofNull());
    }

    private static List<String> texts(@Nullable Value list) {
        return SceneTree.items(list).stream().map(Value::asText).toList();
    }

    private interface Rewrite {
        @Nullable
        Value of(@Nullable Value old);
    }

    /** An entity that has been deleted since has nothing left to settle. */
    private void change(MergeConflict conflict, Rewrite rewrite) {
        String id = conflict.entity();
        if (conflict.path().isRoot() || conflict.path().toString().equals(SceneTree.ID)) {
            throw new ValueException(FieldPath.root(), "it has no path to write");
        }
        UnaryOperator<Value.Struct> changed =
                holder -> SceneTree.with(holder, conflict.path(), rewrite.of(ValueTrees.at(holder, conflict.path())));
        if (id == null) {
            head = changed.apply(head);
        } else {
            entries.computeIfPresent(id, (same, entry) -> changed.apply(entry));
        }
    }

    /** What was moved under a deleted entity takes its place, and references to one are cleared. */
    private void delete() {
        if (deleted.isEmpty()) {
            return;
        }
        Map<String, Value.Struct> before = new HashMap<>(entries);
        Predicate<String> isDeleted =
                id -> deleted.contains(id) || deleted.contains(SceneTree.holder(before.keySet(), id));
        entries.keySet().removeAll(deleted);
        Schema schema = MergeSchema.declaredBy(head);
        if (schema.find(SharedObjects.NAME) != null) {
            Map<String, Value.Struct> gone = new HashMap<>(before);
            gone.keySet().retainAll(deleted);
            head = SharedObjectConflictCheck.rescue(head, entries, gone, schema);
        }
        head = emptied(head, schema, isDeleted);
        entries.replaceAll((id, entry) -> {
            String parent = SceneTree.text(entry, SceneTree.PARENT);
            for (int steps = 0; parent != null && isDeleted.test(parent) && steps < before.size(); steps++) {
                String holder = SceneTree.holder(before.keySet(), parent);
                parent = holder.equals(parent)
                        ? SceneTree.text(before.getOrDefault(holder, SceneTree.NOTHING), SceneTree.PARENT)
                        : holder;
            }
            Value.Struct moved = Objects.equals(parent, SceneTree.text(entry, SceneTree.PARENT))
                    ? entry
                    : SceneTree.with(entry, SceneTree.PARENT, parent == null ? null : Value.of(parent));
            return emptied(moved, schema, isDeleted);
        });
    }

    /** An entry or a head with no references to deleted entities. */
    static Value.Struct emptied(Value.Struct holder, Schema schema, Predicate<String> isDeleted) {
        Value.Struct emptied = holder;
        for (String key : List.of(SceneTree.GLOBALS, SceneTree.COMPONENTS, OverrideFolding.KEY)) {
            emptied = emptied(emptied, key, schema, isDeleted);
        }
        return emptied;
    }

    private static Value.Struct emptied(Value.Struct holder, String key, Schema schema, Predicate<String> isDeleted) {
        Set<String> targets = new HashSet<>();
        ValueTrees.eachTarget(holder.get(key), targets::add);
        if (targets.stream().noneMatch(isDeleted)) {
            return holder;
        }
        ReferenceRewriter rewriter = new ReferenceRewriter(schema) {
            @Override
            protected Value reference(String target) {
                return isDeleted.test(target) ? Value.ofNull() : new Value.Ref(target);
            }
        };
        boolean parts = key.equals(OverrideFolding.KEY);
        Value.Struct.Builder out = Value.struct();
        SceneTree.part(holder, key).fields().forEach((name, value) -> {
            Value changed = rewriter.component(parts ? TypeDef.untyped("") : MergeSchema.typeIn(schema, name), value);
            if (changed instanceof Value.Struct struct && (parts || name.equals(RelationPairs.NAME))) {
                String list = parts ? OverrideFolding.CHILDREN : "pairs";
                struct = SceneTree.withFilled(
                        struct,
                        list,
                        Value.items(SceneTree.items(struct.get(list)).stream()
                                .filter(ConflictResolver::isWhole)
                                .toList()));
                struct = parts && struct.get(SceneTree.PARENT).isNull()
                        ? SceneTree.with(struct, SceneTree.PARENT, null)
                        : struct;
                SceneTree.putUnlessAbsent(out, name, struct.fields().isEmpty() ? null : struct);
            } else {
                out.put(name, changed);
            }
        });
        return SceneTree.withFilled(holder, key, out.build());
    }

    /** Whether a child is still there, or a pair still has both ends. */
    private static boolean isWhole(Value item) {
        return item instanceof Value.Struct pair
                ? !pair.get("relation").isNull() && !pair.get("target").isNull()
                : !item.isNull();
    }

    private void requireTree() {
        Map<String, Value.Struct> reached = SceneContents.preorder(entries, new SceneTree(head, entries).children());
        entries.forEach((id, entry) -> {
            if (!reached.containsKey(id)) {
                String name = Objects.requireNonNullElse(SceneTree.text(entry, SceneTree.NAME), id);
                throw new EcsException(
                        EcsException.Reason.CYCLE,
                        "that side would put " + name + " in a cycle, or under an entity that is gone; move it by hand,"
                                + " and mark the conflict as settled");
            }
        });
    }

    /** The listed siblings swap among the places that they hold. */
    private Map<String, Value.Struct> ordered() {
        Map<@Nullable String, List<String>> children = new SceneTree(head, entries).children();
        for (List<String> order : orders) {
            Map<@Nullable String, Set<String>> byParent = new HashMap<>();
            order.stream()
                    .filter(entries::containsKey)
                    .forEach(id -> byParent.computeIfAbsent(
                                    SceneTree.above(entries, entries.getOrDefault(id, SceneTree.NOTHING)),
                                    first -> new LinkedHashSet<>())
                            .add(id));
            byParent.forEach((parent, listed) -> {
                Iterator<String> next = listed.iterator();
                Objects.requireNonNull(children.get(parent)).replaceAll(id -> listed.contains(id) ? next.next() : id);
            });
        }
        return SceneContents.preorder(entries, children);
    }
}
