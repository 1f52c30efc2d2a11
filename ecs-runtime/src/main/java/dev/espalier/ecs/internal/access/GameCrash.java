package dev.espalier.ecs.internal.access;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An exception that has escaped a system or a frame.
 *
 * @param system null for code outside the systems
 * @param entity the one that was being processed, or 0
 */
public record GameCrash(@Nullable String system, long entity, Throwable thrown) {
    private static final int MAX_CAUSES = 16;

    /** The exception and its causes, outermost first. */
    public static List<Throwable> chainOf(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .toList();
    }

    /** Worded to start a sentence. */
    public String thrower() {
        return system != null ? system : "Code outside the systems";
    }
}
