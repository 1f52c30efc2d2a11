package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.internal.io.ResourceLimit;

/**
 * The size limits of one load. They come from the {@link ResourceLimit} table unless the load's options override them.
 *
 * @param entities also bounds a pack's slots, live or free
 * @param nesting how many lists and objects deep a value may be
 */
public record LoadLimits(int bytes, int entities, int nesting) {
    public LoadLimits {
        if (bytes < 0 || entities < 0) {
            throw new IllegalArgumentException("a limit cannot be negative");
        }
        if (nesting < 1 || nesting > ResourceLimit.NESTING.ceiling()) {
            throw new IllegalArgumentException(
                    "the nesting limit must be from 1 to " + ResourceLimit.NESTING.ceiling());
        }
    }

    /** Returns the current values of the limit table. */
    public static LoadLimits current() {
        return new LoadLimits(
                ResourceLimit.FILE_SIZE.value(), ResourceLimit.ENTITIES.value(), ResourceLimit.NESTING.value());
    }

    public String tooManyBytes() {
        return refusal(ResourceLimit.FILE_SIZE, "the file", bytes);
    }

    public String tooManyEntities() {
        return refusal(ResourceLimit.ENTITIES, "the file", entities);
    }

    public String tooDeep() {
        return refusal(ResourceLimit.NESTING, "a nested value", nesting);
    }

    private static String refusal(ResourceLimit limit, String subject, int value) {
        return value == limit.value()
                ? limit.refusal(subject)
                : limit.over(subject, value) + "; raise it in the LoadOptions";
    }
}
