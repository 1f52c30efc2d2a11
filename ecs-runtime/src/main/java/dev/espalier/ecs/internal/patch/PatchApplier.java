package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.TombstoneStore;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.feature.relations.PairEnds;
import dev.espalier.ecs.internal.feature.relations.RelationPair;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Applies one patch and gathers its inverse. */
public final class PatchApplier {
    private final PatchJournal journal;
    private final WorldAccess world;
    private final HierarchyAccess tree;
    private final PatchTargetResolver targets;
    private final ComponentEdits components;
    private final PairEdits pairs;
    private final ToggleEdits toggles;
    private final List<Edit> inverse = new ArrayList<>();
    private final Set<Long> destroyed = new HashSet<>();

    private PatchApplier(PatchJournal journal) {
        this.journal = journal;
        this.world = journal.world();
        this.tree = world.tree();
        this.targets = new PatchTargetResolver(world);
        this.components = new ComponentEdits(journal, targets);
        this.pairs = new PairEdits(journal, targets);
        this.toggles = new ToggleEdits(world, components);
    }

    /** Applies every edit, or throws an {@link EcsException} that says which one failed and applies none. */
    public static PatchResult apply(WorldAccess world, List<Edit> edits) {
        return apply(world, edits, true);
    }

    /** Unless {@code confirmed}, refuses a patch that could not be undone. */
    public static PatchResult apply(WorldAccess world, List<Edit> edits, boolean confirmed) {
        return PatchJournal.transact(world, confirmed, journal -> new PatchApplier(journal).run(edits));
    }

