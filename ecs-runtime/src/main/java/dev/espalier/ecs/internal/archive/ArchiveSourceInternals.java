package dev.espalier.ecs.internal.archive;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lets internal code read an {@code ArchiveSource}, which has no public method for it. */
public final class ArchiveSourceInternals {
    private static volatile @Nullable Function<Object, LinkedArchiveSource> unwrapper;

    private ArchiveSourceInternals() {}

    /** Called once, when {@code ArchiveSource} is initialised. */
    public static void open(Function<Object, LinkedArchiveSource> accessor) {
        unwrapper = accessor;
    }

    /** Reads and parses, within the default limits. */
    public static ParsedArchive parse(Object archiveSource, WorldAccess world, ProblemCollector problems) {
        return Objects.requireNonNull(unwrapper).apply(archiveSource).parse(LoadLimits.current(), world, problems);
    }
}
