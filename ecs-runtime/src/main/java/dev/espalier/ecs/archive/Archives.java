package dev.espalier.ecs.archive;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.load.ArchiveLoader;
import dev.espalier.ecs.internal.archive.load.LoadPlan;
import dev.espalier.ecs.internal.archive.load.LoadedEntities;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.save.WorldCopy;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import java.nio.file.Path;

/**
 * Saves and loads worlds, as binary packs or JSON scenes. Call each method on the world's thread; each takes time in
 * proportion to the entities that it moves.
 *
 * <p>A load tells the encoding from the content, and is all or nothing: if it throws, the world and the handles that it
 * gives next are as they were. A broken, too new or too large archive is refused with an {@link
 * dev.espalier.ecs.error.EcsException}, and a fault of the disk with an {@link java.io.UncheckedIOException}.
 */
public final class Archives {
    private Archives() {}

    /** Saves a whole world, as a pack or a scene by the file's name. If this fails, an older file stays whole. */
    public static SaveReport pack(World world, Path file) {
        return pack(world, file, SaveOptions.defaults());
    }

    /** Saves some of a world, as {@link #pack(World, Path)} does. */
    public static SaveReport pack(World world, Path file, SaveOptions options) {
        return snapshot(world, options).writeTo(file);
    }

    /** Does the quick part of a save, which is copying the world. The snapshot can be written on any thread. */
    public static Snapshot snapshot(World world, SaveOptions options) {
        WorldAccess access = WorldInternals.inside(world);
        return new Snapshot(new WorldCopy(access, options.scope(access.registry())), options.prefabs());
    }

    /**
     * Loads into a world that has no entities, globals included. A pack gives the same handles and free list, so that
     * later creates match too; a scene numbers its entities in file order.
     */
    public static GraftMap unpack(World world, Path file) {
        return unpack(world, ArchiveSource.of(file), LoadOptions.defaults());
    }

    /** As {@link #unpack(World, Path)}, from anywhere. */
    public static GraftMap unpack(World world, ArchiveSource source) {
        return unpack(world, source, LoadOptions.defaults());
    }

    /** As {@link #unpack(World, Path)}, with options. A parent among them is refused, since the world has none. */
    public static GraftMap unpack(World world, ArchiveSource source, LoadOptions options) {
        return load(world, source, options, LoadPlan.Mode.UNPACK);
    }

    /** Adds an archive's entities to any world, with fresh handles. The archive's globals are not loaded. */
    public static GraftMap graft(World world, Path file) {
        return graft(world, ArchiveSource.of(file), LoadOptions.defaults());
    }

    /** As {@link #graft(World, Path)}, from anywhere. */
    public static GraftMap graft(World world, ArchiveSource source) {
        return graft(world, source, LoadOptions.defaults());
    }

    /** As {@link #graft(World, Path)}, with options. */
    public static GraftMap graft(World world, ArchiveSource source, LoadOptions options) {
        return load(world, source, options, LoadPlan.Mode.GRAFT);
    }

    private static GraftMap load(World world, ArchiveSource source, LoadOptions options, LoadPlan.Mode way) {
        WorldAccess access = WorldInternals.inside(world);
        ProblemCollector problems = new ProblemCollector(source.toString());
        ParsedArchive parsed = source.inside().parse(options.limits(), access, problems);
        LoadedEntities loaded = ArchiveLoader.load(
                access,
                parsed,
                options.plan(way, access.registry(), source.inside().uri()),
                problems);
        options.runHook(loaded, access.entities()::isAlive);
        return new GraftMap(
                loaded, problems.list().stream().map(ArchiveProblem::toString).toList());
    }
}
