package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.archive.comments.JsonComment;
import dev.espalier.ecs.internal.archive.model.UnresolvedConflicts;
import dev.espalier.ecs.internal.inspect.diff.ChangeFormatter;
import dev.espalier.ecs.internal.inspect.diff.ContentsDiffer;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.internal.values.kinds.MapOrder;
import dev.espalier.reflect.internal.values.kinds.ValueDiff;
import dev.espalier.reflect.internal.values.kinds.ValueDiff.Difference;
import dev.espalier.reflect.internal.values.kinds.ValueDiff.Policy;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lists how two scenes differ, in the order of the second, with the removals last. */
public final class SceneComparison {
    private static final Set<String> OF_ITEM =
            Set.of(SceneTree.ID, SceneTree.NAME, SceneTree.PARENT, SceneTree.COMPONENTS, JsonComment.KEY);

    private static final ValueDiff JSON = ValueDiff.with(Policy.PLAIN_JSON);

    private final SceneTree before;
    private final SceneTree after;
    private final Schema schema;
    private final Set<String> changed = new HashSet<>();
    private final List<SceneDifference> found = new ArrayList<>();

    private SceneComparison(SceneTree first, SceneTree second) {
        MergeSchema dictionary = new MergeSchema(MergeSchema.declaredBy(second.head()), List.of(first));
        // Most entries are written alike in both, and those need not be read by their types.
        boolean sameTypes =
                first.head().get(SceneTree.TYPES).equals(second.head().get(SceneTree.TYPES));
        second.entries().forEach((id, entry) -> {
            if (!sameTypes || !MapOrder.isEqualInOrder(entry, first.entries().get(id))) {
                changed.add(id);
            }
        });
        before = dictionary.read(first, (id, entry) -> changed.contains(id) ? null : entry);
        after = dictionary.read(
                second,
                (id, entry) -> changed.contains(id) ? null : first.entries().get(id));
        // Cells are compared as cells only in a type that the schema has.
        schema = SceneContents.merged(
                dictionary.schema,
                Schema.of(List.of(
                        TypeDef.untyped(LayerCells.TILE_LAYER),
                        TypeDef.untyped(LayerCells.INT_GRID),
                        TypeDef.untyped(LayerCells.AUTO_TILES))));
    }

    public static List<SceneDifference> between(SceneTree before, SceneTree after) {
        return new SceneComparison(before, after).run();
    }

    private List<SceneDifference> run() {
        head();
        SceneContents one = contents(before);
        SceneContents other = contents(after);
        ChangeFormatter text = new ChangeFormatter(one, other);
        Map<String, List<EntityChange>> byId = new HashMap<>();
        for (EntityChange change : ContentsDiffer.between(one, other)) {
            byId.computeIfAbsent(change.id(), first -> new ArrayList<>()).add(change);
        }
        Consumer<String> changes = id -> byId.getOrDefault(id, List.of()).forEach(change -> add(change, text));
        changes.accept(EntityContents.GLOBALS);
        after.entries().forEach((id, now) -> {
            changes.accept(id);
            Value.Struct was = before.entries().get(id);
            if (was != null && !was.equals(now)) {
                rest(id, was, now);
            }
        });
        before.entries().keySet().stream()
                .filter(id -> !after.entries().containsKey(id))
                .forEach(changes);
        return List.copyOf(found);
    }

    /** An inherited entity that is a parent gets a placeholder, so that name paths lead through it. */
    private SceneContents contents(SceneTree tree) {
        Map<String, EntityContents> items = new LinkedHashMap<>();
        tree.entries().forEach((id, entry) -> {
            String parent = SceneTree.text(entry, SceneTree.PARENT);
            if (parent != null && !tree.entries().containsKey(parent)) {
                String instance = SceneTree.holder(tree.entries().keySet(), parent);
                String name = parent.substring(Math.min(parent.length(), instance.length() + 1));
                items.putIfAbsent(
                        parent,
                        new EntityContents(parent, null, name, instance.equals(parent) ? null : instance, Map.of()));
            }
            Map<String, Value> components = changed.contains(id)
                    ? SceneTree.part(entry, SceneTree.COMPONENTS).fields()
                    : Map.of();
            items.put(id, new EntityContents(id, null, SceneTree.text(entry, SceneTree.NAME), parent, components));
        });
        Map<String, Value> globals =
                SceneTree.part(tree.head(), SceneTree.GLOBALS).fields();
        return new SceneContents(schema, items, new EntityContents(EntityContents.GLOBALS, null, null, null, globals));
    }

    private void add(EntityChange change, ChangeFormatter text) {
        Value.Struct.Builder details = Value.struct();
        String kind = "removed";
        if (change instanceof EntityChange.OfComponent inside) {
            details.put("component", inside.component());
        }
        if (change instanceof EntityChange.Added added) {
            kind = "added";
            details.put(
                    "after",
                    SceneTree.asWritten(Objects.requireNonNull(after.entries().get(added.id()))));
        } else if (change instanceof EntityChange.Renamed renamed) {
            kind = "renamed";
            details.put("before", renamed.before()).put("after", renamed.after());
        } else if (change instanceof EntityChange.Moved moved) {
            kind = "moved";
            Value.Struct was = before.entries().getOrDefault(moved.id(), SceneTree.NOTHING);
            details.put("before", was.get(SceneTree.PARENT))
                    .put("after", moved.parent())
                    .put("follows", moved.follows());
        } else if (change instanceof EntityChange.ComponentAdded added) {
            kind = "component_added";
            details.put("after", added.value());
        } else if (change instanceof EntityChange.ComponentRemoved) {
            kind = "component_removed";
        } else if (change instanceof EntityChange.FieldChanged field) {
            kind = "field";
            sides(details.put("field", field.path().toString()), field.before(), field.after());
        } else if (change instanceof EntityChange.Painted painted) {
            kind = "painted";
            details.put("cells", painted.cells());
        }
        String id = change.id().equals(EntityContents.GLOBALS) ? null : change.id();
        SceneTree holder = after.entries().containsKey(change.id()) ? after : before;
        String subject = holder.entries().containsKey(change.id()) ? holder.path(change.id()) : text.subject(change);
        found.add(new SceneDifference(kind, id, subject, text.what(change), details.build()));
    }

