package dev.espalier.ecs.internal.access.bodies;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.reflect.internal.mapping.BodyModel;
import dev.espalier.reflect.internal.mapping.library.HeldResourceFinder;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyChanges;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyIdentity;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import dev.espalier.reflect.internal.mapping.library.box2d.PhysicsWorldStatus;
import dev.espalier.reflect.internal.mapping.library.box2d.RemovedBody;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The bodies of one atomic change to a world. If the change fails, they are put back as they were. Otherwise, once the
 * game's listeners have run, those that it left with no owner are taken out of the simulation.
 */
public final class BodyTransaction implements BodyChanges.Context {
    /** A body that left with a component of an entity. */
    private record Departure(RemovedBody removed, long entity, PoolAccess pool, boolean owned) {}

    final WorldAccess world;
    final BodyChanges changes = new BodyChanges(this);
    private final List<Departure> departures = new ArrayList<>(0);
    private @Nullable Map<Object, RemovedBody> removed;
    private List<BodyIdentity> watched = List.of();
    private List<BodyIdentity> placed = List.of();
    private @Nullable BodyHolders holdersBefore;
    private @Nullable Object inUse;
    private boolean accepted;

    private BodyTransaction(WorldAccess world) {
        this.world = world;
    }

    /** As {@link WorldAccess#atomically}, for a change that may build, write or remove bodies. */
    public static void run(WorldAccess world, Consumer<BodyTransaction> change) {
        BodyChanges open = BodyChanges.current();
        if (open != null && open.context() instanceof BodyTransaction outer && outer.world == world) {
            world.atomically(() -> outer.attempt(change));
            return;
        }
        BodyTransaction transaction = new BodyTransaction(world);
        try {
            world.atomically(() -> {
                BodyChanges.open(transaction.changes);
                try {
                    transaction.attempt(change);
                    transaction.accept();
                } finally {
                    BodyChanges.open(open);
                }
            });
        } finally {
            if (transaction.accepted) {
                transaction.finish();
            }
        }
    }

    /** As {@link #run}, with a result. */
    public static <T> T call(WorldAccess world, Function<BodyTransaction, T> change) {
        List<T> result = new ArrayList<>(1);
        run(world, transaction -> result.add(change.apply(transaction)));
        return result.get(0);
    }

    private void attempt(Consumer<BodyTransaction> change) {
        int mark = changes.mark();
        int known = departures.size();
        try {
            change.accept(this);
        } catch (RuntimeException | Error e) {
            changes.rollBackTo(mark);
            departures.subList(known, departures.size()).clear();
            throw e;
        }
    }

    private void accept() {
        accepted = true;
        if (!changes.placed().isEmpty()) {
            placed = changes.placed().stream().map(BodyIdentity::new).toList();
        }
    }

    /** Adds a step of the change's own to what a failure undoes, so that all is undone in order, newest first. */
    public void onRollback(Runnable step) {
        changes.onRollback(step);
    }

    private void finish() {
        if (departures.isEmpty() && watched.isEmpty() && placed.isEmpty()) {
            return;
        }
        BodyHolders now = new BodyHolders(world);
        Map<RemovedBody, Boolean> ownerless = new LinkedHashMap<>();
        for (Departure gone : departures) {
            boolean kept = now.of(gone.removed.body()).stream()
                    .anyMatch(holder -> holder.entity() == gone.entity
                            || (holder.pool().equals(gone.pool) && !gone.pool.givesCopies()));
            ownerless.merge(gone.removed, gone.owned && !kept, Boolean::logicalOr);
        }
        List<Runnable> steps = new ArrayList<>();
        ownerless.forEach((body, deactivate) -> steps.add(() -> body.finish(deactivate)));
        List<BodyIdentity> mayBeUnheld = new ArrayList<>(watched);
        // A listener may have given a new component a body of its own making. A view that only loads lists no
        // components.
        if (world.pools().stream().anyMatch(pool -> pool.size() > 0)) {
            mayBeUnheld.addAll(placed);
        }
        for (BodyIdentity identity : mayBeUnheld) {
            Object body = identity.body();
            if (now.of(body).isEmpty() && identity.isCurrent() && findInComponents(object -> object == body) == null) {
                steps.add(() -> Box2dObjects.abandon(body));
            }
        }
        runAll(steps);
    }

