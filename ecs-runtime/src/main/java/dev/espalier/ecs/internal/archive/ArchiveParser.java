package dev.espalier.ecs.internal.archive;

import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.pack.PackReader;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.archive.scene.SceneReader;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Parses an archive, detecting from its content whether it is a scene or a pack. */
public final class ArchiveParser {
    private ArchiveParser() {}

    /** Reads either encoding, on any thread. A fatal error is both reported and thrown. */
    public static ParsedArchive parse(
            byte[] bytes, @Nullable URI source, LoadLimits limits, ProblemCollector problems) {
        return parse(bytes, source, limits, problems, PrefabFinder.offline());
    }

    /** Also follows a scene's links to prefab files. */
    public static ParsedArchive parse(
            byte[] bytes, @Nullable URI source, LoadLimits limits, ProblemCollector problems, PrefabFinder prefabs) {
        if (bytes.length > limits.bytes()) {
            throw problems.fatal(Reason.TOO_LARGE, limits.tooManyBytes());
        }
        try {
            return PackFormat.matches(bytes)
                    ? PackReader.read(bytes, source, limits, problems)
                    : SceneReader.read(bytes, source, limits, problems, prefabs);
        } catch (OutOfMemoryError e) {
            throw problems.outOfMemory(e);
        }
    }
}
