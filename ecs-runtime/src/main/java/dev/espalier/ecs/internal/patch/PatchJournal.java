package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes the primitive changes to a world, and records how to roll each one back. */
final class PatchJournal {
    private static final int BYTES_PER_STEP = 256;

    private final WorldAccess world;
    private final EntityAccess entities;
    private final HierarchyAccess tree;
    private final ResourceRules resources;
    private final Deque<Runnable> rollback = new ArrayDeque<>();

    private PatchJournal(WorldAccess world, boolean confirmed) {
        this.resources = new ResourceRules(world, confirmed);
        this.world = world;
        this.entities = world.entities();
        this.tree = world.tree();
    }

    /** Runs a change, and rolls all of it back if it throws. */
    static void transact(WorldAccess world, Consumer<PatchJournal> change) {
        transact(world, true, change);
    }

    /** @param confirmed whether the change may be one that cannot be undone */
    static void transact(WorldAccess world, boolean confirmed, Consumer<PatchJournal> change) {
        PatchJournal journal = new PatchJournal(world, confirmed);
        HeapBudget.beginChange();
        world.atomically(() -> {
            try {
                change.accept(journal);
                HeapBudget.commit();
            } catch (RuntimeException | Error e) {
                journal.rollback.forEach(Runnable::run);
                throw e;
            }
        });
    }

    WorldAccess world() {
        return world;
    }

    ResourceRules resources() {
        return resources;
    }

    void onRollback(Runnable step) {
        rollback.push(step);
        // This comes last, so that a refusal rolls this step back too.
        HeapBudget.charge(BYTES_PER_STEP);
        HeapBudget.checkGrowth();
    }

    long create() {
        long entity = entities.create();
        onRollback(() -> entities.uncreate(entity));
        return entity;
    }

    /** Destroys an entity that has no children and no components left, and reserves its slot for undo. */
    void bury(long entity) {
        long parent = tree.parent(entity);
        int index = tree.indexOf(entity);
        String name = tree.name(entity);
        EntityOrigin origin = entities.origin(entity);
        entities.bury(entity);
        onRollback(() -> {
            entities.revive(entity);
            place(entity, parent, index, name, origin);
        });
    }

    void revive(long entity) {
        entities.revive(entity);
        onRollback(() -> entities.bury(entity));
    }

    /** Sets up an entity that this journal created or revived; rolling that back undoes this too. */
    void place(long entity, long parent, int index, @Nullable String name, @Nullable EntityOrigin origin) {
        tree.move(entity, parent, index);
        tree.rename(entity, name);
        entities.setOrigin(entity, origin);
    }

    void move(long entity, long parent, int index) {
        long oldParent = tree.parent(entity);
        int oldIndex = tree.indexOf(entity);
        tree.move(entity, parent, index);
        onRollback(() -> tree.move(entity, oldParent, oldIndex));
    }

    void rename(long entity, @Nullable String name) {
        String oldName = tree.name(entity);
        tree.rename(entity, name);
        onRollback(() -> tree.rename(entity, oldName));
    }

    /** Gives an entity exactly this component, or none, and returns what it had. */
    HeldComponent swap(long entity, HeldComponent next) {
        HeldComponent before = HeldComponent.of(next.pool(), entity);
        next.giveTo(entity);
        onRollback(() -> before.giveTo(entity));
        return before;
    }

    /** One entity's component in one pool, as the stored object itself; null where it has none. */
    record HeldComponent(PoolAccess pool, @Nullable Object raw, Value.@Nullable Struct extras) {
        static HeldComponent of(PoolAccess pool, long entity) {
            return pool.has(entity) ? new HeldComponent(pool, pool.raw(entity), pool.extras(entity)) : nothing(pool);
        }

        static HeldComponent nothing(PoolAccess pool) {
            return new HeldComponent(pool, null, null);
        }

        /** A deep copy of a component that is there. */
        HeldComponent copy(LongUnaryOperator relink) {
            return new HeldComponent(pool, pool.copy(Objects.requireNonNull(raw), relink), extras);
        }

        void giveTo(long entity) {
            if (raw == null) {
                pool.remove(entity);
            } else {
                pool.putRaw(entity, raw);
                pool.setExtras(entity, extras);
            }
        }
    }
}
