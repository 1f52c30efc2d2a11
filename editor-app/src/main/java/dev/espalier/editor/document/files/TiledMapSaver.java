package dev.espalier.editor.document.files;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.files.UserPrompts.Question;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.scene.tiled.TiledSaveNote;
import dev.espalier.editor.ui.tasks.ProgressTask;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.WorldClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a tab's world as a Tiled map, once the user has agreed to what would be lost or replaced. For the UI thread. */
final class TiledMapSaver {
    private static final String FINDINGS = "tiled";
    private static final int LISTED = 8;

    /** An export as it was last made. Null bytes stand for a map that no earlier scene accounts for. */
    @SuppressWarnings("ArrayRecordComponent") // Compared with Arrays.equals.
    private record Exported(byte @Nullable [] bytes, List<TiledSaveNote> notes) {}

    private final UserPrompts prompts;
    private final UserFeedback feedback;

    /** By the map's file. Used in the background too. */
    private final Map<Path, Exported> exported = new ConcurrentHashMap<>();

    TiledMapSaver(UserPrompts prompts, UserFeedback feedback) {
        this.prompts = prompts;
        this.feedback = feedback;
    }

    /**
     * A save that has been worked out.
     *
     * @param replaced the files that it would write over another program's changes
     * @param seen the files that it would write, as they were before the user was asked anything
     */
    record Plan(
            TiledMapFile.Save save,
            Path target,
            List<TiledSaveNote> losses,
            List<Path> replaced,
            List<FileStamp> seen) {
        /** Blocks on the disk. */
        Plan(TiledMapFile.Save save, Path target, List<TiledSaveNote> losses, List<Path> replaced) {
            this(
                    save,
                    target,
                    losses,
                    replaced,
                    Stream.concat(Stream.of(target), save.tilesets().keySet().stream())
                            .map(FileStamp::of)
                            .toList());
        }
    }

    /** Plans to save a map that was opened, where it is or under another name. */
    CompletableFuture<Plan> planSave(FileDocument file, Stored stored, Path target) {
        return plan(file, target, savePlanner(stored, target));
    }

    /** What a save in place would lose that the last one did not. Nothing is shown while it works. */
    CompletableFuture<List<TiledSaveNote>> lossesOf(FileDocument file, Stored stored) {
        return UserFeedback.quietly(planning(file, stored.path(), savePlanner(stored, stored.path())))
                .thenApply(Plan::losses);
    }

    private static Function<World, Plan> savePlanner(Stored stored, Path target) {
        return world -> {
            // A recovered tab knows only the name of its map, so no tileset is taken to be as it was read.
            boolean recovered = stored.map() == null;
            if (recovered && !Files.exists(stored.path())) {
                return exportPlan(null, world, target);
            }
            TiledMapFile map = stored.map() != null ? stored.map() : TiledMapFile.open(stored.path());
            TiledMapFile.Save save = map.save(world, target);
            return new Plan(
                    save,
                    target,
                    save.newLosses(),
                    recovered ? List.copyOf(save.tilesets().keySet()) : save.changedOnDisk());
        };
    }

    CompletableFuture<Plan> planExport(EditorDocument document, Path target) {
        TiledMapFile map = document instanceof FileDocument file && file.stored() != null
                ? file.stored().map()
                : null;
        return plan(document, target, world -> exportPlan(map, world, target));
    }

    private static Plan exportPlan(@Nullable TiledMapFile opened, World world, Path target) {
        TiledMapFile.Save save =
                opened == null ? TiledMapFile.export(world, target, null) : opened.exportEdited(world, target);
        return new Plan(save, target, save.newLosses(), List.of());
    }

    private CompletableFuture<Plan> plan(EditorDocument document, Path target, Function<World, Plan> planner) {
        return feedback.inBackground("Saving " + DocumentFileNames.of(target), planning(document, target, planner));
    }

    private static ProgressTask<Plan> planning(EditorDocument document, Path target, Function<World, Plan> planner) {
        WorldClient client = document.session().client();
        // Paths stay relative to the tab's own file, whose project says which way y points.
        Path home = document instanceof FileDocument file && file.stored() != null
                ? file.stored().path()
                : target;
        return progress -> {
            byte[] scene = UiFutures.await(client.call(
                            new WorldPack("scene", null, false, home.toUri().toString())))
                    .bytes();
            try (World world = LoadedFile.open(scene, home, Optional.empty()).world()) {
                return planner.apply(world);
            }
        };
    }

