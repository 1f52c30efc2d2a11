package dev.espalier.ecs.internal.archive;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.load.ArchiveLoader;
import dev.espalier.ecs.internal.archive.load.DanglingObjectCheck;
import dev.espalier.ecs.internal.archive.load.LoadPlan;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.ColorKey;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads, validates and writes archives for the editor and the command line, without a running game. May be called on
 * any thread. A bad archive is refused with an {@link EcsException}, and an I/O failure with an
 * {@link java.io.UncheckedIOException}; both name the file.
 */
public final class ArchiveFiles {
    public static final List<Class<?>> STANDARD_COMPONENTS = List.of(
            Transform2D.class,
            Sprite.class,
            Shape.class,
            TileLayer.class,
            Tileset.class,
            TilesetDetails.class,
            IntGrid.class,
            AutoTiles.class,
            TileRules.class,
            ColorKey.class,
            SpriteFrames.class,
            NineSlice.class,
            TextBlock.class,
            LayerParallax.class,
            LevelBounds.class);

    private ArchiveFiles() {}

    /**
     * A file that has been loaded into a world.
     *
     * @param format {@code scene} or {@code pack}
     * @param problems values that do not fit and were kept, and references that were lost
     */
    public record Opened(World world, String format, int version, List<ArchiveProblem> problems) {}

    /**
     * A summary of what a file holds.
     *
     * @param pools the number of components by the type's name in the file, sorted by that name
     */
    public record Info(String format, int version, int entities, Map<String, Integer> pools, long tiles) {}

    /** Creates a world for a file's content. No type name in it loads one of the game's classes. */
    public static World valueWorld() {
        World world = new World();
        RegistryInternals.serveFile(world.registry());
        return world;
    }

    /** Creates an empty world with the standard components registered, for a new file. */
    public static World newWorld() {
        World world = valueWorld();
        registerStandardComponents(world.registry());
        return world;
    }

    public static void registerStandardComponents(Registry registry) {
        STANDARD_COMPONENTS.forEach(registry::type);
    }

    /** As {@link #newWorld()}, and also declares a project's types. */
    public static World newWorld(Collection<TypeDef> known) {
        World world = newWorld();
        WorldInternals.inside(world).declare(List.copyOf(known));
        return world;
    }

    /** Loads leniently into a new world. A file whose structure is broken is still refused. */
    public static Opened open(byte[] bytes, @Nullable URI source, String displayName) {
        return open(bytes, source, displayName, List.of());
    }

    /** As {@link #open(byte[], URI, String)}, into a world that knows a project's types. */
    public static Opened open(byte[] bytes, @Nullable URI source, String displayName, Collection<TypeDef> project) {
        return open(LinkedArchiveSource.of(bytes, source, displayName), project);
    }

    /** As {@link #open(byte[], URI, String, Collection)}, finding prefabs through the source's own resolver. */
    public static Opened open(LinkedArchiveSource file, Collection<TypeDef> project) {
        URI source = file.uri();
        ProblemCollector read = new ProblemCollector(file.name());
        World first = newWorld(project);

        PrefabFinder prefabs = new PrefabFinder(file.linked(), first.schema(), true);
        ParsedArchive parsed = file.parse(LoadLimits.current(), prefabs, read);
        read.refuseErrors();
        for (String path : source == null ? List.<String>of() : prefabs.onlyCarried()) {
            read.loss(
                    () -> ProblemCollector.Position.UNKNOWN,
                    null,
                    "the prefab " + path + " is only inside this scene, and a save keeps just its path");
        }
        List<TypeDef> known = TypeEvolution.loadable(parsed.archive().types(), project);
        try {
            return open(known.size() == project.size() ? first : newWorld(known), parsed, source, read.copy());
        } catch (EcsException misfit) {
            // An object cannot keep a value that does not fit it, so here the standard components are values too.
            World world = valueWorld();
            WorldInternals.inside(world)
                    .declare(List.copyOf(newWorld(known).schema().types()));
            return open(world, parsed, source, read);
        }
    }

