package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lists each reference that one side wrote to a shared object which the other side dropped, and keeps that object. */
final class SharedObjectConflictCheck {
    private final MergeDraft draft;
    private final String table;
    private final Set<Value> restored = new HashSet<>();

    private SharedObjectConflictCheck(MergeDraft draft, String table) {
        this.draft = draft;
        this.table = table;
    }

    static void run(MergeDraft draft, Schema schema) {
        if (schema.find(SharedObjects.NAME) != null) {
            draft.edits().forEach(new SharedObjectConflictCheck(draft, schema.nameOf(SharedObjects.TYPE))::check);
            // What a conflict offers must be there when it is picked.
            List.copyOf(draft.conflicts).forEach(conflict -> {
                for (MergeSide side : MergeSide.values()) {
                    Value offered = conflict.side(side);
                    if (offered != null && !conflict.path().isRoot()) {
                        new SharedObjectConflictCheck(draft, schema.nameOf(SharedObjects.TYPE)).restore(side, offered);
                    }
                }
            });
        }
    }

    private void check(SideEdit edit) {
        Value merged = ValueTrees.at(draft.merged(edit.entity()), edit.path());
        if (merged == null || !ValueTrees.holdsShared(merged)) {
            return;
        }
        ValueTrees.walk(merged, (inner, part) -> {
            if (ValueTrees.isShared(part) && part.equals(ValueTrees.at(edit.value(), inner))) {
                restore(edit.side(), part);
                if (restored.contains(part.asStruct().without(ValueTrees.TYPE))) {
                    FieldPath path = edit.path()
                            .then(new FieldPath(SceneTree.keysOf(inner).steps().stream()
                                    .takeWhile(step -> !step.equals(new FieldPath.Key(ValueTrees.BARE)))
                                    .toList()));
                    Value other = ValueTrees.at(
                            MergeDraft.holder(draft.tree(edit.side().other()), edit.entity()), path);
                    draft.reject(
                            edit,
                            path,
                            other != null ? other : Value.ofNull(),
                            "no longer shares the object " + part.asStruct().get(ValueTrees.SHARED));
                }
            }
        });
    }

    /** Puts back from a side each object that a value leads to and the merge lacks. */
    private void restore(MergeSide side, Value value) {
        Deque<Value> waiting = new ArrayDeque<>(List.of(value));
        while (!waiting.isEmpty()) {
            ValueTrees.mapShared(waiting.remove(), reference -> {
                String holder = reference.get(ValueTrees.HOLDER) instanceof Value.Ref ref ? ref.target() : null;
                FieldPath path = pathOf(holder, table, reference);
                Value entry = ValueTrees.at(MergeDraft.holder(draft.tree(side), holder), path);
                if (entry != null && ValueTrees.at(draft.merged(holder), path) == null) {
                    draft.set(holder, path, entry);
                    restored.add(reference.without(ValueTrees.TYPE));
                    waiting.add(entry);
                }
                return reference;
            });
        }
    }

    private static FieldPath pathOf(@Nullable String holder, String table, Value.Struct reference) {
        return FieldPath.root()
                .key(holder == null ? SceneTree.GLOBALS : SceneTree.COMPONENTS)
                .key(table)
                .then(SharedObjects.pathOf(
                        reference.get(ValueTrees.SHARED) instanceof Value.Text name ? name.value() : ""));
    }

    /** Moves each object of a deleted entity to the first entry that still refers to it, as a save would. */
    static Value.Struct rescue(
            Value.Struct head, Map<String, Value.Struct> entries, Map<String, Value.Struct> deleted, Schema schema) {
        String table = schema.nameOf(SharedObjects.TYPE);
        StoredValueNavigator values = new StoredValueNavigator(schema, (holder, key) -> {
            TypeDef type = schema.find(key);
            return type == null
                    ? null
                    : SceneTree.part(deleted.getOrDefault(holder, SceneTree.NOTHING), SceneTree.COMPONENTS)
                            .fields()
                            .get(schema.nameOf(type));
        });
        Map<Value.Struct, Value.Struct> moved = new HashMap<>();
        BiFunction<@Nullable String, Value.Struct, Value.Struct> rescue = (id, holder) -> {
            Map<FieldPath, Value> added = new LinkedHashMap<>();
            Deque<FieldPath> unscanned = new ArrayDeque<>();
            UnaryOperator<Value> rename = value -> ValueTrees.mapShared(value, reference -> {
                Value object = values.valueOf(reference);
                return object == null
                        ? reference
                        : Value.struct()
                                .putAll(reference.without(ValueTrees.HOLDER))
                                .putAll(moved.computeIfAbsent(reference.without(ValueTrees.TYPE), old -> {
                                    Value.Struct fresh = id == null
                                            ? old.without(ValueTrees.HOLDER)
                                            : old.with(ValueTrees.HOLDER, new Value.Ref(id));
                                    while (ValueTrees.at(holder, pathOf(id, table, fresh)) != null
                                            || added.containsKey(pathOf(id, table, fresh))) {
                                        fresh = fresh.with(
                                                ValueTrees.SHARED,
                                                Value.of(fresh.get(ValueTrees.SHARED)
                                                                .asText() + "~"));
                                    }
                                    added.put(pathOf(id, table, fresh), object);
                                    unscanned.add(pathOf(id, table, fresh));
                                    return fresh;
                                }))
                                .build();
            });
            Value.Struct changed = holder;
            for (String key : List.of(SceneTree.GLOBALS, SceneTree.COMPONENTS, OverrideFolding.KEY)) {
                changed = holder.has(key) ? changed.with(key, rename.apply(holder.get(key))) : changed;
            }
            while (!unscanned.isEmpty()) {
                FieldPath path = unscanned.remove();
                changed = SceneTree.with(changed, path, rename.apply(Objects.requireNonNull(added.get(path))));
            }
            return changed;
        };
        entries.replaceAll(rescue);
        return rescue.apply(null, head);
    }
}
