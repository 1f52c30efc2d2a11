package dev.espalier.ecs.internal.archive;

import dev.espalier.ecs.internal.archive.model.Parsed;
import dev.espalier.ecs.internal.archive.model.Problems;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Lets internal code read an {@code ArchiveSource}, which has no public method for it. */
public final class Sources {
    private static volatile @Nullable BiFunction<Object, Problems, Parsed> door;

    private Sources() {}

    /** Called once, when {@code ArchiveSource} is initialised. */
    public static void open(BiFunction<Object, Problems, Parsed> parser) {
        door = parser;
    }

    /** Reads and parses, within the default limits. */
    public static Parsed parse(Object archiveSource, Problems problems) {
        return Objects.requireNonNull(door).apply(archiveSource, problems);
    }
}
