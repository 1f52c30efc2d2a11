package dev.espalier.ecs.internal.archive.load;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a load meets types that have changed since the save.
 *
 * @param strict refuses every difference
 * @param reroute gives the class for a name that no class answers to, or null
 */
public record Drift(boolean strict, @Nullable Function<String, @Nullable Class<?>> reroute) {
    public static final Drift BY_NAME = new Drift(false, null);
}
