package dev.espalier.editor.document.files;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.PackResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.files.UserPrompts.Question;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.scene.TiledMapFile;
import dev.espalier.editor.scene.prefabs.PrefabFiles;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.inspector.internal.client.WorldClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes worlds to files. Each future tells whether a file was written, and never fails: the user has been told. */
public final class DocumentSaver {
    private final Workspace workspace;
    private final UserPrompts prompts;
    private final UserFeedback feedback;
    private final EditorSettings settings;
    private final TiledMapSaver maps;
    private final List<Consumer<Path>> listeners = new ArrayList<>();

    public DocumentSaver(Workspace workspace, UserPrompts prompts, UserFeedback feedback, EditorSettings settings) {
        this.workspace = workspace;
        this.prompts = prompts;
        this.feedback = feedback;
        this.settings = settings;
        maps = new TiledMapSaver(prompts, feedback);
        MapLossWatcher.install(workspace, maps, feedback);
    }

    /** Adds a listener for saved files, which stays for as long as the window is open. */
    public void onSaved(Consumer<Path> listener) {
        listeners.add(listener);
    }

    /** Saves a file where it is. A new scene and a live world have no file, so for them this is {@link #saveAs}. */
    public CompletableFuture<Boolean> save(EditorDocument document) {
        return document instanceof FileDocument file && file.stored() != null
                ? saveFile(file, file.stored().path()).exceptionally(reported -> false)
                : saveAs(document);
    }

    /** Saves under a new name. A file's tab switches to the new file; a live tab stays with the game. */
    public CompletableFuture<Boolean> saveAs(EditorDocument document) {
        if (document instanceof FileDocument file) {
            String format = file.stored() == null ? "scene" : file.stored().format();
            String name = DocumentFileNames.suggest(file.title().getValue(), format);
            return choose("Save as", document, name, file, target -> saveFile(file, target));
        }
        return saveWorldAsPack(document);
    }

    public CompletableFuture<Boolean> saveWorldAsPack(EditorDocument document) {
        String name =
                DocumentFileNames.suggest(document.session().info().getValue().name(), "pack");
        return choose(
                "Save world as pack",
                document,
                name,
                null,
                target -> document.session()
                        .history()
                        .inTurn(() -> write(document, target, ArchiveFiles.formatFor(target)))
                        .thenApply(stored -> true));
    }

    /** Writes the world as a new Tiled map. The tab stays with its own file. */
    public CompletableFuture<Boolean> exportMap(EditorDocument document) {
        String name = DocumentFileNames.suggest(
                        document.title().getValue().replaceFirst("(?i)\\.tm[xj]$", "-export"), "pack")
                .replaceFirst("pack$", "tmx");
        return choose("Export as Tiled map", document, name, null, target -> {
            if (!TiledMapFile.isNamedSo(target)) {
                feedback.fail("Nothing was exported: end the map's name in .tmx or .tmj.");
                return CompletableFuture.completedFuture(false);
            }
            return exportMap(document, target);
        });
    }

    private CompletableFuture<Boolean> exportMap(EditorDocument document, Path target) {
        return document.session()
                .history()
                .inTurn(() -> maps.planExport(document, target))
                .thenCompose(plan -> maps.finishExport(document, plan));
    }

    /** Saves the selected subtrees, and offers to add the entities outside that they refer to. */
    public CompletableFuture<Boolean> saveSelection(EditorDocument document) {
        List<String> chosen = document.session().selection().get();
        return choose(
                "Save selection",
                document,
                "selection.scene.json",
                null,
                target -> packPart(document, target, chosen, false).thenCompose(packed -> {
                    Answer answer = packed.outside().isEmpty() ? Answer.NO : prompts.ask(takeAlong(packed));
                    return switch (answer) {
                        case YES ->
                            packPart(document, target, chosen, true)
                                    .thenCompose(whole -> writePart(document, target, whole));
                        case NO -> writePart(document, target, packed);
                        case CANCEL -> CompletableFuture.completedFuture(false);
                    };
                }));
    }

