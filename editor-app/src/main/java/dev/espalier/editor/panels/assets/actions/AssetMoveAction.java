package dev.espalier.editor.panels.assets.actions;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.RelinkResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldRelink;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.FileMove;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Moves a file and updates every link to it, on disk and in the open tabs. Either all of it happens or none. */
final class AssetMoveAction {
    private final Workspace workspace;
    private final UserFeedback feedback;

    AssetMoveAction(Workspace workspace, UserFeedback feedback) {
        this.workspace = workspace;
        this.feedback = feedback;
    }

    /** Moves a file as one step of this tab's history. */
    CompletableFuture<?> move(EditorDocument document, Project project, Path from, Path to) {
        boolean renamed = Objects.equals(from.getParent(), to.getParent());
        return document.session()
                .history()
                .alsoOnDisk(
                        (renamed ? "Rename " : "Move ") + from.getFileName(),
                        () -> run(document, project, from, to).thenApply(move -> {
                            feedback.announce((renamed ? "Renamed " : "Moved ") + from.getFileName() + " to "
                                    + AssetFile.within(project.folder(), to) + ", and updated "
                                    + DisplayText.count(move.links(), "link", "links") + " in "
                                    + DisplayText.count(move.rewritten().size(), "file", "files"));
                            return List.of();
                        }),
                        back -> run(
                                document,
                                DocumentPaths.project(document).orElse(project),
                                back ? to : from,
                                back ? from : to));
    }

    /** Runs in its own tab's queue and waits for those of the other files, so that no save or edit comes between. */
    private CompletableFuture<FileMove> run(EditorDocument own, Project project, Path from, Path to) {
        return workspace.holdingFiles(own, files -> everywhere(files, project, from, to));
    }

    private CompletableFuture<FileMove> everywhere(List<FileDocument> files, Project project, Path from, Path to) {
        Map<FileDocument, Stored> stored = new HashMap<>();
        files.forEach(file -> Optional.ofNullable(file.stored()).ifPresent(it -> stored.put(file, it)));
        Map<FileDocument, Stored> after = new HashMap<>();
        Map<FileDocument, List<Edit>> undo = new HashMap<>();
        return UserFeedback.quietly(progress -> {
                    FileMove move = FileMove.plan(project, from, to);
                    Set<Stored> current = stored.values().stream()
                            .filter(it -> FileStamp.of(it.path()).equals(it.stamp()))
                            .collect(Collectors.toSet());
                    move.apply();
                    // An earlier change by another program must still be noticed.
                    stored.forEach((file, it) -> {
                        Path path = move.after(it.path());
                        FileStamp stamp = current.contains(it)
                                ? FileStamp.of(path)
                                : new FileStamp(
                                        path, it.stamp().modified(), it.stamp().size());
                        after.put(file, new Stored(stamp, it.format(), stamp.equals(it.stamp()) ? it.map() : null));
                    });
                    return move;
                })
                .thenCompose(move -> CompletableFuture.allOf(files.stream()
                                .map(file -> relink(file, project, from, to, undo))
                                .toArray(CompletableFuture<?>[]::new))
                        .thenApply(done -> move)
                        .exceptionallyCompose(failure ->
                                rollBack(move, undo).thenCompose(restored -> CompletableFuture.failedFuture(failure))))
                .thenApply(move -> {
                    after.forEach(FileDocument::storedAs);
                    workspace.moved(new Workspace.Move(from, to));
                    workspace.documents(LiveDocument.class).forEach(live -> notifyGame(live, from, to));
                    return move;
                });
    }

    private static CompletableFuture<?> relink(
            FileDocument file, Project project, Path from, Path to, Map<FileDocument, List<Edit>> undo) {
        boolean inProject = DocumentPaths.project(file).map(Project::file).equals(Optional.of(project.file()));
        return send(file, from, to).thenAccept(result -> {
            undo.put(file, result.undo());
            if (inProject && result.skipped() > 0) {
                throw new IllegalStateException(file.title().getValue() + " has unloaded entities; load them first");
            }
        });
    }

    private static CompletableFuture<?> rollBack(FileMove move, Map<FileDocument, List<Edit>> undo) {
        return UserFeedback.quietly(progress -> {
                    move.rollBack();
                    return true;
                })
                .thenCompose(restored -> CompletableFuture.allOf(undo.entrySet().stream()
                        .map(tab -> tab.getKey().session().call(new WorldPatch(tab.getValue())))
                        .toArray(CompletableFuture<?>[]::new)));
    }

    /** Notifies a game without waiting, since one that is at a breakpoint must not delay the move. */
    private void notifyGame(LiveDocument live, Path from, Path to) {
        if (live.session().editable().get() && DocumentPaths.project(live).isPresent()) {
            feedback.reportFailure(live.title().getValue() + " still has the old path", send(live, from, to));
        }
    }

    private static CompletableFuture<RelinkResult> send(EditorDocument document, Path from, Path to) {
        return document.session()
                .call(new RegistrySchema())
                .thenCompose(schema ->
                        document.session().call(request(document, DocumentPaths.mapping(document, schema), from, to)));
    }

    private static WorldRelink request(EditorDocument document, ViewportMapping mapping, Path from, Path to) {
        Map<String, String> images = new HashMap<>();
        for (ViewportMapping.Type type : mapping.types()) {
            AspectField image = type.slots().get(MappedAspect.IMAGE);
            if (image != null && !type.options().contains(ViewportMapping.Option.BESIDE_SCENE)) {
                images.put(type.name(), image.path().toString());
            }
        }
        String scene = Objects.toString(DocumentPaths.scene(document), null);
        return new WorldRelink(from.toUri().toString(), to.toUri().toString(), scene, images, mapping.assets());
    }
}
