package dev.espalier.ecs.internal.core.world;

import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.reflect.schema.Schema;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The state of a world's optional features. Each is made on first use, so an unused one costs nothing. */
public final class WorldExtensions {
    private static final String PAIRS = "dev.espalier.ecs.internal.feature.relations.RelationPairs";

    /**
     * The components in which the features keep what must be saved. They are listed by name, because they are in a
     * layer above this package.
     */
    static final List<String> COMPONENTS = List.of(
            // One per line, in alphabetical order.
            "dev.espalier.ecs.clusters.EntityEvicted",
            "dev.espalier.ecs.clusters.InCluster",
            "dev.espalier.ecs.internal.feature.clusters.EntityUnloaded",
            "dev.espalier.ecs.internal.feature.kinds.OfKind",
            PAIRS,
            "dev.espalier.ecs.prefabs.Prefab",
            "dev.espalier.ecs.prefabs.PrefabInstance",
            "dev.espalier.ecs.prefabs.PrefabPart",
            "dev.espalier.ecs.toggle.ComponentsDisabled",
            "dev.espalier.ecs.toggle.DisabledItself",
            "dev.espalier.ecs.toggle.EntityDisabled");

    /**
     * Whether a pool says what an entity is to a feature: its prefab, its kind, its cluster, or that it is disabled. An
     * entity's pairs are the game's own data.
     */
    public static boolean isMark(ComponentStore pool) {
        Class<?> type = pool.binding().javaType();
        return type != null && COMPONENTS.contains(type.getName()) && !isPairs(type);
    }

    /** Whether this is the component that holds an entity's pairs. */
    public static boolean isPairs(Class<?> type) {
        return type.getName().equals(PAIRS);
    }

    /** A feature's state may implement this to be notified of its world's lifecycle events. */
    public interface Listener {
        /** The frame is over; the inspector runs next. */
        default void frameEnded() {}

        /** A pool was made, and is still empty. */
        default void poolOpened(ComponentStore pool) {}

        /** A pool of values became one of a class, and was migrated from these types. */
        default void converted(Schema before) {}

        /** Every entity and global is gone. */
        default void reset() {}

        /** Adds a description of each inconsistency in its own indexes. */
        default void validate(List<String> problems) {}
    }

    private final LocalWorld world;
    private final IdentityHashMap<Class<?>, Object> byClass = new IdentityHashMap<>();
    private final List<Listener> listeners = new ArrayList<>();

    WorldExtensions(LocalWorld world) {
        this.world = world;
    }

    public <T> T get(Class<T> type, Function<LocalWorld, T> factory) {
        T extension = find(type);
        if (extension == null) {
            extension = factory.apply(world);
            byClass.put(type, extension);
            if (extension instanceof Listener listener) {
                listeners.add(listener);
            }
        }
        return extension;
    }

    public <T> @Nullable T find(Class<T> type) {
        return type.cast(byClass.get(type));
    }

    /** The listeners, oldest first. The list is live, so walk it by index. */
    public List<Listener> listeners() {
        return listeners;
    }

    void wire(ComponentStore store) {
        List.copyOf(listeners).forEach(listener -> listener.poolOpened(store));
        Set<Class<? extends PoolSetup.Initializer>> wirings = new LinkedHashSet<>();
        collect(store.binding().javaType(), wirings);
        for (Class<? extends PoolSetup.Initializer> wiring : wirings) {
            try {
                Constructor<? extends PoolSetup.Initializer> constructor = wiring.getDeclaredConstructor();
                constructor.setAccessible(true);
                constructor.newInstance().attach(world, store);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
    }

    private static void collect(@Nullable Class<?> type, Set<Class<? extends PoolSetup.Initializer>> wirings) {
        if (type != null && type.getClassLoader() != null) {
            PoolSetup wired = type.getDeclaredAnnotation(PoolSetup.class);
            if (wired != null) {
                wirings.add(wired.value());
            }
            collect(type.getSuperclass(), wirings);
            for (Class<?> implemented : type.getInterfaces()) {
                collect(implemented, wirings);
            }
        }
    }
}
