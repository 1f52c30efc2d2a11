package dev.espalier.ecs.kinds;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.annotation.Opaque;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;

/**
 * A set of components, declared as a record: {@code record Player(Entity entity, Position position, Health health)}.
 * A field of type {@link Entity} is the entity itself. Nothing is stored: an entity is of the type while it has them all.
 */
@Opaque
public final class EntityType<T extends Record> {
    private final World world;
    private final Class<T> type;
    private final List<Class<?>> fields;
    private final List<Class<?>> components;
    private final Constructor<T> constructor;

    private EntityType(World world, Class<T> type) {
        this.world = world;
        this.type = type;
        fields = Arrays.stream(type.getRecordComponents())
                .<Class<?>>map(RecordComponent::getType)
                .toList();
        components = fields.stream()
                .filter(field -> field != Entity.class)
                .distinct()
                .toList();
        if (components.stream().anyMatch(Class::isPrimitive)) {
            throw new EcsException(
                    Reason.BAD_VALUE,
                    type.getSimpleName()
                            + " has a primitive field; each field of an entity type is a component's class");
        }
        try {
            constructor = type.getDeclaredConstructor(fields.toArray(Class<?>[]::new));
            constructor.setAccessible(true);
        } catch (NoSuchMethodException e) {
            throw new LinkageError(type.getName(), e);
        }
    }

    /** Keep the result: making it reflects on the record. */
    public static <T extends Record> EntityType<T> of(World world, Class<T> type) {
        return new EntityType<>(world, type);
    }

    /** Matches the entities that are of this type. */
    public Filter filter() {
        return Filter.all(components.toArray(Class<?>[]::new));
    }

    /** Whether the entity is alive and has every component. */
    public boolean is(Entity entity) {
        return world.isAlive(entity) && missing(entity).isEmpty();
    }

    /** The components that the entity lacks, in declared order. */
    public List<Class<?>> missing(Entity entity) {
        return components.stream()
                .filter(component -> !world.has(entity, component))
                .toList();
    }

    /** Gives the entity the default of each component that it lacks, or none if one cannot be added. */
    public T become(Entity entity) {
        LocalWorld inside = WorldInternals.inside(world);
        inside.slots().require(entity.bits());
        List<Class<?>> missing = missing(entity);
        missing.forEach(component -> WorldInternals.store(world, component).requireUnread(entity.index()));
        List<Object> defaults = missing.stream()
                .<Object>map(component -> world.registry().type(component).newDefault())
                .toList();
        inside.signals().together(() -> {
            for (int i = 0; i < missing.size(); i++) {
                WorldInternals.store(world, missing.get(i)).add(entity.index(), defaults.get(i));
            }
        });
        return as(entity);
    }

    /** The entity's components as the record; they are the same objects that {@link World#get} gives. */
    public T as(Entity entity) {
        LocalWorld inside = WorldInternals.inside(world);
        int slot = inside.slots().require(entity.bits());
        List<String> missing =
                missing(entity).stream().map(Class::getSimpleName).toList();
        if (!missing.isEmpty()) {
            throw inside.signals()
                    .violation(
                            Reason.NO_SUCH_COMPONENT,
                            inside.tree().describe(slot) + " is not a " + type.getSimpleName() + ": it lacks "
                                    + String.join(", ", missing) + "; use become, or test with is");
        }
        try {
            return constructor.newInstance(fields.stream()
                    .map(field -> field == Entity.class ? entity : world.get(entity, field))
                    .toArray());
        } catch (ReflectiveOperationException e) {
            throw new EcsException(
                    Reason.GAME_FAILED,
                    type.getSimpleName() + " refused " + inside.tree().describe(slot) + ": " + e.getCause(),
                    e.getCause());
        }
    }
}