    private static Value.Struct sides(Value.Struct.Builder details, @Nullable Value was, @Nullable Value now) {
        SceneTree.putUnlessAbsent(details, "before", was);
        SceneTree.putUnlessAbsent(details, "after", now);
        return details.build();
    }

    /** A type is declared only while it is used, so only one that both files declare can differ. */
    private void head() {
        Value.Struct declared = SceneTree.part(before.head(), SceneTree.TYPES);
        SceneTree.part(after.head(), SceneTree.TYPES).fields().forEach((name, now) -> {
            if (declared.has(name)) {
                JSON.between(FieldPath.root(), byName(declared.get(name)), byName(now))
                        .forEach(it -> line(
                                "type",
                                null,
                                "types",
                                name + " ",
                                it,
                                Value.struct().put("type", name)));
            }
        });
        if (!before.conflicts().equals(after.conflicts())) {
            int was = before.conflicts().size();
            int now = after.conflicts().size();
            Value.Struct counts = sides(Value.struct(), Value.of(was), Value.of(now));
            found.add(new SceneDifference("conflicts", null, "file", "conflicts " + was + " -> " + now, counts));
        }
        UnaryOperator<Value.Struct> rest = head -> {
            Value.Struct own = head.without(SceneTree.TYPES)
                    .without(SceneTree.GLOBALS)
                    .without(UnresolvedConflicts.KEY)
                    .without(JsonComment.KEY);
            for (String carried : SceneTreeWriter.CARRIED) {
                own = own.without(carried);
            }
            return own;
        };
        JSON.between(FieldPath.root(), rest.apply(before.head()), rest.apply(after.head()))
                .forEach(it -> line("key", null, "file", "", it, Value.struct()));
    }

    private static Value byName(Value type) {
        Value.Struct.Builder fields = Value.struct();
        SceneTree.items(type.asStruct().get("fields"))
                .forEach(field -> fields.put(
                        field.asStruct().get("name").asText(), field.asStruct().without("name")));
        return type.asStruct().without("subtypes").without("classes").with("fields", fields.build());
    }

    /** What an {@link EntityContents} does not hold: the prefab, the overrides and unknown keys. */
    private void rest(String id, Value.Struct was, Value.Struct now) {
        boolean instance = now.has(SceneTree.PREFAB) || was.has(SceneTree.PREFAB);
        Set<String> keys = new LinkedHashSet<>(now.fields().keySet());
        keys.addAll(was.fields().keySet());
        keys.removeAll(OF_ITEM);
        for (String key : keys) {
            for (Difference it : JSON.between(
                    FieldPath.root().key(key),
                    was.fields().get(key),
                    now.fields().get(key))) {
                if (instance && key.equals(OverrideFolding.KEY)) {
                    override(id, it.path(), it.before(), it.after());
                } else {
                    line("key", id, after.path(id), "", it, Value.struct());
                }
            }
        }
    }

    /** A group on the way down {@code overrides.PART.fields.TYPE.PATH} that one side lacks counts as an empty one. */
    private void override(String id, FieldPath path, @Nullable Value was, @Nullable Value now) {
        List<String> keys =
                path.steps().stream().map(step -> ((FieldPath.Key) step).name()).toList();
        boolean group = keys.size() <= 3 || (keys.size() == 4 && keys.get(2).equals(OverrideFolding.FIELDS));
        if (group
                && Objects.requireNonNullElse(was, SceneTree.NOTHING) instanceof Value.Struct old
                && Objects.requireNonNullElse(now, SceneTree.NOTHING) instanceof Value.Struct is) {
            JSON.between(path, old, is).forEach(it -> override(id, it.path(), it.before(), it.after()));
            return;
        }
        String place = String.join(".", keys.subList(Math.min(keys.size(), keys.size() > 3 ? 3 : 2), keys.size()));
        boolean removal = OverrideFolding.marksRemoval(path.toString());
        BiFunction<SceneTree, @Nullable Value, String> shown = (side, value) ->
                value == null ? "(inherited)" : removal && value.isNull() ? "(removed)" : shown(side, value);
        String part = keys.size() > 1 ? keys.get(1) : "";
        found.add(new SceneDifference(
                "override",
                id,
                after.path(id),
                "[" + part + "] " + (place.isEmpty() ? "" : place + " ") + shown.apply(before, was) + " -> "
                        + shown.apply(after, now),
                sides(Value.struct().put("field", path.toString()), was, now)));
    }

    private void line(
            String change,
            @Nullable String id,
            String subject,
            String prefix,
            Difference it,
            Value.Struct.Builder details) {
        String what = prefix + it.path() + " " + shown(before, it.before()) + " -> " + shown(after, it.after());
        found.add(new SceneDifference(
                change, id, subject, what, sides(details.put("field", it.path().toString()), it.before(), it.after())));
    }

    private static String shown(SceneTree side, @Nullable Value value) {
        return ChangeFormatter.brief(value, side::path);
    }
}
