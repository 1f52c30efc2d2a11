package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.archive.model.ArchiveColumn;
import dev.espalier.reflect.schema.Kind;

/**
 * One column of a {@link SnapshotTable}.
 *
 * @param field empty where the cells are whole components
 * @param part a field of the object in {@code field}, such as a vector's x; or empty
 * @param kind {@code ANY} for values
 */
record SnapshotColumn(String field, String part, Kind.Scalar kind) {
    static final SnapshotColumn WHOLE = values("");

    private static final String OVERRIDE = "$stored";

    static SnapshotColumn values(String field) {
        return new SnapshotColumn(field, "", Kind.Scalar.ANY);
    }

    /** Comes after a field's numeric columns. A cell that is not null replaces those numbers as the field's value. */
    static SnapshotColumn override(String field) {
        return new SnapshotColumn(field, OVERRIDE, Kind.Scalar.ANY);
    }

    boolean isOverride() {
        return part.equals(OVERRIDE);
    }

    static SnapshotColumn ints(String field) {
        return new SnapshotColumn(field, "", Kind.Scalar.INT);
    }

    /** How many arrays of ints hold it: none for values, and for 64 bits the low halves and then the high ones. */
    int words() {
        return kind == Kind.Scalar.ENTITY ? 2 : (ArchiveColumn.width(kind) + Integer.BYTES - 1) / Integer.BYTES;
    }
}
