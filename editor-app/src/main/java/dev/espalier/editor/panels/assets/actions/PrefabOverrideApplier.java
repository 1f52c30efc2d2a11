package dev.espalier.editor.panels.assets.actions;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.OverrideChoice;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabExtract;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.scene.prefabs.PrefabFiles;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Writes an instance's overrides into its prefab's file, as one step whose undo puts the file back. */
record PrefabOverrideApplier(Workspace workspace, EditorDocument document) {

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Rewrite(Path file, byte[] before, byte[] after) {}

    /** Returns the prefab's file. */
    CompletableFuture<Path> apply(OverrideChoice choice) {
        ClientSession session = document.session();
        Optional<Project> project = DocumentPaths.project(document);
        Rewrite[] made = new Rewrite[1];
        return session.history()
                .alsoOnDisk(
                        "Apply to prefab",
                        () -> session.call(new PrefabExtract(
                                        choice, Objects.toString(DocumentPaths.scene(document), null)))
                                .thenCompose(extract -> UserFeedback.quietly(progress -> prepare(extract, project))
                                        .thenCompose(rewrite -> {
                                            made[0] = rewrite;
                                            return write(rewrite, extract);
                                        })),
                        back -> swap(made[0], back))
                .thenApply(undo -> made[0].file());
    }

    private Rewrite prepare(Value.Struct extract, Optional<Project> project) throws IOException {
        if (extract.get("changes").asList().isEmpty()) {
            throw new IOException("there is nothing that a prefab can take; an instance keeps its own name and"
                    + " position, and its references into the scene");
        }
        URI source = URI.create(extract.get("source").asText());
        Path original = DocumentPaths.original(source, project, document instanceof LiveDocument)
                .orElseThrow(() -> new IOException("no file of the project is the original of " + source));
        Path file = ProjectWriteGuard.inside(project, original).toRealPath();
        byte[] before = ArchiveFiles.read(file);
        PrefabFiles.Applied applied =
                PrefabFiles.applied(extract.with("source", Value.of(file.toUri().toString())));
        return new Rewrite(file, before, applied.content());
    }

    private CompletableFuture<List<Edit>> write(Rewrite rewrite, Value.Struct extract) {

        URI scene = DocumentPaths.scene(document);
        ClientSession session = document.session();
        return swap(rewrite, false)
                .thenCompose(written -> session.call(PrefabFileContents.sources(scene))
                        .thenCompose(sources -> PrefabFileContents.of(document, sources))
                        .thenCompose(texts -> session.call(texts.refresh(extract, scene)))
                        .exceptionallyCompose(failure ->
                                swap(rewrite, true).thenCompose(restored -> CompletableFuture.failedFuture(failure))));
    }

    private CompletableFuture<Boolean> swap(Rewrite rewrite, boolean back) {
        Path file = rewrite.file();
        if (workspace
                .at(file)
                .filter(tab -> tab.session().history().mayBeDirty())
                .isPresent()) {
            return CompletableFuture.failedFuture(
                    new IOException(file.getFileName() + " has unsaved edits in its tab; save or close that first"));
        }
        return UserFeedback.quietly(progress -> {
            if (!Arrays.equals(ArchiveFiles.read(file), back ? rewrite.after() : rewrite.before())) {
                throw new UndoHistory.FilesChangedException(file.getFileName() + " has changed since");
            }
            ArchiveFiles.write(file, back ? rewrite.before() : rewrite.after());
            return true;
        });
    }
}
