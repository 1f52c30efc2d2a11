package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.internal.tree.Json;

/**
 * The most that a load accepts.
 *
 * @param entities also bounds a pack's slots, live or free
 * @param nesting how many lists and objects deep a value may be
 */
public record Limits(int bytes, int entities, int nesting) {
    public static final Limits DEFAULT = new Limits(1 << 30, 1 << 24, Json.MAX_DEPTH);

    public Limits {
        if (bytes < 0 || entities < 0) {
            throw new IllegalArgumentException("a limit cannot be negative");
        }
        if (nesting < 1 || nesting > Json.MAX_DEPTH) {
            throw new IllegalArgumentException("the nesting limit must be from 1 to " + Json.MAX_DEPTH);
        }
    }

    public String tooManyBytes() {
        return "the file is larger than the limit of " + bytes + " bytes";
    }

    public String tooManyEntities() {
        return "the file has more entities than the limit of " + entities;
    }

    public String tooDeep() {
        return "a value is nested deeper than the limit of " + nesting;
    }
}
