package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.objects.SharedObjectCopier;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Deep copies of entities, in which references among the originals point at the copies. */
public final class EntityDuplicator {
    private final PatchJournal journal;
    private final HierarchyAccess tree;
    private final Map<Long, Long> copies = new HashMap<>();

    EntityDuplicator(PatchJournal journal) {
        this.journal = journal;
        this.tree = journal.world().tree();
    }

    /** Copies an entity, alone or with all below it, as a new root, and returns the copy. */
    public static long asRoot(WorldAccess world, long original, boolean subtree) {
        return PatchJournal.transact(world, true, journal -> {
            HierarchyAccess tree = world.tree();
            EntityDuplicator duplicator = new EntityDuplicator(journal);
            duplicator.copy(subtree ? WorldLookup.subtrees(tree, original) : new long[] {original});
            tree.rename(duplicator.copyOf(original), freeName(tree, HandleBits.NONE, tree.name(original)));
            return duplicator.copyOf(original);
        });
    }

    /** Copies disjoint subtrees as the editor does: each lands after its original, and gets ids of its own. */
    void besideOriginals(long[] tops) {
        long[] originals = WorldLookup.subtrees(tree, tops);
        copy(originals);
        for (long top : tops) {
            long parent = tree.parent(top);
            tree.move(copyOf(top), parent, tree.indexOf(top) + 1);
            tree.rename(copyOf(top), freeName(tree, parent, tree.name(top)));
        }
        for (long original : originals) {
            EntityOrigin origin = EntityOriginFactory.forCopy(journal.world(), original);
            journal.world().entities().setOrigin(copyOf(original), origin);
        }
    }

    long copyOf(long entity) {
        return copies.getOrDefault(entity, entity);
    }

    /** Takes parents before their children. Those whose parent is not among them come out as roots with no name. */
    private void copy(long[] originals) {
        boolean whole = false;
        for (long original : originals) {
            if (!copies.containsKey(tree.parent(original)) && isCopiedWhole(original)) {
                journal.bodies().copying(WorldLookup.subtrees(tree, original), false);
            }
            long copy = journal.createCopyOf(original);
            whole = copy != HandleBits.NONE;
            copy = whole ? copy : journal.create();
            Long parent = copies.get(tree.parent(original));
            copies.put(original, copy);
            if (parent != null) {
                journal.place(copy, parent, HierarchyAccess.LAST, tree.name(original), null);
            }
        }
        if (whole) {
            return;
        }
        journal.bodies().copying(originals, false);
        WorldAccess world = journal.world();
        SharedObjectCopier objects = new SharedObjectCopier(world, copies, any -> true, this::copyOf);
        for (long original : originals) {
            copyComponents(world, original, objects.scope(), raw -> objects.prepare(raw, copyOf(original)))
                    .forEach(copy -> journal.swap(copyOf(original), copy));
        }
        objects.finish((holder, table) -> journal.swap(
                holder,
                new HeldComponent(world.pool(WorldLookup.type(world.schema(), SharedObjects.NAME)), table, null)));
    }

    /** An actor is copied as one object, with all below it. */
    private boolean isCopiedWhole(long entity) {
        return journal.world().poolsOf(entity).stream().anyMatch(PoolAccess::givesCopies);
    }

    /** Refused, with the entity and the field, if a component holds what no copy may share. */
    static List<HeldComponent> copyComponents(
            WorldAccess world, long entity, LongUnaryOperator relink, UnaryOperator<Object> prepare) {
        List<PoolAccess> pools = new ArrayList<>(world.poolsOf(entity));
        world.membershipPools().stream().filter(pool -> pool.has(entity)).forEach(pools::add);
        pools.removeIf(pool -> SharedObjects.is(pool.type()));
        List<HeldComponent> copies = new ArrayList<>();
        for (PoolAccess pool : pools) {
            try {
                copies.add(new HeldComponent(pool, prepare.apply(pool.raw(entity)), pool.extras(entity)).copy(relink));
            } catch (ValueException e) {
                throw new EcsException(
                        EcsException.Reason.UNSUPPORTED,
                        WorldLookup.describe(world.tree(), entity) + " cannot be copied: "
                                + ValueTrees.place(pool.type().shortName(), e.path()) + ": " + e.problem(),
                        e);
            }
        }
        return copies;
    }

    static @Nullable String freeName(HierarchyAccess tree, long parent, @Nullable String name) {
        if (name == null || !tree.hasUniqueNames()) {
            return name;
        }
        String candidate = name;
        for (int number = 2; tree.named(parent, candidate).length > 0; number++) {
            candidate = name + " " + number;
        }
        return candidate;
    }
}
