package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.binding.ClassBinding;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.NotAComponent;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The registry of a world's pools, by component class. */
final class PoolRegistry {
    private static final int RECENT = 1024;

    /** By a class's hash, the pool that was last asked for. It saves the map's probing in a game's inner loops. */
    private final @Nullable Pool<?>[] recent = new Pool<?>[RECENT];

    private final LocalWorld world;
    private final IdentityHashMap<Class<?>, Pool<?>> byClass = new IdentityHashMap<>();

    /** How many of the game's own command buffers have handed out provisional handles. Any thread may change it. */
    final AtomicInteger provisional = new AtomicInteger();

    PoolRegistry(LocalWorld world) {
        this.world = world;
    }

    @SuppressWarnings("unchecked") // Each class maps to the pool of its component type.
    <T> Pool<T> of(Class<T> type) {
        Pool<?> pool = recent[System.identityHashCode(type) & (RECENT - 1)];
        return (Pool<T>) (pool != null && pool.type == type ? pool : lookUp(type));
    }

    private Pool<?> lookUp(Class<?> type) {
        Pool<?> pool = byClass.get(type);
        pool = pool != null ? pool : open(type);
        recent[System.identityHashCode(type) & (RECENT - 1)] = pool;
        return pool;
    }

    /** The pool that an object belongs in. */
    @SuppressWarnings("unchecked") // An object is an instance of its own class.
    <T> Pool<T> holding(T component) {
        return of((Class<T>)
                Objects.requireNonNull(component, "a component cannot be null").getClass());
    }

    boolean anyProvisional() {
        return provisional.getPlain() > 0;
    }

    List<ComponentStore> stores(Class<?>[] types) {
        return Arrays.stream(types).map(type -> of(type).store).distinct().toList();
    }

    int countOn(Entity entity, Class<?>[] types) {
        int count = 0;
        for (Class<?> type : types) {
            count += of(type).has(entity) ? 1 : 0;
        }
        return count;
    }

    @SuppressWarnings("unchecked") // A primitive's class has its box as its type argument.
    <T> Global<T> global(Class<T> type, @Nullable String name) {
        ClassBinding<T> binding = world.stores().bind((Class<T>) componentType(type));
        return new Global<>(binding, world.stores().global(binding, name), name);
    }

    /** The type that a class's instances count as: the box of a primitive, and the enum of a constant with a body. */
    private static Class<?> componentType(Class<?> type) {
        if (type == Class.class) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE,
                    "a Class is not a component; pass an instance, or use obtain to add a type's default");
        }
        Class<?> above = type.getSuperclass();
        return (above != null && above.isEnum())
                ? above
                : MethodType.methodType(type).wrap().returnType();
    }

    private Pool<?> open(Class<?> type) {
        NotAComponent mistake = type.getAnnotation(NotAComponent.class);
        if (mistake != null) {
            throw world.signals()
                    .violation(
                            EcsException.Reason.BAD_VALUE,
                            "a " + type.getSimpleName() + " is not a component; " + mistake.value());
        }
        if (Modifier.isAbstract(type.getModifiers()) && !type.isPrimitive() && !type.isArray() && !type.isEnum()) {
            throw world.signals()
                    .violation(
                            EcsException.Reason.NO_SUCH_TYPE,
                            "no component is exactly a " + type.getSimpleName()
                                    + ", which is abstract; name each of its classes, or hold it in a field of a component");
        }
        Class<?> actual = componentType(type);
        Pool<?> pool = actual == type ? new Pool<>(world, this, type) : of(actual);
        byClass.put(type, pool);
        return pool;
    }
}
