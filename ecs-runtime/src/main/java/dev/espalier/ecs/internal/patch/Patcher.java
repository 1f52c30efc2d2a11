package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.Tombstones;
import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.cluster.Unloading;
import dev.espalier.ecs.internal.relation.Ends;
import dev.espalier.ecs.internal.relation.RelationPair;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.ValueSize;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Applies one patch and gathers its inverse. */
public final class Patcher {
    private final Journal journal;
    private final WorldAccess world;
    private final TreeAccess tree;
    private final Targets targets;
    private final ComponentEdits components;
    private final PairEdits pairs;
    private final ToggleEdits toggles;
    private final List<Edit> inverse = new ArrayList<>();
    private final Map<String, Remains> newTokens = new LinkedHashMap<>();
    private final Set<Long> destroyed = new HashSet<>();

    private Patcher(Journal journal) {
        this.journal = journal;
        this.world = journal.world();
        this.tree = world.tree();
        this.targets = new Targets(world);
        this.components = new ComponentEdits(journal, targets, this::tokenFor);
        this.pairs = new PairEdits(journal, targets, this::tokenFor);
        this.toggles = new ToggleEdits(world, components);
    }

    /** Applies every edit, or throws an {@link EcsException} that says which one failed and applies none. */
    public static PatchResult apply(WorldAccess world, List<Edit> edits) {
        return apply(world, edits, true);
    }

    /** Unless {@code confirmed}, refuses a patch that could not be undone. */
    public static PatchResult apply(WorldAccess world, List<Edit> edits, boolean confirmed) {
        List<PatchResult> result = new ArrayList<>();
        Journal.transact(world, confirmed, journal -> result.add(new Patcher(journal).run(edits)));
        return result.get(0);
    }

