package dev.espalier.ecs.internal.archive.load;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.Registry;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a load handles types that have changed since the save.
 *
 * @param strict refuses every difference
 * @param reroute gives the class for a name that no class answers to, or null
 * @param migrations has the migrations to run, where the world itself lacks the classes
 */
public record TypeDriftPolicy(
        boolean strict,
        @Nullable Function<String, @Nullable Class<?>> reroute,
        @Nullable Registry migrations) {
    public static final TypeDriftPolicy BY_NAME = new TypeDriftPolicy(false, null);

    public TypeDriftPolicy(boolean strict, @Nullable Function<String, @Nullable Class<?>> reroute) {
        this(strict, reroute, null);
    }

    Registry migrationsFor(WorldAccess world) {
        return migrations != null ? migrations : world.registry();
    }
}
