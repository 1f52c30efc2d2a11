package dev.espalier.ecs.internal.archive.model;

import java.util.stream.Stream;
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

    /** How bad a problem is. Both kinds fail validation. */
    public enum Severity {
        /** A game refuses the file. */
        ERROR,
        /** The file loads, with something left out. */
        WARNING
    }

    /** Whether the load left something out, which a save would then take out of the file. */
    public boolean isLoss() {
        return severity == Severity.WARNING && describesLoss(message);
    }

    public static boolean describesLoss(String message) {
        return Stream.of(
                        "dangling reference",
                        "no longer has its parent",
                        "from a later release, and is left out",
                        "is only inside this scene")
                .anyMatch(message::contains);
    }

    /** {@code file:line:column: entity: message}, without the parts that are not known. */
    @Override
    public String toString() {
        return file + (line > 0 ? ":" + line + ":" + column : "") + ": " + (entity == null ? "" : entity + ": ")
                + message;
    }
}
