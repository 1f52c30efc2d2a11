package dev.espalier.editor.assets.actions;

import dev.espalier.ecs.internal.viewport.Aspect;
import dev.espalier.ecs.internal.viewport.Mapping;
import dev.espalier.ecs.internal.viewport.Slot;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.assets.Asset;
import dev.espalier.editor.assets.FileMove;
import dev.espalier.editor.document.Document;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.project.Project;
import dev.espalier.editor.project.Stamp;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.inspector.internal.client.Request;
import dev.espalier.inspector.internal.client.Requests;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Moves a file and updates every link to it, on disk and in the open tabs. Either all of it happens or none. */
final class Mover {
    private final Workspace workspace;
    private final Feedback feedback;
    private boolean moving;

    Mover(Workspace workspace, Feedback feedback) {
        this.workspace = workspace;
        this.feedback = feedback;
    }

    /** Moves a file as one step of this tab's history. */
    CompletableFuture<?> move(Document document, Project project, Path from, Path to) {
        boolean renamed = Objects.equals(from.getParent(), to.getParent());
        return document.session()
                .history()
                .alsoOnDisk(
                        (renamed ? "Rename " : "Move ") + from.getFileName(),
                        () -> run(document, project, from, to).thenApply(move -> {
                            feedback.announce((renamed ? "Renamed " : "Moved ") + from.getFileName() + " to "
                                    + Asset.within(project.folder(), to) + ", and updated "
                                    + Widgets.count(move.links(), "link", "links") + " in "
                                    + Widgets.count(move.rewritten().size(), "file", "files"));
                            return List.of();
                        }),
                        back -> run(
                                document,
                                Places.project(document).orElse(project),
                                back ? to : from,
                                back ? from : to));
    }

    /** Runs in its own tab's queue and waits for those of the other files, so that no save or edit comes between. */
    private CompletableFuture<FileMove> run(Document own, Project project, Path from, Path to) {
        if (moving) {
            return CompletableFuture.failedFuture(new IOException("another file is being moved"));
        }
        moving = true;
        List<FileDocument> files = workspace.documents(FileDocument.class).toList();
        Supplier<CompletableFuture<FileMove>> work = () -> everywhere(files, project, from, to);
        for (FileDocument other : files) {
            Supplier<CompletableFuture<FileMove>> inner = work;
            work = other.equals(own) ? inner : () -> other.session().history().inTurn(inner);
        }
        return work.get().whenComplete((move, failure) -> moving = false);
    }

    private CompletableFuture<FileMove> everywhere(List<FileDocument> files, Project project, Path from, Path to) {
        Map<FileDocument, Stored> stored = new HashMap<>();
        files.forEach(file -> Optional.ofNullable(file.stored()).ifPresent(it -> stored.put(file, it)));
        Map<FileDocument, Stored> after = new HashMap<>();
        Map<FileDocument, List<Edit>> undo = new HashMap<>();
        return Feedback.quietly(progress -> {
                    FileMove move = FileMove.plan(project, from, to);
                    Set<Stored> current = stored.values().stream()
                            .filter(it -> Stamp.of(it.path()).modified().equals(it.modified()))
                            .collect(Collectors.toSet());
                    move.apply();
                    // An earlier change by another program must still be noticed.
                    stored.forEach((file, it) -> {
                        Path path = move.after(it.path());
                        FileTime time = current.contains(it) ? Stamp.of(path).modified() : it.modified();
                        after.put(file, new Stored(path, it.format(), time));
                    });
                    return move;
                })
                .thenCompose(move -> CompletableFuture.allOf(files.stream()
                                .map(file -> relink(file, project, from, to, undo))
                                .toArray(CompletableFuture<?>[]::new))
                        .thenApply(done -> move)
                        .exceptionallyCompose(failure ->
                                takeBack(move, undo).thenCompose(restored -> CompletableFuture.failedFuture(failure))))
                .thenApply(move -> {
                    after.forEach(FileDocument::storedAs);
                    workspace.moved(new Workspace.Move(from, to));
                    workspace.documents(LiveDocument.class).forEach(live -> tell(live, from, to));
                    return move;
                });
    }

    private static CompletableFuture<?> relink(
            FileDocument file, Project project, Path from, Path to, Map<FileDocument, List<Edit>> undo) {
        boolean inProject = Places.project(file).map(Project::file).equals(Optional.of(project.file()));
        return send(file, from, to).thenAccept(result -> {
            undo.put(file, PrefabRequests.undo(result));
            if (inProject && result.get("skipped").asInt() > 0) {
                throw new IllegalStateException(file.title().getValue() + " has unloaded entities; load them first");
            }
        });
    }

    private static CompletableFuture<?> takeBack(FileMove move, Map<FileDocument, List<Edit>> undo) {
        return Feedback.quietly(progress -> {
                    move.takeBack();
                    return true;
                })
                .thenCompose(restored -> CompletableFuture.allOf(undo.entrySet().stream()
                        .map(tab -> tab.getKey().session().call(Requests.patch(tab.getValue())))
                        .toArray(CompletableFuture<?>[]::new)));
    }

    /** Notifies a game without waiting, since one that is at a breakpoint must not delay the move. */
    private void tell(LiveDocument live, Path from, Path to) {
        if (live.session().editable().get() && Places.project(live).isPresent()) {
            feedback.reportFailure(live.title().getValue() + " still has the old path", send(live, from, to));
        }
    }

    private static CompletableFuture<Value.Struct> send(Document document, Path from, Path to) {
        return document.session()
                .call(Requests.schema())
                .thenCompose(schema ->
                        document.session().call(request(document, Places.mapping(document, schema), from, to)));
    }

    private static Request<Value.Struct> request(Document document, Mapping mapping, Path from, Path to) {
        Value.Struct.Builder images = Value.struct();
        for (Mapping.Type type : mapping.types()) {
            Slot image = type.slots().get(Aspect.IMAGE);
            if (image != null && !type.options().contains(Mapping.Option.BESIDE_SCENE)) {
                images.put(type.name(), image.path().toString());
            }
        }
        Value.Struct params = Value.struct()
                .put("images", images.build())
                .put("assets", mapping.assets())
                .put("from", from.toUri().toString())
                .put("to", to.toUri().toString())
                .build();
        return PrefabRequests.call("world.relink", params, Places.scene(document));
    }
}
