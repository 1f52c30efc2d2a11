package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.EditedObject;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.access.bodies.BodyHolders;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.world.BoundedComponentReader;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.mapping.BodyModel;
import dev.espalier.reflect.internal.mapping.CollectionEditor;
import dev.espalier.reflect.internal.mapping.ObjectSite;
import dev.espalier.reflect.internal.migration.StoredClassFinder;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ItemEdit;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Place;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The edits that change components. Each returns its inverse. */
final class ComponentEdits {
    private final PatchJournal journal;
    private final WorldAccess world;
    private final PatchTargetResolver targets;
    private final InverseValueCheck inverses;

    ComponentEdits(PatchJournal journal, PatchTargetResolver targets) {
        this.journal = journal;
        this.world = journal.world();
        this.targets = targets;
        inverses = new InverseValueCheck(world, targets);
    }

    Edit set(long entity, String component, FieldPath path, Value given) {
        return set(entity, component, path, given, null);
    }

    /** @param in for an inverse, the id of the object that the edit wrote into */
    Edit set(long entity, String component, FieldPath path, Value given, @Nullable String in) {
        PoolAccess pool = WorldLookup.poolHolding(world, entity, component);
        return journal.bodies()
                .editing(
                        entity,
                        pool,
                        () -> in == null
                                ? set(entity, component, pool, path, given)
                                : setIn(in, entity, component, pool, path, given));
    }

    private Edit setIn(String id, long entity, String component, PoolAccess pool, FieldPath path, Value given) {
        EditedObject holder = world.tombstones().editedObjects().find(id, entity, path);
        if (holder == null) {
            EditedObject there = EditedObject.above(world, pool, entity, path);
            if (there == null || !there.id().equals(id)) {
                throw EditedObject.replaced(world, pool, entity, there == null ? path : there.place());
            }
            return set(entity, component, pool, path, given);
        }
        ObjectSite site = holder.site();
        if (holder.isInPlace()) {
            return set(entity, component, pool, holder.place().then(site.path()), given);
        }
        return explained(Reason.BAD_VALUE, entity, component, () -> {
            Value whole = site.at(FieldPath.root()).read();
            Kind kind = world.schema()
                    .placeOf(site.model().kind(), whole, site.path())
                    .kind();
            Value next = checked(kind, path, given, site.path().get(whole));
            Runnable back = site.remember();
            site.write(next);
            journal.onRollback(back);
            CollectionItemChange.announce(world, pool, entity);
            holder.noteItem();
            return journal.tokenFor(new NestedFieldChange(entity, pool, path, holder, back));
        });
    }

    private Edit set(long entity, String component, PoolAccess pool, FieldPath path, Value given) {
        // Reading an object of a subclass adds that to the schema.
        Value whole = around(pool, entity, path);
        Schema schema = world.schema();
        refuseGoneBody(entity, component, whole, path);
        Kind root = new Kind.Named(pool.type().name());
        Place place = writablePlace(entity, component, root, whole, path);
        FieldPath anchor = explained(Reason.NO_SUCH_FIELD, entity, component, () -> anchor(root, whole, path, 0));
        Value old = anchor.get(whole);
        FinalFieldGuard finals = new FinalFieldGuard(world, pool, entity);
        Value next = explained(Reason.BAD_VALUE, entity, component, () -> {
            Value changed = anchor.get(path.set(whole, checked(place.kind(), path, given, old)));
            finals.refuseNull(anchor, old, changed);
            return changed;
        });
        UndoTombstone ofItem = anchor.equals(path)
                ? null
                : explained(
                        Reason.BAD_VALUE, entity, component, () -> setInItem(pool, entity, whole, anchor, path, next));
        if (ofItem != null) {
            return journal.tokenFor(ofItem);
        }
        EditedObject holder = EditedObject.above(world, pool, entity, anchor);
        NestedFieldChange nested = holder == null ? null : NestedFieldChange.before(entity, pool, anchor, holder);
        ObjectWrite inBody = nested == null ? BodyFieldChange.remember(world, pool, entity, anchor) : null;
        Runnable back = explained(Reason.BAD_VALUE, entity, component, () -> pool.write(entity, anchor, next));
        journal.onRollback(back);
        boolean asValue =
                inverses.isExpressible(pool, schema.placeOf(root, whole, anchor).kind(), old)
                        && finals.emptied(anchor, next, old) == null;
        Edit inverse = Edit.set(WorldLookup.text(entity), component, anchor, old);
        if (nested == null) {
            UndoTombstone.OfField field = new UndoTombstone.OfField(entity, pool, anchor, back);
            return asValue
                    ? inverse
                    : journal.tokenFor(inBody == null ? field : BodyFieldChange.of(world, field, inBody));
        }
        nested.holder().noteItem();
        world.tombstones().editedObjects().keep(entity, anchor, nested.holder());
        return asValue
                ? Edit.fromValue(
                        inverse.toValue().with("in", Value.of(nested.holder().id())))
                : journal.tokenFor(nested);
    }

