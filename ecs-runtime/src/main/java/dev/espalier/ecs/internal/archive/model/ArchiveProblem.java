package dev.espalier.ecs.internal.archive.model;

import org.jspecify.annotations.Nullable;

/**
 * An error or a warning about an archive.
 *
 * @param line from 1; 0 where it is not known, as in a pack
 * @param entity the name and id of the entity that it concerns
 */
public record ArchiveProblem(
        Severity severity,
        String file,
        int line,
        int column,
        @Nullable String entity,
        String message) {

    /** How bad a problem is. Every kind fails validation. */
    public enum Severity {
        /** A game refuses the file. */
        ERROR,
        /** The file loads with something left out, which a save would then take out of the file. */
        LOSS,
        /** The file loads, though something in it is not used as written. */
        WARNING
    }

    public boolean isLoss() {
        return severity == Severity.LOSS;
    }

    /** {@code file:line:column: entity: message}, without the parts that are not known. */
    @Override
    public String toString() {
        return file + (line > 0 ? ":" + line + ":" + column : "") + ": " + (entity == null ? "" : entity + ": ")
                + message;
    }
}
