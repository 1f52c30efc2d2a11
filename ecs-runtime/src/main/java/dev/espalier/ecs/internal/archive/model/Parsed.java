package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.value.FieldPath;

/** An archive as a reader gives it, with what only its file knows. */
public record Parsed(Archive archive, String format, int version, boolean hadComments, Places places) {

    /** Finds values again in the file. */
    public interface Places {
        Places NONE = (table, cell, path) -> Problems.Position.UNKNOWN;

        /** Where this part of a component is, or the nearest thing around it. */
        Problems.Position of(Table table, int cell, FieldPath path);
    }
}
