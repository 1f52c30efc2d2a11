package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.internal.archive.model.Column;
import dev.espalier.reflect.schema.Kind;

/**
 * One column of a {@link Sheet}.
 *
 * @param field empty where the cells are whole components
 * @param part a field of the object in {@code field}, such as a vector's x; or empty
 * @param kind {@code ANY} for values
 */
record Lane(String field, String part, Kind.Scalar kind) {
    static final Lane WHOLE = values("");

    private static final String OVERRIDE = "$stored";

    static Lane values(String field) {
        return new Lane(field, "", Kind.Scalar.ANY);
    }

    /** Comes after a field's numeric columns. A cell that is not null replaces those numbers as the field's value. */
    static Lane override(String field) {
        return new Lane(field, OVERRIDE, Kind.Scalar.ANY);
    }

    boolean isOverride() {
        return part.equals(OVERRIDE);
    }

    static Lane ints(String field) {
        return new Lane(field, "", Kind.Scalar.INT);
    }

    /** How many arrays of ints hold it: none for values, and for 64 bits the low halves and then the high ones. */
    int words() {
        return kind == Kind.Scalar.ENTITY ? 2 : (Column.width(kind) + Integer.BYTES - 1) / Integer.BYTES;
    }
}
