package dev.espalier.ecs.internal.access.bodies;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.internal.mapping.BodyModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyReader;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Which components held which bodies when this was made, and so whose each body is. */
public final class BodyHolders {
    /** The rank is the size of the pool, since most entities with a body keep it in the same type of component */
    record Holder(long entity, PoolAccess pool, int rank) {}

    private final Map<Object, List<Holder>> byBody = new LinkedHashMap<>();

    BodyHolders(WorldAccess world) {

        eachComponent(world, true, (pool, entity) -> {
            Holder holder = new Holder(entity, pool, entity == WorldAccess.GLOBALS ? Integer.MAX_VALUE : pool.size());
            bodiesIn(world, pool, pool.raw(entity))
                    .keySet()
                    .forEach(body -> byBody.computeIfAbsent(body, first -> new ArrayList<>(1))
                            .add(holder));
        });
    }

    /** Gives each component and global that has a class, or only those whose class declares a body. */
    static void eachComponent(WorldAccess world, boolean withBodies, BiConsumer<PoolAccess, Long> visitor) {
        for (PoolAccess pool : world.pools()) {
            if (withBodies ? declaresBodies(world, pool) : pool.javaType() != null) {
                for (long entity = pool.next(0);
                        entity != HandleBits.NONE;
                        entity = pool.next(HandleBits.index(entity) + 1)) {
                    if (pool.has(entity)) {
                        visitor.accept(pool, entity);
                    }
                }
            }
        }
        for (PoolAccess global : world.globals()) {
            if (withBodies ? declaresBodies(world, global) : global.javaType() != null) {
                visitor.accept(global, WorldAccess.GLOBALS);
            }
        }
    }

    static @Nullable TypeModel modelOf(WorldAccess world, PoolAccess pool) {
        return pool.javaType() == null ? null : world.modelOf(pool);
    }

    /** Whether a pool's class is a body, or has one among its stored parts. */
    public static boolean declaresBodies(WorldAccess world, PoolAccess pool) {
        TypeModel model = modelOf(world, pool);
        return model != null && model.declaresBodies();
    }

    /** The bodies in a component's stored parts, each with its model. Some may be destroyed. */
    static Map<Object, BodyModel> bodiesIn(WorldAccess world, PoolAccess pool, Object component) {
        Map<Object, BodyModel> bodies = new LinkedHashMap<>(2);
        TypeModel model = modelOf(world, pool);
        if (model != null) {
            BodyModel.eachBody(model, component, (bodyModel, body) -> bodies.put(body, bodyModel));
        }
        return bodies;
    }

    /** The bodies of all an entity's components whose classes declare any. */
    static Map<Object, BodyModel> bodiesOf(WorldAccess world, long entity) {
        Map<Object, BodyModel> bodies = new LinkedHashMap<>(2);
        for (PoolAccess pool : world.poolsOf(entity)) {
            if (declaresBodies(world, pool)) {
                bodies.putAll(bodiesIn(world, pool, pool.raw(entity)));
            }
        }
        return bodies;
    }

    /** Whether a body's user data is another entity, which holds it too. */
    public static boolean namesOtherHolder(WorldAccess world, long entity, Object body, BodyModel model) {
        long named = model.entityOf(body);
        return named != entity
                && world.entities().isAlive(named)
                && bodiesOf(world, named).containsKey(body);
    }

    Set<Object> bodies() {
        return byBody.keySet();
    }

    List<Holder> of(Object body) {
        return byBody.getOrDefault(body, List.of());
    }

    /**
     * Those of an entity's usable bodies that are its own. Any other it only refers to, as it might to its target or to
     * the ground that it stands on.
     */
    Set<Object> ownedBy(long entity, Map<Object, BodyModel> held) {
        Set<Object> owned = Collections.newSetFromMap(new IdentityHashMap<>(2));
        List<Object> scenery = new ArrayList<>();
        held.forEach((body, model) -> {
            if (Box2dObjects.whyUnusable(body) != null) {
                return;
            }
            long named = model.entityOf(body);
            if (named == entity) {
                owned.add(body);
            } else if (of(body).stream().noneMatch(holder -> holder.entity == named) && ranksHighest(entity, body)) {
                (BodyReader.readWithoutFixtures(body).type == BodyState.Type.StaticBody ? scenery : owned).add(body);
            }
        });
        if (owned.isEmpty()) {
            owned.addAll(scenery);
        }
        return owned;
    }

    private boolean ranksHighest(long entity, Object body) {
        if (of(body).stream().anyMatch(holder -> holder.pool.givesCopies())) {
            // Actors have no common component that tells an owner from the rest. The body is an entity itself there.
            return of(body).stream()
                    .allMatch(holder -> holder.entity == entity || holder.pool.raw(holder.entity) == body);
        }
        int own = of(body).stream()
                .filter(holder -> holder.entity == entity)
                .mapToInt(Holder::rank)
                .max()
                .orElse(0);
        return of(body).stream().allMatch(holder -> holder.rank <= own);
    }
}
