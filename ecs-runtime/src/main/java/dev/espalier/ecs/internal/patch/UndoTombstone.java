package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EditedObject;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TombstoneStore;
import dev.espalier.ecs.internal.access.TombstoneStore.Trace;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.access.bodies.BodyHolders;
import dev.espalier.ecs.internal.access.bodies.BodyRemoval;
import dev.espalier.ecs.internal.feature.relations.PairIndex;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects that an edit removed from the world, which a {@code restore} token refers to. */
sealed interface UndoTombstone extends TombstoneStore.Tombstone
        permits UndoTombstone.OfComponent,
                UndoTombstone.OfField,
                UndoTombstone.OfEntities,
                BodyFieldChange,
                NestedFieldChange,
                PairChange,
                CollectionItemChange,
                MapEntryChange,
                FileExtrasChange,
                ObjectWrite,
                StoreEditWrites {

    /** Restores the objects, and returns the inverse. */
    Edit restore(PatchJournal journal);

    @Override
    default int weight() {
        return 1;
    }

    @Override
    default void expire() {}

    private static void requireAlive(WorldAccess world, long entity) {
        WorldLookup.entityOrGlobals(world, WorldLookup.text(entity));
    }

    /**
     * A component that was removed or replaced.
     *
     * @param whyFinal why it cannot be restored, if it cannot
     */
    record OfComponent(
            long entity, HeldComponent held, @Nullable String whyFinal, BodyRemoval bodies) implements UndoTombstone {
        OfComponent(long entity, HeldComponent held) {
            this(entity, held, null, new BodyRemoval());
        }

        /** Takes an entity's component out of its pool, and puts another there or none. */
        static OfComponent displace(PatchJournal journal, long entity, HeldComponent next) {
            BodyRemoval bodies = new BodyRemoval();
            String whyFinal =
                    journal.resources().permitLoss(entity, List.of(HeldComponent.of(next.pool(), entity)), bodies);
            return new OfComponent(entity, journal.swap(entity, next), whyFinal, bodies);
        }

        @Override
        public void expire() {
            bodies.expire();
        }

        @Override
        public List<@Nullable Object> objects() {
            return Collections.singletonList(held.raw());
        }

        @Override
        public List<Trace> traces() {
            return List.of(new Trace.Written(entity, held.pool(), FieldPath.root()));
        }

        @Override
        public Edit restore(PatchJournal journal) {
            requireAlive(journal.world(), entity);
            ResourceRules.refuseReturn(whyFinal);
            if (held.raw() != null && !held.pool().has(entity)) {
                journal.resources().permitRegrouping(entity, held.pool(), true);
            }
            HeldComponent restored = held.replaced(bodies.restore(journal.bodies()));
            OfComponent displaced = BodyHolders.declaresBodies(journal.world(), held.pool())
                    ? displace(journal, entity, restored)
                    : new OfComponent(entity, journal.swap(entity, restored));
            return displaced.held.raw() == null
                    ? Edit.remove(
                            WorldLookup.text(entity),
                            WorldLookup.nameOf(journal.world().schema(), held.pool()))
                    : journal.tokenFor(displaced);
        }
    }

    /**
     * A field whose old content no value can express.
     *
     * @param component the one that was written
     */
    record OfField(long entity, PoolAccess pool, FieldPath path, Runnable back, WeakReference<Object> component)
            implements UndoTombstone {
        OfField(long entity, PoolAccess pool, FieldPath path, Runnable back) {
            this(entity, pool, path, back, new WeakReference<>(pool.raw(entity)));
        }

        @Override
        public List<Trace> traces() {
            return List.of(new Trace.Written(entity, pool, path));
        }

        @Override
        public Edit restore(PatchJournal journal) {
            requireAlive(journal.world(), entity);
            WorldAccess world = journal.world();
            // Another engine may have given the replaced component, with the objects in it, to another entity.
            if (EditedObject.holdsGameObjects(world, pool)
                    && world.modelOf(pool).isForeign()
                    && !world.modelOf(pool).type().isRecord()
                    && pool.raw(entity) != component.get()) {
                throw EditedObject.replaced(world, pool, entity, FieldPath.root());
            }
            Runnable again = pool.remember(entity, path);
            try {
                back.run();
            } catch (ValueException e) {
                throw EditArguments.refused(EcsException.Reason.BAD_VALUE, world, entity, pool, path, e);
            }
            journal.onRollback(again);
            return journal.tokenFor(new OfField(entity, pool, path, again));
        }
    }

    /** Destroyed entities, parents first, and the orphaned children of one that was destroyed alone. */
    final class OfEntities implements UndoTombstone {
        private record Dead(
                long entity,
                long parent,
                @Nullable String name,
                @Nullable EntityOrigin origin,
                List<HeldComponent> components) {}

        private final EntityAccess entities;
        private final List<Dead> dead = new ArrayList<>();
        private final BodyRemoval bodies = new BodyRemoval();
        private final boolean subtree;
        private final int index;
        private final long[] orphans;
        private final List<PairChange> lostPairs;
        private final @Nullable PairIndex pairs;
        private int weight;
        private @Nullable String whyFinal;

        /** Destroys an entity. */
        OfEntities(PatchJournal journal, long top, boolean subtree) {
            WorldAccess world = journal.world();
            HierarchyAccess tree = world.tree();
            this.entities = world.entities();
            this.subtree = subtree;
            entities.permitDelete(top);
            this.index = tree.indexOf(top);
            this.orphans = tree.children(top, 0, subtree ? 0 : Integer.MAX_VALUE);
            for (long entity : subtree ? WorldLookup.subtrees(tree, top) : new long[] {top}) {
                List<HeldComponent> components = world.poolsOf(entity).stream()
                        .map(pool -> HeldComponent.of(pool, entity))
                        .toList();
                String whyLost = journal.resources().permitLoss(entity, components, bodies);
                whyFinal = whyFinal != null ? whyFinal : whyLost;
                dead.add(new Dead(entity, tree.parent(entity), tree.name(entity), entities.origin(entity), components));
                components.forEach(held -> journal.swap(entity, HeldComponent.nothing(held.pool())));
                weight += 1 + components.size();
            }
            lostPairs = PairChange.dropMentions(journal, handles());
            weight += lostPairs.size();
            pairs = PairIndex.find(world);
            if (orphans.length > 0) {
                // A child may inherit the name of a dying root.
                journal.rename(top, null);
            }
            for (long orphan : orphans) {
                journal.move(orphan, HandleBits.NONE, HierarchyAccess.LAST);
            }
            for (int i = dead.size() - 1; i >= 0; i--) {
                journal.bury(dead.get(i).entity());
            }
        }

        @Override
        public List<Trace> traces() {
            Dead top = dead.get(0);
            List<Trace> traces =
                    new ArrayList<>(List.of(new Trace.Destroyed(top.entity(), top.parent(), top.origin())));
            for (long orphan : orphans) {
                traces.add(new Trace.Moved(orphan));
            }
            return traces;
        }

        List<Long> handles() {
            return dead.stream().map(Dead::entity).toList();
        }

        @Override
        public Edit restore(PatchJournal journal) {
            ResourceRules.refuseReturn(whyFinal);
            Dead top = dead.get(0);
            if (top.parent() != HandleBits.NONE && !entities.isAlive(top.parent())) {
                throw new EcsException(
                        EcsException.Reason.NO_SUCH_ENTITY,
                        HandleBits.text(top.entity()) + " cannot come back: its parent " + HandleBits.text(top.parent())
                                + " is gone");
            }
            HierarchyAccess tree = journal.world().tree();
            journal.revive(top.entity());
            for (long orphan : orphans) {
                if (entities.isAlive(orphan) && tree.parent(orphan) == HandleBits.NONE) {
                    journal.move(orphan, top.entity(), HierarchyAccess.LAST);
                }
            }
            journal.move(top.entity(), top.parent(), index);
            journal.rename(top.entity(), top.name());
            entities.setOrigin(top.entity(), top.origin());
            for (Dead below : dead.subList(1, dead.size())) {
                journal.revive(below.entity());
                journal.place(below.entity(), below.parent(), HierarchyAccess.LAST, below.name(), below.origin());
            }
            Map<Object, Object> rebuilt = bodies.restore(journal.bodies());
            dead.forEach(one -> one.components().forEach(held -> journal.swap(one.entity(), held.replaced(rebuilt))));
            lostPairs.forEach(lost -> lost.takeBackIfAlive(journal));
            PairChange.droppedLate(journal, handles()).forEach(lost -> lost.takeBackIfAlive(journal));
            String text = HandleBits.text(top.entity());
            return subtree ? Edit.destroySubtree(text) : Edit.destroy(text);
        }

        @Override
        public boolean holdsBodyOf(Object physicsWorld) {
            return bodies.holdsBodyOf(physicsWorld);
        }

        @Override
        public int weight() {
            return weight;
        }

        @Override
        public List<@Nullable Object> objects() {
            List<@Nullable Object> objects = new ArrayList<>();
            dead.forEach(one -> one.components().forEach(held -> objects.add(held.raw())));
            return objects;
        }

        @Override
        public void expire() {
            bodies.expire();
            for (Dead one : dead) {
                entities.release(one.entity());
                if (pairs != null) {
                    pairs.takeDropped(one.entity());
                }
            }
        }
    }
}
