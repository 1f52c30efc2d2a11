package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.bodies.BodyTransaction;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the primitive changes to a world, and records how to roll each one back. */
final class PatchJournal {
    private static final int BYTES_PER_STEP = 256;

    private final WorldAccess world;
    private final EntityAccess entities;
    private final HierarchyAccess tree;
    private final ResourceRules resources;
    private final BodyTransaction bodies;
    private final Map<String, UndoTombstone> newTokens = new LinkedHashMap<>();

    private PatchJournal(WorldAccess world, boolean confirmed, BodyTransaction bodies) {
        this.bodies = bodies;
        this.resources = new ResourceRules(world, bodies, confirmed);
        this.world = world;
        this.entities = world.entities();
        this.tree = world.tree();
    }

    /**
     * Runs a change, and rolls all of it back if it throws.
     *
     * @param confirmed whether the change may be one that cannot be undone
     */
    static <T> T transact(WorldAccess world, boolean confirmed, Function<PatchJournal, T> change) {
        HeapBudget.beginChange();
        return BodyTransaction.call(world, bodies -> {
            T result = change.apply(new PatchJournal(world, confirmed, bodies));
            HeapBudget.commit();
            return result;
        });
    }

    /** Returns the edit that restores a tombstone, once {@link #keepTokens} has run. */
    Edit tokenFor(UndoTombstone tombstone) {
        String token = world.tombstones().newToken();
        newTokens.put(token, tombstone);
        return restoring(token);
    }

    static Edit restoring(String token) {
        return Edit.fromValue(
                Value.struct().put("op", "restore").put("token", token).build());
    }

    void keepTokens() {
        world.tombstones().keepAll(newTokens);
        world.tombstones().trim(newTokens.size());
    }

    WorldAccess world() {
        return world;
    }

    BodyTransaction bodies() {
        return bodies;
    }

    ResourceRules resources() {
        return resources;
    }

    void onRollback(Runnable step) {
        bodies.onRollback(step);
        // This comes last, so that a refusal rolls this step back too.
        HeapBudget.charge(BYTES_PER_STEP);
        HeapBudget.checkGrowth();
    }

    long create() {
        long entity = entities.create();
        onRollback(() -> entities.uncreate(entity));
        return entity;
    }

    /** As {@link EntityAccess#createCopyOf}. */
    long createCopyOf(long original) {
        long entity = entities.createCopyOf(original);
        if (entity != HandleBits.NONE) {
            onRollback(() -> entities.uncreate(entity));
        }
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
}