    private static Opened open(World world, ParsedArchive parsed, @Nullable URI source, ProblemCollector problems) {
        ArchiveLoader.load(
                WorldInternals.inside(world), parsed, LoadPlan.unpack(LoadPlan.Strictness.LENIENT, source), problems);
        return new Opened(world, parsed.format(), parsed.version(), problems.list());
    }

    /** Counts what a file holds, without loading it into a world. */
    public static Info info(byte[] bytes, String displayName) {
        ProblemCollector problems = new ProblemCollector(displayName);
        ParsedArchive parsed = ArchiveParser.parse(bytes, null, LoadLimits.current(), problems);
        problems.refuseErrors();
        Archive archive = parsed.archive();
        Schema names = ArchiveTypes.withUntyped(archive);
        Map<String, Integer> pools = new TreeMap<>();
        archive.pools().forEach(table -> pools.put(names.nameOf(table.type()), table.size()));
        return new Info(
                parsed.format(),
                parsed.version(),
                archive.rows().count(),
                Collections.unmodifiableMap(pools),
                tiles(archive));
    }

    private static long tiles(Archive archive) {
        return archive.pools().stream()
                .filter(table -> LayerCells.is(table.type(), LayerCells.TILE_LAYER))
                .flatMap(table -> IntStream.range(0, table.size()).mapToObj(table::value))
                .mapToLong(layer -> layer instanceof Value.Struct it ? CellRuns.count(it.get(LayerCells.FIELD)) : 0)
                .sum();
    }

    /**
     * Every problem of a file, in the order of its lines; none if it is valid. Nothing is listed past broken JSON.
     *
     * @param schema a game's types, which are then used instead of the file's own
     */
    public static List<ArchiveProblem> validate(byte[] bytes, String displayName, @Nullable Schema schema) {
        ProblemCollector problems = new ProblemCollector(displayName);
        ParsedArchive parsed;
        try {
            parsed = ArchiveParser.parse(bytes, null, LoadLimits.current(), problems);
        } catch (EcsException listed) {
            return problems.list();
        }
        WorldAccess world = WorldInternals.inside(newWorld());
        if (schema != null) {
            world.declare(List.copyOf(schema.types()));
        }
        try {
            LoadPlan.Strictness rigour =
                    schema == null ? LoadPlan.Strictness.VALIDATE : LoadPlan.Strictness.VALIDATE_BY_SCHEMA;
            ArchiveLoader.load(world, parsed, LoadPlan.unpack(rigour, null), problems);
            DanglingObjectCheck.report(parsed, problems);
        } catch (EcsException e) {
            if (problems.list().stream().noneMatch(listed -> listed.toString().equals(e.getMessage()))) {
                problems.error(() -> ProblemCollector.Position.UNKNOWN, null, e.getMessage());
            }
        }
        return problems.list();
    }

    /** Reads a file's bytes. Refuses a file that is over the default size limit. */
    public static byte[] read(Path file) {
        return ArchiveFileIo.read(file, LoadLimits.current());
    }

    /**
     * As {@link #read}, but embeds a scene's prefab files, for a receiver that opens no files. Line numbers are
     * unchanged.
     */
    public static byte[] readWithPrefabs(Path file) {
        return LinkedArchiveSource.of(file).bundle();
    }

    /** Replaces a file atomically, through a temporary file beside it, which is synced and then renamed. */
    public static void write(Path file, byte[] bytes) {
        ArchiveFileIo.write(file, bytes);
    }

    /** The encoding that an output's name asks for: {@code pack}, or {@code scene} for any {@code .json}. */
    public static String formatFor(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".pack")) {
            return PackFormat.NAME;
        }
        if (name.endsWith(".json")) {
            return SceneFormat.NAME;
        }
        throw new EcsException(
                EcsException.Reason.BAD_VALUE,
                "cannot tell how to save " + file + ": end its name in .scene.json or .pack");
    }
}