    private PatchResult run(List<Edit> edits) {
        for (int i = 0; i < edits.size(); i++) {
            String which = edits.size() == 1 ? "" : "edit " + (i + 1) + " of " + edits.size() + ": ";
            try {
                long mark = HeapBudget.mark();
                int known = inverse.size();
                apply(new EditForm(edits.get(i)));
                chargeForEdit(edits.get(i), known, mark);
            } catch (EcsException e) {
                throw new EcsException(e.reason(), which + e.getMessage(), e.getCause());
            } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
                throw new EcsException(EcsException.Reason.GAME_FAILED, which + "the game's code threw " + e, e);
            }
        }
        if (HeapBudget.isActive()) {
            chargeForUndo(edits);
        }
        world.tombstones().keepAll(newTokens);
        world.tombstones().trim(newTokens.size());
        Collections.reverse(inverse);
        return new PatchResult(targets.labels(), inverse);
    }

    /** Estimates the bytes needed to receive an edit as text, parse it on both sides of the bridge and apply it. */
    public static long memoryToSend(Value edit) {
        return 5 * ValueSize.ofTree(edit) + 3 * ValueSize.ofText(edit);
    }

    /** What a {@code set} read is garbage, except for what its inverse holds. */
    private void chargeForEdit(Edit edit, int knownInverses, long mark) {
        if (HeapBudget.isActive()) {
            Value.Struct done = edit.toValue();
            if (done.get("op").equals(Value.of("set"))) {
                HeapBudget.rewind(mark);
            }
            HeapBudget.charge(ValueSize.ofTree(done.get("value")));
            for (Edit back : inverse.subList(knownInverses, inverse.size())) {
                HeapBudget.charge(ValueSize.ofTree(back.toValue()) + ValueSize.ofText(back.toValue()));
            }
        }
    }

    /** A small patch with a large inverse is refused if the game could not receive that inverse as an edit. */
    private void chargeForUndo(List<Edit> edits) {
        long undo =
                inverse.stream().mapToLong(edit -> memoryToSend(edit.toValue())).sum();
        if (undo
                > 2
                        * edits.stream()
                                .mapToLong(edit -> memoryToSend(edit.toValue()))
                                .sum()) {
            HeapBudget.requireForUndo(undo);
        }
    }

    private void apply(EditForm edit) {
        switch (edit.op()) {
            case "set" -> {
                FieldPath path = edit.optional("path", text -> FieldPath.parse(text.asText()), FieldPath.root());
                inverse.add(components.set(holder(edit), edit.text("component"), path, edit.value("value")));
            }
            case "item" -> {
                FieldPath path = edit.optional("path", text -> FieldPath.parse(text.asText()), FieldPath.root());
                inverse.add(components.item(holder(edit), edit.text("component"), path, edit.whole()));
            }
            case "put" -> {
                boolean untyped = edit.optional("untyped", Value::asBoolean, false);
                inverse.add(
                        edit.optional("lenient", Value::asBoolean, false)
                                ? components.putLeniently(holder(edit), edit.text("component"), edit.value("value"))
                                : components.put(holder(edit), edit.text("component"), edit.value("value"), untyped));
            }
            case "paint" ->
                inverse.add(CellEdits.paint(journal, holder(edit), edit.text("component"), edit.value("cells")));
            case "remove" -> inverse.add(components.remove(holder(edit), edit.text("component")));
            case "create" -> create(edit);
            case "duplicate" -> duplicate(edit);
            case "destroy" -> destroy(edit);
            case "reparent" -> reparent(edit);
            case "rename" -> rename(edit);
            case "load", "unload" -> inverse.add(ClusterEdits.apply(journal, targets, edit));
            case "relate", "unrelate" -> relate(edit, edit.op().equals("relate"));
            case "enable", "disable" -> toggle(edit, edit.op().equals("disable"));
            case "assign" -> assign(edit);
            case StoreEdit.OP -> inverse.add(tokenFor(StoredWrites.apply(journal, targets, components, edit)));
            default -> restore(edit.text("token"));
        }
    }

    private long holder(EditForm edit) {
        return targets.entityOrGlobals(edit.text("entity"));
    }

    private void create(EditForm edit) {
        long parent = targets.parent(edit.optionalText("parent"));
        long entity = journal.create();
        journal.place(entity, parent, TreeAccess.LAST, edit.optionalText("name"), NewOrigins.near(world, parent));
        String label = edit.optionalText("label");
        if (label != null) {
            targets.label(label, entity);
        }
        edit.optional("components", Value::asStruct, Value.struct().build())
                .fields()
                .forEach((component, value) -> components.put(entity, component, value, false));
        inverse.add(Edit.destroy(Handles.text(entity)));
    }

    private void duplicate(EditForm edit) {
        Map<String, Long> originals = new LinkedHashMap<>();
        edit.required("entities", Value::asList).forEach(item -> {
            String text = edit.required("entities", list -> item.asText());
            originals.put(text, targets.entity(text));
        });
        long[] tops = Lookup.topmost(
                tree, originals.values().stream().mapToLong(Long::longValue).toArray());
        Duplicator duplicator = new Duplicator(journal);
        duplicator.besideOriginals(tops);
        originals.forEach((text, original) -> targets.label(text, duplicator.copyOf(original)));
        for (long top : tops) {
            inverse.add(Edit.destroySubtree(Handles.text(duplicator.copyOf(top))));
        }
    }

    private void destroy(EditForm edit) {
        String text = targets.unlabelled(edit.text("entity"));
        // A selection often holds an entity and some of those below it.
        if (!destroyed.contains(Handles.parse(text))) {
            boolean subtree = edit.optional("subtree", Value::asBoolean, false);
            Remains.OfEntities remains = new Remains.OfEntities(journal, targets.entity(text), subtree);
            destroyed.addAll(remains.handles());
            inverse.add(tokenFor(remains));
        }
    }

    private void reparent(EditForm edit) {
        long entity = targets.entity(edit.text("entity"));
        long parent = targets.parent(edit.value("parent").isNull() ? null : edit.text("parent"));
        move(entity, parent, edit.optional("index", Value::asInt, TreeAccess.LAST));
    }

    private void move(long entity, long parent, int index) {
        long oldParent = tree.parent(entity);
        inverse.add(Edit.reparent(
                Handles.text(entity),
                oldParent == Handles.NONE ? null : Handles.text(oldParent),
                tree.indexOf(entity)));
        journal.move(entity, parent, index);
    }

    private void relate(EditForm edit, boolean adding) {
        long source = targets.entity(edit.text("entity"));
        Ends ends = pairs.ends(edit);
        if (ends.isChildOf() && adding) {
            move(source, targets.entity(edit.text("target")), TreeAccess.LAST);
        } else if (ends.isChildOf()) {
            long parent = tree.parent(source);
            if (parent == Handles.NONE || !ends.covers(new Ends(Ends.CHILD_OF, RelationPair.ref(parent)))) {
                throw new EcsException(
                        EcsException.Reason.NO_SUCH_COMPONENT, Lookup.describe(tree, source) + " has no " + ends);
            }
            move(source, Handles.NONE, TreeAccess.LAST);
        } else if (adding) {
            Value data = edit.optional("value", Value::asStruct, Value.ofNull());
            inverse.add(pairs.relate(source, ends, data, edit.optional("only", Value::asBoolean, false)));
        } else {
            inverse.add(pairs.unrelate(source, ends));
        }
    }

    private void assign(EditForm edit) {
        Value cluster = edit.value("cluster").isNull()
                ? Value.ofNull()
                : Value.struct().put("name", edit.text("cluster")).build();
        inverse.addAll(components.onSubtree(targets.entity(edit.text("entity")), Unloading.MEMBER, cluster));
    }

    private void toggle(EditForm edit, boolean disabled) {
        long entity = targets.entity(edit.text("entity"));
        String component = edit.optionalText("component");
        inverse.addAll(
                component == null ? toggles.subtree(entity, disabled) : toggles.component(entity, component, disabled));
    }

    private void rename(EditForm edit) {
        long entity = targets.entity(edit.text("entity"));
        inverse.add(Edit.rename(Handles.text(entity), tree.name(entity)));
        journal.rename(entity, edit.value("name").isNull() ? null : edit.text("name"));
    }

    private void restore(String token) {
        Tombstones tombstones = world.tombstones();
        if (tombstones.peek(token) instanceof CopiedEntities) {
            throw EditForm.bad("\"" + token + "\" is no restore token");
        }
        Remains remains = (Remains) tombstones.take(token);
        journal.onRollback(() -> tombstones.keep(token, remains));
        inverse.add(remains.restore(journal, this::tokenFor));
    }

    private Edit tokenFor(Remains remains) {
        String token = world.tombstones().newToken();
        newTokens.put(token, remains);
        return Edit.fromValue(
                Value.struct().put("op", "restore").put("token", token).build());
    }
}
