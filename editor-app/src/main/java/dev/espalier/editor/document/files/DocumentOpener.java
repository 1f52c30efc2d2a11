package dev.espalier.editor.document.files;

import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.ecs.internal.inspect.rewind.RecordingPlayback;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.RecordingDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Opens files and new scenes in tabs. */
public final class DocumentOpener {
    /** Deep enough for {@code assets/levels/world1}. */
    private static final int SCENE_DEPTH = 4;

    private static final Pattern LEVEL = Pattern.compile(".*\\.(scene\\.json|tmx|tmj|ldtk)");

    private final Workspace workspace;
    private final UserPrompts prompts;
    private final UserFeedback feedback;
    private final EditorSettings settings;
    private BiConsumer<FileDocument, Path> worldListener = (level, world) -> {};
    private int untitled;

    public DocumentOpener(Workspace workspace, UserPrompts prompts, UserFeedback feedback, EditorSettings settings) {
        this.workspace = workspace;
        this.prompts = prompts;
        this.feedback = feedback;
        this.settings = settings;
    }

    /** Starts a scene in the active tab's project or, from the start page, in the newest tab's project. */
    public void create() {
        Optional<EditorDocument> beside =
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
                "Open", DocumentFileNames.folder(workspace.active().get().orElse(null), settings)));
    }

    /**
     * Opens files one after another. A failure is reported and does not stop the rest. For a project or its folder,
     * opens its most recently used scene or map, or else its first, or else a new scene.
     */
    public void open(List<Path> files) {
        CompletableFuture<?> previous = CompletableFuture.completedFuture(true);
        for (Path file : files) {
            previous = previous.thenCompose(opened -> open(file).exceptionally(reported -> false));
        }
    }

    /** Completes when the file's tab is in front. A failure has been reported. */
    public CompletableFuture<Boolean> open(Path file) {
        String label = "Opening " + DocumentFileNames.of(file);
        List<Path> recent = List.copyOf(settings.recent());
        return feedback.inBackground(label, progress -> meant(DocumentFileNames.canonical(file), recent))
                .thenCompose(path -> {
                    if (path.endsWith(Project.FILE_NAME)) {
                        return feedback.inBackground(label, progress -> ProjectFiles.around(path.getParent()))
                                .thenApply(this::create);
                    }
                    if (TiledWorldFile.matches(path)) {
                        return openWorld(label, path);
                    }
                    return focus(path)
                            ? CompletableFuture.completedFuture(true)
                            : feedback.<BooleanSupplier>inBackground(label, progress -> read(path))
                                    .thenApply(BooleanSupplier::getAsBoolean);
                });
    }

    /** Sets what shows a world file, once one of its levels has the front tab. */
    public void onWorldOpened(BiConsumer<FileDocument, Path> listener) {
        worldListener = listener;
    }

    /** A world has no tab of its own. It is shown in that of one of its levels, an open one if there is any. */
    private CompletableFuture<Boolean> openWorld(String label, Path world) {
        return feedback.inBackground(label, progress -> {
                    List<Path> levels = TiledWorldFile.read(world).entries().stream()
                            .map(TiledWorldFile.Entry::level)
                            .filter(level -> Files.isRegularFile(level) && !TiledWorldFile.matches(level))
                            .toList();
                    if (levels.isEmpty()) {
                        throw new IOException("it lists no level that exists");
                    }
                    return levels;
                })
                .thenCompose(levels -> open(levels.stream()
                        .filter(level -> workspace.at(level).isPresent())
                        .findFirst()
                        .orElse(levels.get(0))))
                .thenApply(opened -> {
                    if (workspace.active().get().orElse(null) instanceof FileDocument level) {
                        worldListener.accept(level, world);
                        settings.used(world);
                    }
                    return opened;
                });
    }

    /** Reads the file, which blocks, and returns the action that shows it on the UI thread. */
    private BooleanSupplier read(Path path) {
        if (!RecordingFile.matches(path)) {
            LoadedFile loaded = LoadedFile.read(path);
            return () -> show(path, loaded);
        }
        Recording recording = RecordingFile.read(path, DocumentFileNames.of(path));
        List<String> omitted =
                new RecordingPlayback(recording).at(recording.last()).omitted();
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
        List<Path> levels = levelsIn(folder);
        return Stream.concat(recent.stream().filter(levels::contains), levels.stream())
                .findFirst()
                .orElse(project);
    }

    /** The scenes and maps in a project's folder, the best one to open first. Blocks. */
    public static List<Path> levelsIn(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder, SCENE_DEPTH)) {
            return all.filter(file -> LEVEL.matcher(file.toString()).matches())
                    .sorted(Comparator.comparing((Path level) -> AssetFile.isAmongPrefabs(folder, level))
                            .thenComparing(level -> !level.toString().endsWith(AssetFile.SCENE_ENDING))
                            .thenComparingInt(Path::getNameCount)
                            .thenComparing(Path::toString))
                    .toList();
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
                    loaded.toDocument(feedback, DocumentFileNames.of(path).replaceFirst("(?<=.)\\.[^.]*$", ""));
            if (loaded.stored() == null) {
                document.startsUnsavedIn(path.getParent());
                if (path.toString().endsWith(".ldtk")) {
                    document.setImportedFrom(path);
                }
            }
            workspace.show(document);
            settings.used(path);
            if (!loaded.findings().isEmpty()) {
                feedback.warn(DocumentFileNames.of(path) + " opened with "
                        + DisplayText.count(loaded.findings().size(), "problem", "problems") + ".");
            }
        }
        return true;
    }
}
