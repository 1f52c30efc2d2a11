package dev.espalier.ecs.internal.archive;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.ecs.internal.archive.model.Parsed;
import dev.espalier.ecs.internal.archive.model.Problems;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets internal code read an {@code ArchiveSource}, which has no public method for it. */
public final class Sources {
    private static volatile @Nullable Function<Object, Source> door;

    private Sources() {}

    /** Called once, when {@code ArchiveSource} is initialised. */
    public static void open(Function<Object, Source> inside) {
        door = inside;
    }

    /** Reads and parses, within the default limits. */
    public static Parsed parse(Object archiveSource, WorldAccess world, Problems problems) {
        return Objects.requireNonNull(door).apply(archiveSource).parse(Limits.current(), world, problems);
    }
}
