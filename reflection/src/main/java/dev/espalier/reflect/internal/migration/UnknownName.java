package dev.espalier.reflect.internal.migration;

import java.util.List;

/**
 * A name in a file that the schema lacks.
 *
 * @param owner the name, as files use it, of the type that lacks it; empty for a type
 */
public record UnknownName(Sort sort, String owner, String name) {
    /** What kind of thing the name refers to. */
    public enum Sort {
        TYPE,
        FIELD,
        CONSTANT,
        CASE
    }

    /** {@code Stats}, {@code Health.life} or {@code Mood.CROSS}, which is how a user names it. */
    public String key() {
        return sort == Sort.TYPE ? name : owner + "." + name;
    }

    /** Whether a user's text refers to this name. The text may leave out a type's package. */
    public boolean matches(String text) {
        String type = sort == Sort.TYPE ? name : owner;
        String brief = type.substring(type.lastIndexOf('.') + 1);
        return List.of(key(), sort == Sort.TYPE ? brief : brief + "." + name).contains(text);
    }
}
