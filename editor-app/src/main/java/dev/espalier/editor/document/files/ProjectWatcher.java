package dev.espalier.editor.document.files;

import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.game.reload.GameScenes;
import dev.espalier.editor.ui.tasks.FileWatcher;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches a tab's project on disk, and updates the project and an open file's types. For the UI thread. */
public final class ProjectWatcher {
    /** A game may load its first scene long after it starts, but is not asked at every poll. */
    private static final int POLLS_BETWEEN_SEARCHES = 10;

    private final EditorDocument document;
    private final Workspace workspace;
    private final UserFeedback feedback;
    private List<FileStamp> stamps = List.of();
    private @Nullable Path readFolder;
    private int polls;

    private ProjectWatcher(EditorDocument document, Workspace workspace, UserFeedback feedback) {
        this.document = document;
        this.workspace = workspace;
        this.feedback = feedback;
    }

    /** Watches the project of each tab while the tab is open. */
    public static void install(Workspace workspace, UserFeedback feedback) {
        workspace.whileOpen(EditorDocument.class, document -> {
            ProjectWatcher watcher = new ProjectWatcher(document, workspace, feedback);
            return FileWatcher.task(() -> watcher.stamps, watcher::polled);
        });
    }

    private CompletableFuture<?> polled(Map<FileStamp, FileStamp> changes) {
        Path folder = document.folder();
        if (folder == null
                && document instanceof LiveDocument live
                && !live.isGone()
                && polls++ % POLLS_BETWEEN_SEARCHES == 0) {
            return search(live).thenCompose(this::adopt);
        }
        if (changes.isEmpty() && Objects.equals(folder, readFolder)) {
            return CompletableFuture.completedFuture(false);
        }
        List<FileStamp> read = new ArrayList<>();
        return UserFeedback.quietly(progress -> ProjectFiles.around(folder, read::add))
                .thenCompose(project -> {
                    stamps = read;
                    readFolder = folder;
                    return adopt(project);
                });
    }

    /** Searches for a project above a scene that the game loaded, or else above its working directory. */
    private CompletableFuture<Optional<Project>> search(LiveDocument live) {
        String url = live.address().url();
        return live.session()
                .call(GameScenes.list())
                .exceptionally(olderGame -> List.of())
                .thenCompose(scenes -> UserFeedback.quietly(progress -> Stream.concat(
                                scenes.stream().flatMap(scene -> GameScenes.placeOf(scene).stream()),
                                RunningWorlds.list().stream()
                                        .filter(world -> world.url().equals(url)
                                                && !world.directory().isEmpty())
                                        .map(world -> Path.of(world.directory())))
                        .flatMap(place -> ProjectFiles.around(place).stream())
                        .findFirst()));
    }

    private CompletableFuture<?> adopt(Optional<Project> now) {
        Optional<Project> before = document.session().project().getValue();
        document.noticed(
                "project",
                now.map(Project::faults).orElse(List.of()).stream()
                        .map(fault ->
                                new DocumentFinding(true, fault.message(), DocumentFileNames.of(fault.file()), null))
                        .toList());
        if (now.equals(before) || !workspace.documents().contains(document)) {
            return CompletableFuture.completedFuture(false);
        }
        document.session().setProject(now);
        List<TypeDef> old = LoadedFile.typesOf(before);
        List<TypeDef> types = LoadedFile.typesOf(now);
        if (!(document instanceof FileDocument file) || types.equals(old)) {
            return CompletableFuture.completedFuture(true);
        }
        CompletableFuture<?> retyped = file.session()
                .history()
                .inTurn(() -> file.onWorld(
                                world -> types.containsAll(old) && add(WorldInternals.inside(world), old, types))
                        .thenCompose(added -> added ? CompletableFuture.completedFuture(true) : rebuild(file, now)))
                .thenRun(() -> feedback.announce("The project's types changed, and were read again"));
        feedback.reportFailure(file.title().getValue() + " keeps its old types", retyped);
        return retyped;
    }

    /** Declares types, unless one of the new ones describes data that the world already holds. */
    private static boolean add(LocalWorld world, List<TypeDef> old, List<TypeDef> types) {
        Schema present = world.schema();
        boolean clash = types.stream()
                .filter(type -> !old.contains(type) && !type.equals(present.find(type.name())))
                .anyMatch(type -> !present.candidates(type.shortName()).isEmpty());
        if (!clash) {
            world.declare(types);
        }
        return !clash;
    }

    /** A pool's type is fixed, so the world is packed and loaded again. A pack keeps the handles that undo needs. */
    private CompletableFuture<Boolean> rebuild(FileDocument file, Optional<Project> project) {
        ClientSession session = file.session();
        @Nullable Path path = file.path();
        return session.call(new WorldPack(
                        "pack", null, false, path == null ? null : path.toUri().toString()))
                .thenCompose(packed -> UserFeedback.quietly(progress -> LoadedFile.open(packed.bytes(), path, project)))
                .thenApply(opened -> {
                    if (workspace.documents().contains(file)) {
                        session.replace(FileClient.of(opened.world()));
                    }
                    return true;
                });
    }
}
