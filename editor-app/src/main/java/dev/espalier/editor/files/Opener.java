package dev.espalier.editor.files;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.Finding;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.settings.Settings;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.inspector.internal.client.FileClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Gives files, and new scenes, a tab. */
public final class Opener {
    private record Loaded(World world, Stored stored, List<Finding> findings) {}

    private final Workspace workspace;
    private final Prompts prompts;
    private final Feedback feedback;
    private final Settings settings;
    private int untitled;

    public Opener(Workspace workspace, Prompts prompts, Feedback feedback, Settings settings) {
        this.workspace = workspace;
        this.prompts = prompts;
        this.feedback = feedback;
        this.settings = settings;
    }

    public void create() {
        untitled++;
        workspace.show(document(ArchiveFiles.newWorld(), untitled == 1 ? "Untitled" : "Untitled " + untitled));
    }

    public void choose() {
        open(prompts.filesToOpen(
                "Open", FileNames.folder(workspace.active().get().orElse(null), settings)));
    }

    /** Opens files one after another. One that fails is reported and does not hold up the rest. */
    public void open(List<Path> files) {
        CompletableFuture<Boolean> previous = CompletableFuture.completedFuture(true);
        for (Path file : files) {
            previous = previous.thenCompose(opened -> open(file).exceptionally(reported -> false));
        }
    }

    private CompletableFuture<Boolean> open(Path file) {
        String label = "Opening " + FileNames.of(file);
        return feedback.inBackground(label, progress -> FileNames.canonical(file))
                .thenCompose(path -> focus(path)
                        ? CompletableFuture.completedFuture(true)
                        : feedback.inBackground(label, progress -> load(path)).thenApply(this::show));
    }

    private static Loaded load(Path path) throws IOException {
        byte[] bytes = ArchiveFiles.read(path);
        FileTime modified = Files.getLastModifiedTime(path);
        ArchiveFiles.Opened opened = ArchiveFiles.open(bytes, path.toUri(), FileNames.of(path));
        return new Loaded(
                opened.world(),
                new Stored(path, opened.format(), modified, opened.hadComments()),
                LoadFindings.of(opened));
    }

    private boolean focus(Path path) {
        List<FileDocument> open = workspace
                .documents(FileDocument.class)
                .filter(document -> document.isAt(path))
                .toList();
        open.forEach(workspace::show);
        return !open.isEmpty();
    }

    private boolean show(Loaded loaded) {
        Path path = loaded.stored().path();
        if (!focus(path)) {
            FileDocument document = document(loaded.world(), FileNames.of(path));
            document.storedAs(loaded.stored());
            document.found("load", loaded.findings());
            workspace.show(document);
            settings.used(path);
            if (!loaded.findings().isEmpty()) {
                feedback.warn(FileNames.of(path) + " opened with "
                        + Widgets.count(loaded.findings().size(), "problem", "problems") + ".");
            }
        }
        return true;
    }

    private FileDocument document(World world, String title) {
        return new FileDocument(new ClientSession(FileClient.of(world), feedback), title);
    }
}