    /** A body that becomes inactive ends its contacts, of which the game's listener hears. */
    private void runAll(List<Runnable> steps) {
        RuntimeException failure = null;
        for (Runnable step : steps) {
            try {
                step.run();
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null && !world.loop().recentEdits().absorbFromListener(failure)) {
            throw new EcsException(
                    EcsException.Reason.GAME_FAILED,
                    "the change was made, but the game's contact listener threw " + failure,
                    failure);
        }
    }

    BodyHolders holdersBefore() {
        if (holdersBefore == null) {
            holdersBefore = new BodyHolders(world);
        }
        return holdersBefore;
    }

    /** Notes that a usable body leaves with a component. Every holder of one body gets the same record. */
    RemovedBody depart(Object body, long entity, PoolAccess pool, boolean owned) {
        removed = removed == null ? new LinkedHashMap<>() : removed;
        RemovedBody record = removed.computeIfAbsent(
                body,
                first -> new RemovedBody(
                        body, world.tombstones().removedBodies(), world.loop().tick(), !pool.givesCopies()));
        departures.add(new Departure(record, entity, pool, owned));
        return record;
    }

    /** For a change that may drop any component, and that is never undone. */
    public void watchAll() {
        watched = holdersBefore().bodies().stream()
                .filter(body -> Box2dObjects.whyUnusable(body) == null)
                .map(BodyIdentity::new)
                .toList();
    }

    /**
     * Makes the copies that follow duplicate these entities' own bodies.
     *
     * @param detached whether the copies are for a clipboard, and so get only the bodies' definitions
     */
    public void copying(long[] entities, boolean detached) {
        Set<Object> owned = Collections.newSetFromMap(new IdentityHashMap<>(2));
        for (long entity : entities) {
            Map<Object, BodyModel> held = BodyHolders.bodiesOf(world, entity);
            if (!held.isEmpty()) {
                owned.addAll(holdersBefore().ownedBy(entity, held));
            }
        }
        changes.copying(owned, detached);
    }

    /** Runs an edit inside a component. It may change the entity's bodies there, but not which bodies those are. */
    public <T> T editing(long entity, PoolAccess pool, Supplier<T> edit) {
        if (!BodyHolders.declaresBodies(world, pool) || !pool.has(entity)) {
            return edit.get();
        }
        Map<Object, BodyModel> before = BodyHolders.bodiesIn(world, pool, pool.raw(entity));
        Set<Object> editable = Collections.newSetFromMap(new IdentityHashMap<>(2));
        before.forEach((body, model) -> {
            if (!BodyHolders.namesOtherHolder(world, entity, body, model)) {
                editable.add(body);
            }
        });
        T result = changes.editing(editable, edit);
        Set<Object> after = BodyHolders.bodiesIn(world, pool, pool.raw(entity)).keySet();
        if (!before.keySet().containsAll(after)
                || before.keySet().stream().anyMatch(body -> !after.contains(body) && Box2dObjects.exists(body))) {
            throw new EcsException(
                    EcsException.Reason.UNSUPPORTED,
                    WorldLookup.describe(world.tree(), entity) + " "
                            + pool.type().shortName()
                            + ": an edit of a field cannot drop or exchange a body; remove the component, or switch off the body's \"active\"");
        }
        return result;
    }

    @Override
    public Object physicsWorld() {
        List<Object> worlds = holdersBefore().bodies().stream()
                .filter(Box2dObjects::exists)
                .map(Box2dObjects::worldOf)
                .distinct()
                .toList();
        if (worlds.size() > 1) {
            throw new ValueException(
                    FieldPath.root(),
                    "the game has several physics worlds, and a body's value does not say which is its own");
        }
        Object found = worlds.isEmpty()
                ? find(object -> Box2dObjects.isWorld(object.getClass()) && !PhysicsWorldStatus.isDisposed(object))
                : worlds.get(0);
        // Some games keep it only in a screen.
        found = found != null ? found : PhysicsWorldStatus.onlyWatched();
        if (found == null) {
            throw new ValueException(
                    FieldPath.root(), "a body needs a physics world, and no component, global or system holds one");
        }
        return found;
    }

    @Override
    public boolean isInUse(Object physicsWorld) {
        if (physicsWorld != inUse
                && (holdersBefore().bodies().stream().anyMatch(body -> Box2dObjects.worldOf(body) == physicsWorld)
                        || physicsWorld == PhysicsWorldStatus.onlyWatched()
                        || isHeld(physicsWorld))) {
            inUse = physicsWorld;
        }
        return physicsWorld == inUse;
    }

    @Override
    public boolean hasHolder(Object body) {
        return !holdersBefore().of(body).isEmpty();
    }

    @Override
    public boolean isHeld(Object object) {
        return find(each -> each == object) != null;
    }

    private @Nullable Object find(Predicate<Object> wanted) {
        HeldResourceFinder finder = HeldResourceFinder.ofObjects(wanted);
        for (Object system : world.loop().systemObjects()) {
            HeldResourceFinder.Found found = finder.in(system);
            if (found != null) {
                return found.resource();
            }
        }
        return findInComponents(wanted);
    }

    private @Nullable Object findInComponents(Predicate<Object> wanted) {
        HeldResourceFinder finder = HeldResourceFinder.ofObjects(wanted);
        List<Object> first = new ArrayList<>(1);
        BodyHolders.eachComponent(world, false, (pool, entity) -> {
            HeldResourceFinder.Found found = first.isEmpty() ? finder.in(pool.raw(entity)) : null;
            if (found != null) {
                first.add(found.resource());
            }
        });
        return first.isEmpty() ? null : first.get(0);
    }
}