    /**
     * Writes inside one member of a game's set or one pair of its map, so that the inverse leaves the others alone. Null,
     * with nothing written, for any other place.
     *
     * @param next the changed value of the whole collection
     */
    private @Nullable UndoTombstone setInItem(
            PoolAccess pool, long entity, Value whole, FieldPath collection, FieldPath path, Value next) {
        int depth = collection.steps().size();
        CollectionEditor editor =
                pool.extras(entity) == null ? CollectionItemChange.editorAt(world, pool, entity, collection) : null;
        if (editor == null || !(path.steps().get(depth) instanceof FieldPath.Index item)) {
            return null;
        }
        Kind root = new Kind.Named(pool.type().name());
        Schema schema = world.schema();
        boolean inValue = schema.bare(schema.placeOf(root, whole, collection).kind()) instanceof Kind.MapOf
                && path.steps().size() > depth + 1
                && path.steps().get(depth + 1).equals(new FieldPath.Index(1));
        FieldPath place = inValue ? anchor(root, whole, path, depth + 2) : null;
        EditedObject holder = place == null ? null : EditedObject.above(world, pool, entity, place);
        UndoTombstone before = place == null
                ? null
                : holder != null && holder.place().steps().size() > depth + 1
                        ? NestedFieldChange.before(entity, pool, place, holder)
                        : MapEntryChange.before(
                                world, pool, entity, collection, editor.entryAt(item.position()), place);
        if (place != null && before != null) {
            journal.onRollback(pool.write(entity, place, place.get(collection.set(whole, next))));
            return before;
        }
        try {
            return CollectionItemChange.make(
                    journal,
                    pool,
                    entity,
                    collection,
                    editor,
                    editor.replace(item.position(), next.asList().get(item.position())));
        } catch (ValueException e) {
            throw e.under(path.prefix(depth + 1));
        }
    }

    /** Changes one item of a collection as that is now. Where the items are a game's objects, so does the inverse. */
    Edit item(long entity, String component, FieldPath path, Value.Struct form) {
        PoolAccess pool = WorldLookup.poolHolding(world, entity, component);
        return journal.bodies().editing(entity, pool, () -> item(entity, component, pool, path, form));
    }

    private Edit item(long entity, String component, PoolAccess pool, FieldPath path, Value.Struct form) {
        Value whole = around(pool, entity, path);
        Schema schema = world.schema();
        refuseGoneBody(entity, component, whole, path);
        Kind root = new Kind.Named(pool.type().name());
        Place place = writablePlace(entity, component, root, whole, path);
        Value old = explained(Reason.NO_SUCH_FIELD, entity, component, () -> path.get(whole));
        Kind kind = schema.bare(place.kind());
        return explained(Reason.BAD_VALUE, entity, component, () -> {
            ItemEdit edit = checkedItem(ItemEdit.of(form), kind, path, old);
            Value changed;
            try {
                // Unknown fields are kept by position, and a change inside a set's member may reorder that set.
                CollectionEditor editor = pool.extras(entity) == null && !entersKey(root, whole, path)
                        ? CollectionItemChange.editorAt(world, pool, entity, path)
                        : null;
                if (editor != null) {
                    return journal.tokenFor(
                            CollectionItemChange.make(journal, pool, entity, path, editor, editor.apply(edit)));
                }
                changed = edit.applyTo(old, kind instanceof Kind.MapOf);
            } catch (ValueException e) {
                throw e.under(path);
            }
            return set(entity, component, pool, path, changed);
        });
    }

    private Place writablePlace(long entity, String component, Kind root, Value whole, FieldPath path) {
        Place place = explained(
                Reason.NO_SUCH_FIELD, entity, component, () -> world.schema().placeOf(root, whole, path));
        if (place.fields().stream().anyMatch(FieldDef::isReadOnly)) {
            throw new EcsException(
                    Reason.READ_ONLY, WorldLookup.describe(world.tree(), entity, component, path) + " is read-only");
        }
        return place;
    }

