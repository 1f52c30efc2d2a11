package dev.espalier.inspector.internal.engines.common;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.ActorModel;
import dev.espalier.reflect.internal.mapping.library.HeldResourceFinder;
import dev.espalier.reflect.internal.mapping.library.Scene2dActors;
import dev.espalier.reflect.internal.values.HandleBits;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which components held which actors when their pools were included, and so whose each actor is. */
final class ActorHolders {
    /** The rank is the size of the pool, since most entities with an actor keep it in the same type of component. */
    private record Holder(long entity, PoolAccess pool, int rank) {}

    private final IdentityHashMap<Object, List<Holder>> byActor = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Long> entities = new IdentityHashMap<>();
    private final Map<PoolAccess, Map<Object, Integer>> groups = new HashMap<>();
    private final Map<PoolAccess, Integer> ranks = new HashMap<>();
    private final Set<Object> ofSystems = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Includes the pools whose classes declare actors. */
    ActorHolders(ForeignWorld world) {
        world.pools().stream()
                .filter(pool -> ActorModel.isDeclaredIn(world.modelOf(pool)))
                .forEach(this::include);
        for (Object system : world.adapter().systems()) {
            for (Field field : ReflectiveFields.of(system.getClass())) {
                if ((Scene2dActors.isActor(field.getType()) || Scene2dActors.is(field.getType(), "Stage"))
                        && field.trySetAccessible()
                        && ReflectiveFields.get(field, system) != null) {
                    ofSystems.add(ReflectiveFields.get(field, system));
                }
            }
        }
    }

    /** The actors that a component leads to, without those that only other actors lead to. */
    static List<Object> actorsIn(Object component) {
        return HeldResourceFinder.allIn(component, Scene2dActors::isActor);
    }

    void include(PoolAccess pool) {
        if (groups.containsKey(pool)) {
            return;
        }
        groups.put(pool, new IdentityHashMap<>());
        ranks.put(pool, pool.size());
        for (long entity = pool.next(0); entity != HandleBits.NONE; entity = pool.next(HandleBits.index(entity) + 1)) {
            if (pool.has(entity)) {
                include(pool, entity, pool.raw(entity));
            }
        }
    }

    /** Includes one component of an included pool. A scan does not show one that the change has only staged. */
    void include(PoolAccess pool, long entity, Object component) {
        if (entities.put(component, entity) != null) {
            return;
        }
        for (Object actor : actorsIn(component)) {
            byActor.computeIfAbsent(actor, first -> new ArrayList<>(1))
                    .add(new Holder(entity, pool, ranks.getOrDefault(pool, 0)));
            Object parent = Scene2dActors.parentOf(actor);
            if (parent != null && Scene2dActors.isMovable(actor) && !byActor.containsKey(parent)) {
                Objects.requireNonNull(groups.get(pool)).merge(parent, 1, Integer::sum);
            }
        }
    }

    /** The entity of a component in an included pool, or 0. */
    long entityOf(Object component) {
        return entities.getOrDefault(component, HandleBits.NONE);
    }

    boolean holds(PoolAccess pool, Object actor) {
        return byActor.getOrDefault(actor, List.of()).stream().anyMatch(holder -> holder.pool.equals(pool));
    }

    /**
     * The entity whose own an actor is. Others only refer to it, as they might to their target. It is 0 for an actor that
     * several entities have an equal claim to, or that a system holds.
     */
    long ownerOf(Object actor) {
        long owner = HandleBits.NONE;
        int highest = -1;
        for (Holder holder : byActor.getOrDefault(actor, List.of())) {
            if (holder.rank >= highest) {
                owner = holder.rank > highest || holder.entity == owner ? holder.entity : HandleBits.NONE;
                highest = holder.rank;
            }
        }
        return ofSystems.contains(actor) || !Scene2dActors.isMovable(actor) ? HandleBits.NONE : owner;
    }

    @Nullable
    Object usualGroupOf(PoolAccess pool) {
        return groups.getOrDefault(pool, Map.of()).entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    List<Object> stagesOfSystems() {
        return ofSystems.stream()
                .filter(held -> !Scene2dActors.isActor(held.getClass()))
                .toList();
    }
}