    private static Question takeAlong(PackResult packed) {
        return new Question(
                "The selection refers to "
                        + DisplayText.entities(packed.outside().size()) + " outside it",
                "Take them along, with their children and whatever they refer to in turn, or leave them out and"
                        + " save those references as empty.",
                "Take them along",
                "Leave them out");
    }

    /** Asks for a file, and refuses one that a tab other than {@code owner}'s has open. */
    private CompletableFuture<Boolean> choose(
            String title,
            EditorDocument document,
            String name,
            @Nullable FileDocument owner,
            Function<Path, CompletableFuture<Boolean>> save) {
        Path chosen = prompts.fileToSave(title, DocumentFileNames.folder(document, settings), name);
        if (chosen == null) {
            return CompletableFuture.completedFuture(false);
        }
        return feedback.inBackground(label(chosen), progress -> DocumentFileNames.canonical(chosen))
                .thenCompose(target -> {
                    if (workspace.documents(FileDocument.class).anyMatch(it -> it.isAt(target) && !it.equals(owner))) {
                        feedback.fail(DocumentFileNames.of(target)
                                + " was not replaced, because it is open. Close its tab, or choose another name.");
                        return CompletableFuture.completedFuture(false);
                    }
                    return save.apply(target);
                })
                .exceptionally(reported -> false);
    }

    private CompletableFuture<Boolean> saveFile(FileDocument file, Path target) {
        return mayOverwrite(file, target).thenCompose(allowed -> {
            if (!allowed) {
                return CompletableFuture.completedFuture(false);
            }
            Stored before = file.stored();
            boolean isMap = before != null && before.isTiledMap();
            if (before != null && isMap && (file.isAt(target) || TiledMapFile.isNamedSo(target))) {
                return saveMap(file, target);
            }
            // A map cannot hold all that a scene can, so the scene keeps its tab and is still unsaved.
            return TiledMapFile.isNamedSo(target) && !file.isAt(target)
                    ? exportMap(file, target).thenApply(exported -> false)
                    : saveArchive(
                            file,
                            target,
                            before != null && file.isAt(target) ? before.format() : ArchiveFiles.formatFor(target));
        });
    }

    private CompletableFuture<Boolean> saveArchive(FileDocument file, Path target, String format) {
        Project project = file.session().project().getValue().orElse(null);
        Path map =
                project == null ? null : TiledMapSaver.exportOf(project, target).orElse(null);
        UndoHistory history = file.session().history();
        if (project == null || map == null) {
            return history.saving(() -> write(file, target, format).thenApply(stored -> adopt(file, stored)));
        }
        return history.saving(() -> feedback.inBackground(label(target), progress -> {
                            maps.rememberExport(target, map);
                            return true;
                        })
                        .thenCompose(remembered -> write(file, target, format))
                        .thenApply(stored -> adopt(file, stored)))
                .thenCompose(saved -> history.inTurn(() -> maps.exportAgain(file, project, map))
                        .handle((exported, reported) -> {
                            if (Boolean.TRUE.equals(exported)) {
                                listeners.forEach(listener -> listener.accept(map));
                            }
                            return saved;
                        }));
    }

    /** The user may decline once the save has been worked out, which leaves the tab unsaved. */
    private CompletableFuture<Boolean> saveMap(FileDocument file, Path target) {
        UndoHistory history = file.session().history();
        return history.savingIf(() -> maps.planSave(file, Objects.requireNonNull(file.stored()), target)
                .thenCompose(plan -> {
                    if (plan.save().isExport() && !file.isAt(target)) {
                        return maps.finishExport(file, plan).thenApply(exported -> false);
                    }
                    return maps.agrees(plan)
                            ? maps.write(file, plan).thenApply(stored -> {
                                settings.used(target);
                                return adopt(file, stored);
                            })
                            : CompletableFuture.completedFuture(false);
                }));
    }

