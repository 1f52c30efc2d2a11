package dev.espalier.ecs.internal.access.bodies;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.mapping.BodyModel;
import dev.espalier.reflect.internal.mapping.CopyScope;
import dev.espalier.reflect.internal.mapping.ObjectCopier;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import dev.espalier.reflect.internal.mapping.library.box2d.JointDefinition;
import dev.espalier.reflect.internal.mapping.library.box2d.RemovedBody;
import dev.espalier.reflect.value.ValueException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The bodies that one edit took out of a world with their components, which its undo brings back. */
public final class BodyRemoval {
    /** A component that holds bodies, with those of its own fields that have a body or a fixture. */
    private record Holding(TypeModel model, Object component, Map<Field, Object> fields) {}

    private final List<RemovedBody> bodies = new ArrayList<>(0);
    private final List<Holding> holdings = new ArrayList<>(0);
    private @Nullable BodyModel bodyModel;
    private @Nullable String lostJoint;

    /**
     * Takes on the bodies of a component that is about to be removed.
     *
     * @param isRebuilt whether the game itself fills a field again when the component is added
     * @return the bodies and fixtures that will be replaced in the component when it comes back
     */
    public Set<Object> add(
            BodyTransaction transaction, long entity, PoolAccess pool, Object component, Predicate<Field> isRebuilt) {
        WorldAccess world = transaction.world;
        Map<Object, BodyModel> stored = BodyHolders.bodiesIn(world, pool, component);
        Map<Field, Object> fields = box2dFieldsOf(component, isRebuilt);
        Map<Object, BodyModel> held = new LinkedHashMap<>(stored);
        fields.values().stream()
                .filter(object -> Box2dObjects.isBody(object.getClass()))
                .forEach(body ->
                        held.computeIfAbsent(body, first -> (BodyModel)
                                RegistryInternals.entryOf(world.registry().type(body.getClass()))
                                        .model()));
        Map<Object, BodyModel> all = BodyHolders.bodiesOf(world, entity);
        all.putAll(held);
        Set<Object> owned =
                held.isEmpty() ? Set.of() : transaction.holdersBefore().ownedBy(entity, all);
        Set<Object> covered = Collections.newSetFromMap(new IdentityHashMap<>());
        held.forEach((body, model) -> {
            // Such a component kept a destroyed body, whose object is now another entity's. The game might destroy
            // that.
            boolean stale = owned.isEmpty()
                    && !pool.givesCopies()
                    && transaction.holdersBefore().of(body).stream()
                            .anyMatch(holder -> holder.entity() != entity
                                    && holder.entity() == model.entityOf(body)
                                    && holder.pool().equals(pool));
            if (Box2dObjects.whyUnusable(body) != null && Box2dObjects.exists(body)) {
                throw new EcsException(
                        EcsException.Reason.ILLEGAL_STATE,
                        "a body cannot be removed now: " + Box2dObjects.whyUnusable(body));
            }
            if (Box2dObjects.exists(body) && !stale) {
                bodyModel = model;
                bodies.add(transaction.depart(body, entity, pool, owned.contains(body)));
                covered.add(body);
                Box2dObjects.fixturesOf(body).stream()
                        .filter(fields::containsValue)
                        .forEach(covered::add);
                noteLostJoint(body, owned.contains(body));
            }
        });
        if (!covered.isEmpty()) {
            holdings.add(new Holding(Objects.requireNonNull(BodyHolders.modelOf(world, pool)), component, fields));
        }
        return covered;
    }

    private void noteLostJoint(Object body, boolean owned) {
        for (Object joint : JointDefinition.jointsOf(body)) {
            if (owned && !JointDefinition.canBeMadeAgain(joint)) {
                lostJoint = JointDefinition.kindOf(joint);
            }
        }
    }

    /** A fixture or a transient body is not among the stored parts, but can be replaced in a field of the component. */
    private static Map<Field, Object> box2dFieldsOf(Object component, Predicate<Field> isRebuilt) {
        Map<Field, Object> fields = new LinkedHashMap<>(2);
        for (Field field : ReflectiveFields.of(component.getClass())) {
            boolean wanted = Box2dObjects.isBody(field.getType()) || Box2dObjects.isFixture(field.getType());
            Object held =
                    wanted && !component.getClass().isRecord() && !isRebuilt.test(field) && field.trySetAccessible()
                            ? ReflectiveFields.get(field, component)
                            : null;
            if (held != null) {
                fields.put(field, held);
            }
        }
        return fields;
    }

    public boolean holdsBodyOf(Object physicsWorld) {
        return bodies.stream().anyMatch(removed -> Box2dObjects.worldOf(removed.body()) == physicsWorld);
    }

    /** The kind of a joint that undo could not make again, if one of the bodies has any. */
    public @Nullable String lostJoint() {
        return lostJoint;
    }

    /**
     * Brings the bodies back, and puts them in the components in place of the old ones.
     *
     * @return for each component that had to be rebuilt, its replacement
     */
    public Map<Object, Object> restore(BodyTransaction transaction) {
        Map<Object, Object> replacements = new LinkedHashMap<>();
        try {
            bodies.forEach(body ->
                    body.restore(transaction.changes, transaction.world.loop().tick(), replacements));
        } catch (ValueException e) {
            throw new EcsException(EcsException.Reason.EXPIRED, "it cannot come back: " + e.problem(), e);
        }
        Map<Object, Object> originals = new LinkedHashMap<>();
        replacements.forEach((old, now) -> originals.put(now, old));
        if (replacements.entrySet().stream().allMatch(entry -> entry.getKey() == entry.getValue())) {
            return Map.of();
        }
        transaction.changes.onRollback(() -> replace(originals, replacements.values(), Map.of()));
        return replace(replacements, replacements.values(), replacements);
    }

    private Map<Object, Object> replace(
            Map<Object, Object> inStoredParts, Iterable<Object> restored, Map<Object, Object> inFields) {
        CopyScope scope = new CopyScope(LongUnaryOperator.identity());
        inStoredParts.forEach(scope::put);
        IdentityHashMap<Object, Object> rebuilt = new IdentityHashMap<>();
        for (Holding holding : holdings) {
            rebuilt.put(
                    holding.component,
                    Objects.requireNonNull(ObjectCopier.relink(holding.model, holding.component, scope)));
            holding.fields.forEach(
                    (field, old) -> ReflectiveFields.set(field, holding.component, inFields.getOrDefault(old, old)));
        }
        // The game's own object for a body often holds that body too.
        restored.forEach(object -> Objects.requireNonNull(bodyModel).relinkUserData(object, scope));
        return rebuilt;
    }

    /** Call it once undo can no longer bring the bodies back. */
    public void expire() {
        bodies.forEach(RemovedBody::expire);
    }
}