    /** Asks about whatever the plan would lose or replace. */
    boolean agrees(Plan plan) {
        for (Path file : plan.replaced) {
            Question replace = new Question(
                    DocumentFileNames.of(file) + " has changed on disk",
                    "Another program has written it. Saving replaces what that wrote.",
                    "Replace it",
                    null);
            if (prompts.ask(replace) != Answer.YES) {
                return false;
            }
        }
        List<String> lines = TiledSaveNote.lines(plan.losses);
        String listed =
                lines.stream().limit(LISTED).map(line -> "• " + line + "\n").collect(Collectors.joining())
                        + (lines.size() > LISTED ? "• and " + (lines.size() - LISTED) + " more\n" : "");
        return lines.isEmpty()
                || Answer.YES
                        == prompts.ask(new Question(
                                DocumentFileNames.of(plan.target) + " cannot hold everything",
                                listed + "\nA scene holds all of it. To make one, cancel and use Save As.",
                                "Save without it",
                                null));
    }

    CompletableFuture<Stored> write(EditorDocument document, Plan plan) {
        String names =
                plan.seen.stream().map(it -> DocumentFileNames.of(it.file())).collect(Collectors.joining(" and "));
        Optional<Project> project = document.session().project().getValue();
        return feedback.inBackground("Saving " + DocumentFileNames.of(plan.target), progress -> {
                    for (Path tileset : plan.save.tilesets().keySet()) {
                        ProjectWriteGuard.inside(project, tileset);
                    }
                    for (FileStamp seen : plan.seen) {
                        if (!seen.equals(FileStamp.of(seen.file()))) {
                            throw new IOException("another program has just written "
                                    + DocumentFileNames.of(seen.file()) + ", so nothing was saved");
                        }
                    }
                    TiledMapFile next = plan.save.write();
                    return new Stored(FileStamp.of(plan.target), TiledMapFile.FORMAT, next);
                })
                .thenApply(stored -> {
                    List<String> lines = TiledSaveNote.lines(plan.save.notes());
                    document.found(
                            FINDINGS, DocumentFileNames.findings(lines, "Saving " + DocumentFileNames.of(plan.target)));
                    feedback.announce((plan.save.isExport() ? "Exported " : "Saved ")
                            + names
                            + (lines.isEmpty() ? "" : ". Problems lists what Tiled holds differently."));
                    return stored;
                });
    }

    /** Writes a new map. The tab stays with its own file. */
    CompletableFuture<Boolean> finishExport(EditorDocument document, Plan plan) {
        return agrees(plan)
                ? write(document, plan).thenApply(stored -> true)
                : CompletableFuture.completedFuture(false);
    }

    /** The map that a project wants written whenever a scene is saved; none for a prefab, a tileset or a pack. */
    static Optional<Path> exportOf(Project project, Path scene) {
        String name = String.valueOf(scene.getFileName());
        String pattern = project.settings().tiledExport();
        if (pattern.isEmpty()
                || !name.endsWith(".scene.json")
                || !scene.startsWith(project.folder())
                || AssetFile.isAmongPrefabs(project.folder(), scene)) {
            return Optional.empty();
        }
        Path folder = project.folder().relativize(scene).resolveSibling("");
        return Optional.of(project.folder()
                .resolve(pattern.replace("{folder}", "./" + folder)
                        .replace("{name}", name.substring(0, name.length() - ".scene.json".length())))
                .normalize());
    }

    /** Works out what the scene on disk exports, before a save replaces it. Blocks on the disk. */
    void rememberExport(Path scene, Path target) {
        if (exported.containsKey(target) || !Files.exists(target) || !Files.exists(scene)) {
            return;
        }
        try (World world = LoadedFile.read(scene).world()) {
            TiledMapFile.Save save = TiledMapFile.export(world, target, null);
            exported.put(target, new Exported(save.bytes(), save.notes()));
        } catch (EcsException | UncheckedIOException unreadable) {
            exported.put(target, new Exported(null, List.of()));
        }
    }

    /** The export that a project asks for with each save. It asks only about what is new since the last one. */
    CompletableFuture<Boolean> exportAgain(FileDocument file, Project project, Path target) {
        return plan(file, target, world -> {
                    TiledMapFile.Save save = TiledMapFile.export(world, target, null);
                    Exported last = exported.getOrDefault(target, new Exported(null, List.of()));
                    byte[] present = Files.exists(target) ? ArchiveFiles.read(target) : save.bytes();
                    boolean ours = Arrays.equals(present, last.bytes) || Arrays.equals(present, save.bytes());
                    List<TiledSaveNote> losses = new ArrayList<>(save.newLosses());
                    losses.removeAll(new HashSet<>(last.notes));
                    return new Plan(save, target, losses, ours ? List.of() : List.of(target));
                })
                .thenCompose(plan -> feedback.inBackground("Saving " + DocumentFileNames.of(target), progress -> {
                    Files.createDirectories(
                            ProjectWriteGuard.inside(project.folder(), target).resolveSibling(""));
                    return plan;
                }))
                .thenCompose(plan -> finishExport(file, plan).thenApply(written -> {
                    if (written) {
                        exported.put(target, new Exported(plan.save.bytes(), plan.save.notes()));
                    }
                    return written;
                }));
    }
}