    private boolean adopt(FileDocument file, Stored stored) {
        file.storedAs(stored);
        if (!stored.isTiledMap()) {
            // What a load had to leave out is now gone from the file too.
            file.noticed(DocumentFinding.LOAD, List.of());
        }
        file.noticed(DocumentFinding.RELOAD, List.of());
        listeners.forEach(listener -> listener.accept(stored.path()));
        return true;
    }

    private CompletableFuture<Boolean> mayOverwrite(FileDocument file, Path target) {
        if (!file.isAt(target)) {
            return CompletableFuture.completedFuture(true);
        }
        // This is queued, so that an earlier save that is still running is not mistaken for another program's.
        return file.session()
                .history()
                .inTurn(() -> {
                    Stored known = file.stored();
                    return feedback.inBackground(
                            label(target),
                            progress -> known != null
                                    && Files.exists(target)
                                    && !FileStamp.of(target).equals(known.stamp()));
                })
                .thenApply(changed -> {
                    String name = DocumentFileNames.of(target);
                    if (changed) {
                        return agrees(
                                name + " has changed on disk",
                                "Another program wrote it after it was opened here. Saving replaces what that wrote.",
                                "Replace it");
                    }
                    return file.findings(DocumentFinding.LOAD).stream().noneMatch(DocumentFinding::loss)
                            || agrees(
                                    "Saving drops what could not be loaded from " + name,
                                    "Problems lists it, such as references to entities that the scene lacks. To keep it, cancel and fix the file first.",
                                    "Save without it");
                });
    }

    private boolean agrees(String heading, String detail, String yes) {
        return prompts.ask(new Question(heading, detail, yes, null)) == Answer.YES;
    }

    private record Written(Stored stored, PackResult packed) {}

    private CompletableFuture<Stored> write(EditorDocument document, Path target, String format) {
        WorldClient client = document.session().client();
        return feedback.inBackground(label(target), progress -> {
                    PackResult packed = pack(client, format, null, target, progress);
                    PrefabFiles.refuseCycle(target, packed.bytes());
                    ArchiveFiles.write(target, packed.bytes());
                    return new Written(new Stored(FileStamp.of(target), format), packed);
                })
                .thenApply(written -> {
                    saved(document, target, written.packed());
                    return written.stored();
                });
    }

    private CompletableFuture<PackResult> packPart(
            EditorDocument document, Path target, List<String> chosen, boolean widen) {
        WorldClient client = document.session().client();
        return document.session()
                .history()
                .inTurn(() -> feedback.inBackground(label(target), progress -> {
                    String format = ArchiveFiles.formatFor(target);
                    List<String> entities = new ArrayList<>(chosen);
                    PackResult packed = pack(client, format, entities, target, progress);
                    while (widen && !packed.outside().isEmpty()) {
                        entities.addAll(packed.outside());
                        packed = pack(client, format, entities, target, progress);
                    }
                    return packed;
                }));
    }

    private CompletableFuture<Boolean> writePart(EditorDocument document, Path target, PackResult packed) {
        return feedback.inBackground(label(target), progress -> {
                    PrefabFiles.refuseCycle(target, packed.bytes());
                    ArchiveFiles.write(target, packed.bytes());
                    return packed;
                })
                .thenApply(written -> {
                    saved(document, target, written);
                    return true;
                });
    }

    private static PackResult pack(
            WorldClient client, String format, @Nullable List<String> entities, Path target, DoubleConsumer progress)
            throws InterruptedException, ExecutionException {
        return UiFutures.await(client.call(
                new WorldPack(format, entities, false, target.toUri().toString()), UiFutures.fraction(progress)));
    }

    private void saved(EditorDocument document, Path target, PackResult packed) {
        settings.used(target);
        document.found("save", DocumentFileNames.findings(packed.warnings(), "Saving " + DocumentFileNames.of(target)));
        String done = "Saved " + DisplayText.entities(packed.entities()) + " to " + DocumentFileNames.of(target);
        if (packed.warnings().isEmpty()) {
            feedback.announce(done);
        } else {
            feedback.warn(done + ". Problems lists what was left out.");
        }
    }

    private static String label(Path target) {
        return "Saving " + DocumentFileNames.of(target);
    }
}