    private void refuseGoneBody(long entity, String component, Value whole, FieldPath path) {
        for (int depth = 0; depth < path.steps().size(); depth++) {
            String why = BodyModel.whyUnreadable(ValueTrees.at(whole, path.prefix(depth)));
            if (why != null) {
                throw new EcsException(
                        Reason.BAD_VALUE,
                        WorldLookup.describe(world.tree(), entity) + " "
                                + ValueTrees.place(component, path.prefix(depth)) + " is " + why);
            }
        }
    }

    private boolean entersKey(Kind root, Value whole, FieldPath path) {
        return !anchor(root, whole, path, 0).equals(path);
    }

    private ItemEdit checkedItem(ItemEdit edit, Kind collection, FieldPath path, Value old) {
        List<Kind> parts = KindQueries.partsOf(collection);
        if (parts.isEmpty()
                || old.isNull()
                || ValueTrees.isShared(old)
                || (old instanceof Value.Struct struct && struct.has(ValueTrees.TYPE))) {
            throw ValueException.expected("a list, a set or a map", old).under(path);
        }
        Value key = edit.key() == null ? null : checked(parts.get(0), path, edit.key(), old);
        Value value = switch (edit.action()) {
            case ADD -> checked(parts.get(parts.size() - 1), path, edit.value(), old);
            case RENAME -> checked(parts.get(0), path, edit.value(), old);
            default -> edit.value();
        };
        return new ItemEdit(edit.action(), edit.at(), key, value);
    }

    /**
     * The component, complete only in the field that a path enters: encoding a huge other field would stall the game.
     */
    private Value around(PoolAccess pool, long entity, FieldPath path) {
        if (!path.isRoot()
                && path.steps().get(0) instanceof FieldPath.Key field
                && BoundedComponentReader.read(world, pool, entity) instanceof Value.Struct brief
                && brief.has(field.name())
                && !ValueTrees.holdsOpaque(brief.get(field.name()))) {
            return brief;
        }
        return pool.read(entity);
    }

    /**
     * The place that is really written, so that the inverse has a path to name: the whole of a set or of a map of
     * pairs, whose order a change can upset, the holder of a key that is new, and what Box2D changes as a whole.
     */
    private FieldPath anchor(Kind root, Value whole, FieldPath path, int from) {
        int length = path.steps().size();
        for (int depth = from; depth < length; depth++) {
            FieldPath holder = path.prefix(depth);
            Kind kind = world.schema().placeOf(root, whole, holder).kind();
            Kind bare = kind instanceof Kind.OptionalOf optional ? optional.inner() : kind;
            boolean sorted =
                    bare instanceof Kind.SetOf || (bare instanceof Kind.MapOf map && map.key() != Kind.Scalar.STRING);
            boolean newKey = depth == length - 1
                    && path.steps().get(depth) instanceof FieldPath.Key key
                    && holder.get(whole) instanceof Value.Struct struct
                    && !struct.has(key.name());
            if (sorted || newKey || BodyModel.changesWhole(bare, path.steps().get(depth))) {
                path.set(whole, Value.ofNull());
                return holder;
            }
        }
        path.get(whole);
        return path;
    }

    Edit put(long entity, String component, Value given, boolean untyped) {
        introduce(entity == WorldAccess.GLOBALS ? component.split("#", 2)[0] : component, untyped);
        PoolAccess pool = WorldLookup.pool(world, entity, component);
        Kind kind = new Kind.Named(pool.type().name());
        HeldComponent before = HeldComponent.of(pool, entity);
        if (before.raw() == null) {
            journal.resources().permitRegrouping(entity, pool, true);
        } else if (journal.resources().heldBy(before) != null || BodyHolders.declaresBodies(world, pool)) {
            // An engine that pools components would reset the replaced one, and so free what the new one shares.
            return set(entity, component, FieldPath.root(), given);
        }
        Value old = before.raw() == null ? Value.ofNull() : pool.read(entity);
        FinalFieldGuard finals = new FinalFieldGuard(world, pool, entity);
        Object raw = explained(Reason.BAD_VALUE, entity, component, () -> {
            if (given.isNull()) {
                throw ValueException.expected("a " + component, given);
            }
            Value next = checked(kind, FieldPath.root(), given, old);
            finals.refuseNull(FieldPath.root(), old, next);
            return pool.decode(next, before.raw());
        });
        journal.swap(entity, new HeldComponent(pool, raw, null));
        if (before.raw() == null) {
            return Edit.remove(WorldLookup.text(entity), component);
        }
        return (!old.isNull()
                        && inverses.isExpressible(pool, kind, old)
                        && finals.emptied(FieldPath.root(), pool.read(entity), old) == null)
                ? Edit.put(WorldLookup.text(entity), component, old)
                : journal.tokenFor(new UndoTombstone.OfComponent(entity, before));
    }

