package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.reflect.internal.mapping.CopyScope;
import dev.espalier.reflect.internal.mapping.library.ActorDestinations;
import dev.espalier.reflect.internal.mapping.library.ActorDestinations.Destination;
import dev.espalier.reflect.internal.mapping.library.ActorDestinations.Origin;
import dev.espalier.reflect.internal.mapping.library.HeldResourceFinder;
import dev.espalier.reflect.internal.mapping.library.Scene2dActors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the stages in step with one change to a world whose components hold actors. The game's listeners go first, since
 * many games add and remove actors there. What they leave undone is done afterwards.
 */
final class ActorStaging {
    private record Arrival(Object actor, Destination destination, long entity, PoolAccess pool) {}

    private record Departure(Object actor, Destination place, long entity, PoolAccess pool) {}

    private final ForeignWorld world;
    private final HeldResourceFinder anyActor = new HeldResourceFinder(Scene2dActors::isActor);
    private final Set<PoolAccess> touched = new LinkedHashSet<>();
    private final List<Arrival> arrivals = new ArrayList<>();
    private final List<Departure> departures = new ArrayList<>();
    private @Nullable ActorHolders before;

    ActorStaging(ForeignWorld world) {
        this.world = world;
    }

    private List<Object> actorsIn(PoolAccess pool, @Nullable Object component) {
        if (component == null || pool.givesCopies() || anyActor.in(component) == null) {
            return List.of();
        }
        if (before == null) {
            before = new ActorHolders(world);
        }
        touched.add(pool);
        before.include(pool);
        return ActorHolders.actorsIn(component);
    }

    /** Call it before a pool's component is exchanged. A null stands for none. */
    void exchanging(long entity, PoolAccess pool, @Nullable Object old, @Nullable Object next) {
        for (Object actor : actorsIn(pool, old)) {
            Objects.requireNonNull(before).include(pool, entity, Objects.requireNonNull(old));
            if (before.ownerOf(actor) == entity) {
                departures.add(new Departure(actor, ActorDestinations.placeOf(actor, Origin.REMOVED), entity, pool));
            }
        }
        for (Object actor : actorsIn(pool, next)) {
            Destination destination = ActorDestinations.of(actor);
            if (destination != null) {
                long owner = Objects.requireNonNull(before).ownerOf(actor);
                if (destination.origin() == Origin.REMOVED
                        && owner != 0
                        && owner != entity
                        && before.holds(pool, actor)) {
                    throw new EcsException(
                            EcsException.Reason.EXPIRED,
                            "it cannot come back: the game has given its actor to another entity");
                }
                arrivals.add(new Arrival(actor, destination, entity, pool));
            }
        }
    }

    /** The links to copy a component with, which tell the actors that get a copy from those that are only referred to. */
    LongUnaryOperator copying(PoolAccess pool, Object component, LongUnaryOperator relink) {
        if (actorsIn(pool, component).isEmpty()) {
            return relink;
        }
        ActorHolders holders = Objects.requireNonNull(before);
        long original = holders.entityOf(component);
        CopyScope scope = relink instanceof CopyScope given ? given : new CopyScope(relink);
        scope.setOwnership(new CopyScope.Ownership() {
            @Override
            public boolean owns(Object actor) {
                long owner = holders.ownerOf(actor);
                // A component of no entity is on the clipboard, where the actors that are its own wait for a place.
                return original == 0
                        ? owner == 0 && ActorDestinations.of(actor) != null
                        : owner != 0 && (owner == original || relink.applyAsLong(owner) != owner);
            }

            @Override
            public boolean isOriginal(Object object) {
                return original != 0
                        && world.adapter().isComponent(object.getClass())
                        && world.poolsOf(original).stream().anyMatch(each -> each.raw(original) == object);
            }

            @Override
            public boolean isReference(Class<?> type) {
                return world.adapter().isReference(type);
            }
        });
        return scope;
    }

    /** Call it once the change has been made or rolled back. */
    void finish() {
        if (arrivals.isEmpty() && departures.isEmpty()) {
            return;
        }
        ActorHolders now = new ActorHolders(world);
        touched.forEach(now::include);
        Set<Object> handled = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Departure gone : departures) {
            if (!now.holds(gone.pool, gone.actor)
                    && now.ownerOf(gone.actor) != gone.entity
                    && handled.add(gone.actor)) {
                leave(gone);
            }
        }
        // From the lowest place up, so that those of one group get their old places.
        arrivals.sort(Comparator.comparingInt(arrival -> arrival.destination.index()));
        for (Arrival arrival : arrivals) {
            if (arrival.pool.has(arrival.entity)
                    && ActorHolders.actorsIn(arrival.pool.raw(arrival.entity)).stream()
                            .anyMatch(held -> held == arrival.actor)
                    && ActorDestinations.of(arrival.actor) != null) {
                ActorDestinations.remove(arrival.actor);
                enter(arrival, now);
            }
        }
    }

    private static void leave(Departure gone) {
        ActorDestinations.put(gone.actor, gone.place);
        Object parent = Scene2dActors.parentOf(gone.actor);
        if (parent != null) {
            // Actor.remove is where a game frees what an actor owns, which undo could not bring back.
            Scene2dActors.call(parent, "removeActor", gone.actor);
        }
    }

    private void enter(Arrival arrival, ActorHolders now) {
        if (Scene2dActors.parentOf(arrival.actor) == null) {
            Object group = arrival.destination.origin() == Origin.LOADED
                    ? usualGroup(arrival.pool, now)
                    : arrival.destination.group().get();
            if (group != null) {
                Scene2dActors.call(group, "addActorAt", arrival.destination.index(), arrival.actor);
            }
        }
    }

    /** The group that most actors of a pool were in, or else the root of the only stage that the systems hold. */
    private @Nullable Object usualGroup(PoolAccess pool, ActorHolders now) {
        Object group = Objects.requireNonNull(before).usualGroupOf(pool);
        if (group != null) {
            return group;
        }
        List<Object> stages = now.stagesOfSystems();
        return stages.size() == 1 ? Scene2dActors.get(stages.get(0), "root") : null;
    }
}
