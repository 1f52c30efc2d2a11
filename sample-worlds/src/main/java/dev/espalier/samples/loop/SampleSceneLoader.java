package dev.espalier.samples.loop;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.GraftMap;
import dev.espalier.ecs.error.EcsException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Loads archives for a sample: warnings go to stderr, and a refusal stops the start. */
public final class SampleSceneLoader {
    private SampleSceneLoader() {}

    public static void unpack(World world, ArchiveSource source) {
        load(() -> Archives.unpack(world, source));
    }

    public static void graft(World world, Path file) {
        load(() -> Archives.graft(world, file));
    }

    private static void load(Supplier<GraftMap> loading) {
        try {
            loading.get().warnings().forEach(System.err::println);
        } catch (EcsException | UncheckedIOException e) {
            throw new CannotStartException(String.valueOf(e.getMessage()));
        }
    }
}
