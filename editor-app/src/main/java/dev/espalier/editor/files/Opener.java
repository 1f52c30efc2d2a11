package dev.espalier.editor.files;

import dev.espalier.ecs.internal.record.Playback;
import dev.espalier.ecs.internal.record.Recording;
import dev.espalier.ecs.internal.record.RecordingFile;
import dev.espalier.editor.assets.Asset;
import dev.espalier.editor.document.Document;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.RecordingDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.project.Project;
import dev.espalier.editor.project.Projects;
import dev.espalier.editor.settings.Settings;
import dev.espalier.editor.theme.Widgets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Opens files and new scenes in tabs. */
public final class Opener {
    /** Deep enough for {@code assets/levels/world1}. */
    private static final int SCENE_DEPTH = 4;

    private final Workspace workspace;
    private final Prompts prompts;
    private final Feedback feedback;
    private final Settings settings;
    private final Projects projects;
    private int untitled;

    public Opener(Workspace workspace, Prompts prompts, Feedback feedback, Settings settings, Projects projects) {
        this.workspace = workspace;
        this.prompts = prompts;
        this.feedback = feedback;
        this.settings = settings;
        this.projects = projects;
    }

    /** Starts a scene in the active tab's project or, from the start page, in the newest tab's project. */
    public void create() {
        Optional<Document> beside =
                workspace.active().get().or(() -> workspace.documents().stream().reduce((a, b) -> b));
        create(beside.flatMap(document -> document.session().project().getValue()));
    }

    private boolean create(Optional<Project> project) {
        untitled++;
        workspace.show(
                LoadedFile.blank(project).toDocument(feedback, untitled == 1 ? "Untitled" : "Untitled " + untitled));
        return true;
    }

    public void choose() {
        open(prompts.filesToOpen(
                "Open", FileNames.folder(workspace.active().get().orElse(null), settings)));
    }

    /**
     * Opens files one after another. A failure is reported and does not stop the rest. For a project or its folder,
     * opens its most recently used scene, or else its first scene, or else a new one.
     */
    public void open(List<Path> files) {
        CompletableFuture<?> previous = CompletableFuture.completedFuture(true);
        for (Path file : files) {
            previous = previous.thenCompose(opened -> open(file).exceptionally(reported -> false));
        }
    }

    /** Completes when the file's tab is in front. A failure has been reported. */
    public CompletableFuture<Boolean> open(Path file) {
        String label = "Opening " + FileNames.of(file);
        List<Path> recent = List.copyOf(settings.recent());
        return feedback.inBackground(label, progress -> meant(FileNames.canonical(file), recent))
                .thenCompose(path -> {
                    if (path.endsWith(Project.FILE_NAME)) {
                        return feedback.inBackground(label, progress -> projects.around(path.getParent()))
                                .thenApply(this::create);
                    }
                    return focus(path)
                            ? CompletableFuture.completedFuture(true)
                            : feedback.<BooleanSupplier>inBackground(label, progress -> read(path))
                                    .thenApply(BooleanSupplier::getAsBoolean);
                });
    }

    /** Reads the file, which blocks, and returns the action that shows it on the UI thread. */
    private BooleanSupplier read(Path path) {
        if (!RecordingFile.matches(path)) {
            LoadedFile loaded = LoadedFile.read(path, projects);
            return () -> show(path, loaded);
        }
        Recording recording = RecordingFile.read(path, FileNames.of(path));
        List<String> omitted = new Playback(recording).at(recording.last()).omitted();
        return () -> {
            // The file may hold another recording by now, so an earlier tab of it is replaced.
            workspace
                    .documents(RecordingDocument.class)
                    .filter(open -> open.path().equals(path))
                    .toList()
                    .forEach(workspace::discard);
            workspace.show(new RecordingDocument(path, recording, omitted, feedback));
            settings.used(path);
            return true;
        };
    }

    private static Path meant(Path path, List<Path> recent) throws IOException {
        Path project = Files.isDirectory(path) ? path.resolve(Project.FILE_NAME) : path;
        Path folder = project.getParent();
        if (folder == null || !project.endsWith(Project.FILE_NAME)) {
            return path;
        }
        if (!Files.exists(project)) {
            throw new IOException(folder + " has no " + Project.FILE_NAME + "; File > Project > New Project makes one");
        }
        try (Stream<Path> all = Files.walk(folder, SCENE_DEPTH)) {
            List<Path> scenes = all.filter(file -> file.toString().endsWith(".scene.json"))
                    .sorted(Comparator.comparing((Path scene) -> Asset.isAmongPrefabs(folder, scene))
                            .thenComparingInt(Path::getNameCount)
                            .thenComparing(Path::toString))
                    .toList();
            return Stream.concat(recent.stream().filter(scenes::contains), scenes.stream())
                    .findFirst()
                    .orElse(project);
        }
    }

    private boolean focus(Path path) {
        Optional<FileDocument> open = workspace.at(path);
        open.ifPresent(workspace::show);
        return open.isPresent();
    }

    private boolean show(Path path, LoadedFile loaded) {
        if (!focus(path)) {
            FileDocument document =
                    loaded.toDocument(feedback, FileNames.of(path).replaceFirst("(?<=.)\\.[^.]*$", ""));
            if (loaded.stored() == null) {
                document.startsUnsavedIn(path.getParent());
            }
            workspace.show(document);
            settings.used(path);
            if (!loaded.findings().isEmpty()) {
                feedback.warn(FileNames.of(path) + " opened with "
                        + Widgets.count(loaded.findings().size(), "problem", "problems") + ".");
            }
        }
        return true;
    }
}