    /**
     * Puts a component as a load does: fields that the type lacks, and values that do not fit it, are kept where they
     * can be.
     */
    Edit putLeniently(long entity, String component, Value given) {
        PoolAccess pool = WorldLookup.pool(world, entity, component);
        Kind kind = new Kind.Named(pool.type().name());
        HeldComponent before = HeldComponent.of(pool, entity);
        if (before.raw() != null
                && (BodyHolders.declaresBodies(world, pool)
                        || (world.stagesActors() && journal.resources().heldBy(before) != null))) {
            // A body or an actor is changed in place, which putting the old component back would not undo.
            return set(
                    entity,
                    component,
                    FieldPath.root(),
                    ExtraFields.split(world.schema(), kind, given).known());
        }
        journal.swap(entity, explained(Reason.BAD_VALUE, entity, component, () -> {
            // A handle may be dead, as in a file; a path or a label must lead somewhere.
            Value handles = ValueTrees.mapRefs(
                    given, ref -> HandleBits.parse(ref.target()) == HandleBits.NONE ? Value.ofNull() : ref);
            Value value = targets.resolve(world.schema().conform(kind, given, misfit -> {}), handles);
            if (pool.javaType() == null) {
                return new HeldComponent(pool, value, null);
            }
            ExtraFields parts = ExtraFields.split(world.schema(), kind, value);
            return new HeldComponent(pool, pool.decode(parts.known(), before.raw()), parts.unknown());
        }));
        return before.raw() == null
                ? Edit.remove(WorldLookup.text(entity), component)
                : journal.tokenFor(new UndoTombstone.OfComponent(entity, before));
    }

    /** Lets the schema gain a type: from a package that the game has listed, or untyped on request. */
    void introduce(String name, boolean untyped) {
        if (world.schema().candidates(name).isEmpty()
                && StoredClassFinder.find(world.registry(), TypeDef.untyped(name)) == null
                && untyped) {
            if (name.isBlank() || name.startsWith("$") || name.chars().anyMatch(c -> "<>,?#".indexOf(c) >= 0)) {
                throw EditArguments.bad(
                        "\"" + name + "\" cannot be a type's name: it is blank, starts with $ or holds < > , ? #");
            }
            world.declare(List.of(TypeDef.untyped(name)));
        }
    }

    /** Gives a subtree one component, or none for null. The inverse names only the entities that changed. */
    List<Edit> onSubtree(long top, String component, Value value) {
        PoolAccess pool = WorldLookup.pool(world, top, component);
        List<Edit> inverse = new ArrayList<>();
        for (long entity : WorldLookup.subtrees(world.tree(), top)) {
            if (!value.equals(pool.has(entity) ? pool.read(entity) : Value.ofNull())) {
                inverse.add(value.isNull() ? remove(entity, component) : put(entity, component, value, false));
            }
        }
        return inverse;
    }

    Edit remove(long entity, String component) {
        PoolAccess pool = WorldLookup.poolHolding(world, entity, component);
        journal.resources().permitRegrouping(entity, pool, false);
        return journal.tokenFor(UndoTombstone.OfComponent.displace(journal, entity, HeldComponent.nothing(pool)));
    }

    private Value checked(Kind kind, FieldPath path, Value given, Value replaced) {
        try {
            // Conforming marks which strings are references, and a second time sorts the sets that hold them.
            Schema schema = world.schema();
            return schema.conform(kind, targets.resolve(schema.conform(kind, given), replaced));
        } catch (ValueException e) {
            throw e.under(path);
        }
    }

    private <T> T explained(Reason reason, long entity, String component, Supplier<T> step) {
        try {
            return step.get();
        } catch (ValueException e) {
            throw new EcsException(
                    reason, WorldLookup.describe(world.tree(), entity, component, e.path()) + ": " + e.problem(), e);
        }
    }
}
