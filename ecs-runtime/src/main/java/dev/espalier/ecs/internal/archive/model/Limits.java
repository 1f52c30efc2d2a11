package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.internal.limit.Limit;

/**
 * The size limits of one load. They come from the {@link Limit} table unless the load's options override them.
 *
 * @param entities also bounds a pack's slots, live or free
 * @param nesting how many lists and objects deep a value may be
 */
public record Limits(int bytes, int entities, int nesting) {
    public Limits {
        if (bytes < 0 || entities < 0) {
            throw new IllegalArgumentException("a limit cannot be negative");
        }
        if (nesting < 1 || nesting > Limit.NESTING.ceiling()) {
            throw new IllegalArgumentException("the nesting limit must be from 1 to " + Limit.NESTING.ceiling());
        }
    }

    /** Returns the current values of the limit table. */
    public static Limits current() {
        return new Limits(Limit.FILE_SIZE.value(), Limit.ENTITIES.value(), Limit.NESTING.value());
    }

    public String tooManyBytes() {
        return refusal(Limit.FILE_SIZE, "the file", bytes);
    }

    public String tooManyEntities() {
        return refusal(Limit.ENTITIES, "the file", entities);
    }

    public String tooDeep() {
        return refusal(Limit.NESTING, "a nested value", nesting);
    }

    private static String refusal(Limit limit, String subject, int value) {
        return value == limit.value()
                ? limit.refusal(subject)
                : limit.over(subject, value) + "; raise it in the LoadOptions";
    }
}
