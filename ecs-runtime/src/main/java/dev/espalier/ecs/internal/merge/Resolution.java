package dev.espalier.ecs.internal.merge;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.Rewriter;
import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.ecs.internal.cells.Runs;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.relation.RelationPairs;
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
import org.jspecify.annotations.Nullable;

/** Settles conflicts that a scene lists. */
public final class Resolution {
    private final Map<String, Value.Struct> entries;
    private final Set<String> deleted = new HashSet<>();
    private final List<List<String>> orders = new ArrayList<>();
    private Value.Struct head;

    private Resolution(SceneTree tree) {
        entries = new LinkedHashMap<>(tree.entries());
        head = tree.head();
    }

    /**
     * The scene with these conflicts off its list, and so with those of the entities that this deletes.
     *
     * @param side null leaves the scene as it is now
     * @throws EcsException if that side no longer fits the scene
     */
    public static SceneTree pick(SceneTree tree, Collection<Conflict> chosen, @Nullable Side side) {
        Resolution work = new Resolution(tree);
        for (Conflict conflict : chosen) {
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
        Set<Conflict> settled = new HashSet<>(chosen);
        SceneTree picked = new SceneTree(work.head, work.ordered())
                .withConflicts(tree.conflicts().stream()
                        .filter(it -> !settled.contains(it) && !work.deleted.contains(it.entity()))
                        .toList());
        Dictionary dictionary = new Dictionary(Dictionary.declaredBy(picked.head()), List.of());
        return dictionary.declaring(dictionary.read(picked));
    }

    private void apply(Conflict conflict, Side side) {
        Value value = conflict.side(side);
        switch (conflict.kind()) {
            case Conflict.VALUE -> change(conflict, old -> value);
            case Conflict.CELLS ->
                change(conflict, old -> {
                    Cells cells = Cells.fromValue(Objects.requireNonNullElse(old, SceneTree.NOTHING));
                    Runs.read(Objects.requireNonNullElse(value, SceneTree.NOTHING), cells::set);
                    return cells.toValue();
                });
            case Conflict.ORDER -> orders.add(texts(value));
            case Conflict.CYCLE ->
                Objects.requireNonNullElse(value, SceneTree.NOTHING)
                        .asStruct()
                        .fields()
                        .forEach((id, parent) -> entries.computeIfPresent(
                                id,
                                (same, entry) ->
                                        SceneTree.with(entry, SceneTree.PARENT, parent.isNull() ? null : parent)));
            case Conflict.DELETE, Conflict.REFERENCE, Conflict.PRESENCE -> {
                if (conflict.path().isRoot() && value == null) {
                    deleted.addAll(texts(conflict.stored().get("entities")));
                } else if (!conflict.path().isRoot() && value != null) {
                    change(conflict, old -> value);
                }
            }
            default -> throw new ValueException(FieldPath.root(), "this release does not know its kind");
        }
    }

    private static List<String> texts(@Nullable Value list) {
        return SceneTree.items(list).stream().map(Value::asText).toList();
    }

    private interface Rewrite {
        @Nullable
        Value of(@Nullable Value old);
    }

    /** An entity that has been deleted since has nothing left to settle. */
    private void change(Conflict conflict, Rewrite rewrite) {
        String id = conflict.entity();
        if (conflict.path().isRoot() || conflict.path().toString().equals(SceneTree.ID)) {
            throw new ValueException(FieldPath.root(), "it has no path to write");
        }
        if (id == null) {
            head = changed(head, conflict.path(), 0, rewrite);
        } else {
            entries.computeIfPresent(id, (same, entry) -> changed(entry, conflict.path(), 0, rewrite));
        }
    }

    /** Makes the objects on the way that a save leaves out when they are empty. */
    private static Value.Struct changed(Value.Struct holder, FieldPath path, int depth, Rewrite rewrite) {
        if (!(path.steps().get(depth) instanceof FieldPath.Key key)) {
            throw new ValueException(path.prefix(depth + 1), "expected a key");
        }
        Value old = holder.fields().get(key.name());
        if (depth == path.steps().size() - 1) {
            return SceneTree.with(holder, key.name(), rewrite.of(old));
        }
        Value.Struct inner = changed(old == null ? SceneTree.NOTHING : old.asStruct(), path, depth + 1, rewrite);
        return old == null && inner.fields().isEmpty() ? holder : holder.with(key.name(), inner);
    }

    /** What was moved under a deleted entity takes its place, and references to one are emptied. */
    private void delete() {
        if (deleted.isEmpty()) {
            return;
        }
        Map<String, Value.Struct> before = new HashMap<>(entries);
        Predicate<String> isDeleted = id -> deleted.contains(SceneTree.holder(before.keySet(), id));
        entries.keySet().removeAll(deleted);
        Schema schema = Dictionary.declaredBy(head);
        head = emptied(head, SceneTree.GLOBALS, schema, isDeleted);
        entries.replaceAll((id, entry) -> {
            String parent = SceneTree.text(entry, SceneTree.PARENT);
            for (int steps = 0; parent != null && isDeleted.test(parent) && steps < before.size(); steps++) {
                String holder = SceneTree.holder(before.keySet(), parent);
                parent = SceneTree.text(before.getOrDefault(holder, SceneTree.NOTHING), SceneTree.PARENT);
            }
            Value.Struct moved = Objects.equals(parent, SceneTree.text(entry, SceneTree.PARENT))
                    ? entry
                    : SceneTree.with(entry, SceneTree.PARENT, parent == null ? null : Value.of(parent));
            return emptied(emptied(moved, SceneTree.COMPONENTS, schema, isDeleted), Overrides.KEY, schema, isDeleted);
        });
    }

    private static Value.Struct emptied(Value.Struct holder, String key, Schema schema, Predicate<String> isDeleted) {
        Set<String> targets = new HashSet<>();
        Repairs.collect(holder.get(key), targets);
        if (targets.stream().noneMatch(isDeleted)) {
            return holder;
        }
        Rewriter rewriter = new Rewriter(schema) {
            @Override
            protected Value reference(String target) {
                return isDeleted.test(target) ? Value.ofNull() : new Value.Ref(target);
            }
        };
        boolean parts = key.equals(Overrides.KEY);
        Value.Struct.Builder out = Value.struct();
        SceneTree.part(holder, key).fields().forEach((name, value) -> {
            Value changed = rewriter.component(parts ? TypeDef.untyped("") : Dictionary.typeIn(schema, name), value);
            if (changed instanceof Value.Struct struct && (parts || name.equals(RelationPairs.NAME))) {
                String list = parts ? Overrides.CHILDREN : "pairs";
                struct = SceneTree.withFilled(
                        struct,
                        list,
                        Value.items(SceneTree.items(struct.get(list)).stream()
                                .filter(Resolution::isWhole)
                                .toList()));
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
        Map<String, Value.Struct> reached = Contents.preorder(entries, new SceneTree(head, entries).children());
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
        return Contents.preorder(entries, children);
    }
}
