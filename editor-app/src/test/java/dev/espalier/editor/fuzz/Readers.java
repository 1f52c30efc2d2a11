package dev.espalier.editor.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.QuerySyntaxException;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.query.QueryJob;
import dev.espalier.ecs.internal.inspect.rewind.PlaybackWorld;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingDiff;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.ecs.internal.inspect.rewind.RecordingPlayback;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.panels.viewport.mapping.GdxAtlasFile;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.merge.GitConflictMarkers;
import dev.espalier.editor.scene.merge.LinkedFiles;
import dev.espalier.editor.scene.merge.OpenSceneConflicts;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.SchemaFiles;
import dev.espalier.reflect.schema.TypeDef;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a file in the ways that the product does. Each method says whether it was taken. */
final class Readers {
    private static final Pattern FILE = Pattern.compile(
            "\\.(json|pack|rewind|tm[xj]|ts[xj]|tx|tj|ldtkl?|tiled-project)\\b|the first half is in: .");
    private static final Pattern TICK = Pattern.compile("\\.rewind|tick \\d");
    private static final Pattern COLUMN = Pattern.compile("at column \\d");
    private static final Pattern LINE = Pattern.compile("^line \\d");
    private static final World QUERIED = Game.featureful(Game.small());

    private Readers() {}

    /** As the validate command, a game with its classes, and the editor without them. */
    static boolean archive(Path file, Dice dice) {
        String name = file.getFileName().toString();
        if (dice.oneIn(3)) {
            Verdicts.taken(
                    FILE,
                    () -> ArchiveFiles.validate(
                                    ArchiveFiles.readWithPrefabs(file), name, dice.oneIn(2) ? null : QUERIED.schema())
                            .forEach(problem -> Verdicts.requireClear(problem.message())));
        }
        if (dice.oneIn(2)) {
            return Verdicts.taken(
                    FILE,
                    () -> Verdicts.requireValid(Verdicts.open(ArchiveFiles.read(file), file.toUri(), name)
                            .world()));
        }
        boolean graft = dice.oneIn(2);
        World world = graft ? Game.small() : Game.empty();
        int size = world.size();
        boolean taken = Verdicts.taken(
                FILE,
                () -> (graft ? Archives.graft(world, file) : Archives.unpack(world, file))
                        .warnings()
                        .forEach(Verdicts::requireClear));
        if (taken) {
            world.tick();
            Verdicts.requireValid(world);
        } else {
            Verdicts.require(world.size() == size, "a refused load changed the world");
        }
        return taken;
    }

    static boolean conflicted(Path file, Dice dice) {
        return Verdicts.taken(FILE, () -> {
            String name = file.getFileName().toString();
            byte[] bytes = Files.readAllBytes(file);
            GitConflictMarkers markers = GitConflictMarkers.in(bytes, name);
            byte[] scene = markers == null
                    ? bytes
                    : SceneTreeWriter.scene(markers.merge(null, name, LinkedFiles.of(PrefabFinder.Files.NONE))
                            .tree());
            World world = Verdicts.open(scene, file.toUri(), name).world();
            OpenSceneConflicts.conflicts(world).forEach(row -> Verdicts.requireClear(row.ours() + row.theirs()));
            Verdicts.requireValid(world);
        });
    }

    static boolean recording(Path file, Dice dice) {
        return Verdicts.taken(TICK, () -> {
            Recording recording = RecordingFile.read(file, "game.rewind");
            switch (dice.below(4)) {
                case 0 -> RecordingFile.info(recording);
                case 1 -> new RecordingDiff(recording, "", 99).between(recording.first(), recording.last());
                case 2 -> new RecordingDiff(recording, "", 99).historyOf("1v2");
                default -> RecordingFile.validate(recording, "game.rewind");
            }
            PlaybackWorld mirror = new PlaybackWorld();
            mirror.show(new RecordingPlayback(recording).at(dice.oneIn(2) ? recording.first() : recording.last()));
            // A tick is shown as it was recorded, even with a dead target or an instance that lags behind its prefab.
            Verdicts.requireSavable(mirror.world(), false);
        });
    }

    static boolean query(Path file, Dice dice) {
        return Verdicts.taken(COLUMN, () -> {
            String text = new String(Files.readAllBytes(file), UTF_8);
            try {
                Verdicts.require(matches(text) <= QUERIED.size(), "a query matched more entities than there are");
            } catch (EcsException e) {
                Verdicts.require(
                        e.getCause() instanceof QuerySyntaxException fault
                                && fault.column() >= 1
                                && fault.column() <= text.length() + 1,
                        "a refusal names no column of the text");
                throw e;
            }
        });
    }

    private static int matches(String query) {
        var job = QueryJob.of(new WorldQuery(query, 0, 100, null));
        while (!job.step(WorldInternals.inside(QUERIED), System.nanoTime() + 1_000_000)) {
            if (job.needsOffThreadWork()) {
                job.processOffThread();
            }
        }
        return job.finish().total();
    }

    static boolean imported(Path file, Dice dice) {
        return Verdicts.taken(FILE, () -> {
            ArchiveFiles.Opened opened = LevelImporter.read(file).open(file.toString(), List.of());
            opened.problems().forEach(problem -> Verdicts.requireClear(problem.message()));
            Verdicts.requireValid(opened.world());
        });
    }

    static boolean schema(Path file, Dice dice) {
        return Verdicts.taken(FILE, () -> use(SchemaFiles.read(file)));
    }

    /** A schema is written and read again, and each of its types gives a component to start from. */
    private static void use(Schema schema) {
        Verdicts.require(
                Schema.fromValue(JsonValueReader.parse(SchemaFiles.text(schema))
                                .asStruct()
                                .get("types"))
                        .equals(schema),
                "a schema changed when it was written");
        for (TypeDef type : schema.types()) {
            Kind kind = new Kind.Named(type.name());
            schema.conform(kind, schema.defaultOf(kind), misfit -> Verdicts.requireClear(misfit.getMessage()));
        }
        ArchiveFiles.newWorld(schema.types()).schema();
    }

    static boolean project(Path file, Dice dice) {
        Project project = ProjectFiles.read(file);
        project.faults().forEach(fault -> Verdicts.requireClear(fault.message()));
        use(Schema.of(project.types()));
        project.assets();
        project.settings().mappings();
        return project.faults().isEmpty();
    }

    static boolean tileset(Path file, Dice dice) {
        return Verdicts.taken(
                FILE,
                () -> TilesetFiles.parse(
                        TilesetFiles.write(
                                "again",
                                TilesetFiles.parse(
                                        Files.readAllBytes(file), file.toUri().toString())),
                        file.toUri().toString()));
    }

    static boolean atlas(Path file, Dice dice) {
        return Verdicts.taken(LINE, () -> {
            GdxAtlasFile atlas = GdxAtlasFile.parse(Files.readAllBytes(file));
            atlas.regions().stream()
                    .limit(9)
                    .forEach(region -> Verdicts.require(
                            atlas.find(region.name()).isPresent(), "a region is not found by its name"));
        });
    }

    /** What makes no sense in the settings takes its usual value, so they are always taken. */
    static boolean settings(Path file, Dice dice) {
        EditorSettings settings = EditorSettings.load(file.getParent());
        for (EditorSettings.Size size : EditorSettings.Size.values()) {
            Verdicts.require(
                    settings.size(size).get() >= 20 && settings.size(size).get() <= 20_000, "a size is absurd");
        }
        return true;
    }
}
