package dev.espalier.ecs.internal.access;

import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the file entry that a live entity was loaded from.
 *
 * @param extras the keys of its entry that this release does not know, to be written again
 */
public record EntityOrigin(Load load, String id, Value.Struct extras) {

    /**
     * One load of one file.
     *
     * @param instance distinguishes this load from the world's others, and prefixes ids when they are saved together
     * @param source the file, which asset paths are relative to; null if it is not known
     */
    public record Load(String instance, @Nullable URI source) {}

    /** The oldest known file among some loads, which the globals and the entities that code made belong to. */
    public static @Nullable URI firstSource(List<Load> loads) {
        return loads.stream()
                .map(Load::source)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