    private PatchResult run(List<Edit> edits) {
        for (int i = 0; i < edits.size(); i++) {
            String which = edits.size() == 1 ? "" : "edit " + (i + 1) + " of " + edits.size() + ": ";
            try {
                long mark = HeapBudget.mark();
                int known = inverse.size();
                apply(new EditArguments(edits.get(i)));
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
        journal.keepTokens();
        Collections.reverse(inverse);
        return new PatchResult(targets.labels(), inverse);
    }

    /** Estimates the bytes needed to receive an edit as text, parse it on both sides of the bridge and apply it. */
    public static long memoryToSend(Value edit) {
        return 5 * ValueSize.ofTree(edit) + 3 * ValueSize.ofText(edit);
    }

    private static long memoryToSend(List<Edit> edits) {
        return edits.stream().mapToLong(edit -> memoryToSend(edit.toValue())).sum();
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
        long undo = memoryToSend(inverse);
        if (undo > 2 * memoryToSend(edits)) {
            HeapBudget.requireForUndo(undo);
        }
    }

    private void apply(EditArguments edit) {
        switch (edit.op()) {
            case "set" ->
                inverse.add(components.set(
                        holder(edit),
                        edit.text("component"),
                        path(edit),
                        edit.value("value"),
                        edit.optionalText("in")));
            case "item" -> inverse.add(components.item(holder(edit), edit.text("component"), path(edit), edit.whole()));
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
            case StoreEditBuilder.OP ->
                inverse.add(journal.tokenFor(StoreEditWrites.apply(journal, targets, components, edit)));
            default -> restore(edit.text("token"));
        }
    }

    private static FieldPath path(EditArguments edit) {
        return edit.optional("path", text -> FieldPath.parse(text.asText()), FieldPath.root());
    }

    private long holder(EditArguments edit) {
        return targets.entityOrGlobals(edit.text("entity"));
    }

    private void create(EditArguments edit) {
        long parent = targets.parent(edit.optionalText("parent"));
        long entity = journal.create();
        journal.place(
                entity,
                parent,
                HierarchyAccess.LAST,
                edit.optionalText("name"),
                EntityOriginFactory.near(world, parent));
        String label = edit.optionalText("label");
        if (label != null) {
            targets.label(label, entity);
        }
        edit.optional("components", Value::asStruct, Value.struct().build())
                .fields()
                .forEach((component, value) -> components.put(entity, component, value, false));
        inverse.add(Edit.destroy(HandleBits.text(entity)));
    }

    private void duplicate(EditArguments edit) {
        Map<String, Long> originals = new LinkedHashMap<>();
        edit.required("entities", Value::asList).forEach(item -> {
            String text = edit.required("entities", list -> item.asText());
            originals.put(text, targets.entity(text));
        });
        long[] tops = WorldLookup.topmost(
                tree, originals.values().stream().mapToLong(Long::longValue).toArray());
        EntityDuplicator duplicator = new EntityDuplicator(journal);
        duplicator.besideOriginals(tops);
        originals.forEach((text, original) -> targets.label(text, duplicator.copyOf(original)));
        for (long top : tops) {
            inverse.add(Edit.destroySubtree(HandleBits.text(duplicator.copyOf(top))));
        }
    }

    private void destroy(EditArguments edit) {
        String text = targets.unlabelled(edit.text("entity"));
        // A selection often holds an entity and some of those below it.
        if (!destroyed.contains(HandleBits.parse(text))) {
            boolean subtree = edit.optional("subtree", Value::asBoolean, false);
            UndoTombstone.OfEntities tombstone = new UndoTombstone.OfEntities(journal, targets.entity(text), subtree);
            destroyed.addAll(tombstone.handles());
            inverse.add(journal.tokenFor(tombstone));
        }
    }

    private void reparent(EditArguments edit) {
        long entity = targets.entity(edit.text("entity"));
        long parent = targets.parent(edit.value("parent").isNull() ? null : edit.text("parent"));
        move(entity, parent, edit.optional("index", Value::asInt, HierarchyAccess.LAST));
    }

    private void move(long entity, long parent, int index) {
        long oldParent = tree.parent(entity);
        inverse.add(Edit.reparent(
                HandleBits.text(entity),
                oldParent == HandleBits.NONE ? null : HandleBits.text(oldParent),
                tree.indexOf(entity)));
        journal.move(entity, parent, index);
    }

    private void relate(EditArguments edit, boolean adding) {
        long source = targets.entity(edit.text("entity"));
        PairEnds ends = pairs.ends(edit);
        if (ends.isChildOf() && adding) {
            move(source, targets.entity(edit.text("target")), HierarchyAccess.LAST);
        } else if (ends.isChildOf()) {
            long parent = tree.parent(source);
            if (parent == HandleBits.NONE || !ends.covers(new PairEnds(PairEnds.CHILD_OF, RelationPair.ref(parent)))) {
                throw new EcsException(
                        EcsException.Reason.NO_SUCH_COMPONENT, WorldLookup.describe(tree, source) + " has no " + ends);
            }
            move(source, HandleBits.NONE, HierarchyAccess.LAST);
        } else if (adding) {
            Value data = edit.optional("value", Value::asStruct, Value.ofNull());
            inverse.add(pairs.relate(source, ends, data, edit.optional("only", Value::asBoolean, false)));
        } else {
            inverse.add(pairs.unrelate(source, ends));
        }
    }

    private void assign(EditArguments edit) {
        Value cluster = edit.value("cluster").isNull()
                ? Value.ofNull()
                : Value.struct().put("name", edit.text("cluster")).build();
        inverse.addAll(components.onSubtree(targets.entity(edit.text("entity")), TypeNames.IN_CLUSTER, cluster));
    }

    private void toggle(EditArguments edit, boolean disabled) {
        long entity = targets.entity(edit.text("entity"));
        String component = edit.optionalText("component");
        inverse.addAll(
                component == null ? toggles.subtree(entity, disabled) : toggles.component(entity, component, disabled));
    }

    private void rename(EditArguments edit) {
        long entity = targets.entity(edit.text("entity"));
        inverse.add(Edit.rename(HandleBits.text(entity), tree.name(entity)));
        journal.rename(entity, edit.value("name").isNull() ? null : edit.text("name"));
    }

    private void restore(String token) {
        TombstoneStore tombstones = world.tombstones();
        if (tombstones.peek(token) instanceof CopiedEntities) {
            throw EditArguments.bad("\"" + token + "\" is no restore token");
        }
        UndoTombstone tombstone = (UndoTombstone) tombstones.take(token);
        journal.onRollback(() -> tombstones.keep(token, tombstone));
        Supplier<Edit> restore = () -> tombstone.restore(journal);
        boolean inComponent = tombstone instanceof UndoTombstone.OfField
                || tombstone instanceof NestedFieldChange
                || tombstone instanceof CollectionItemChange
                || tombstone instanceof MapEntryChange;
        inverse.add(
                inComponent && tombstone.traces().get(0) instanceof TombstoneStore.Trace.Written place
                        ? journal.bodies().editing(place.entity(), place.pool(), restore)
                        : restore.get());
    }
}
