package dev.espalier.editor.document.files;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.RecoveryFolder.Note;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.files.UserPrompts.Question;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.project.JsonFiles;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.SceneViewState;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import javafx.collections.ListChangeListener;
import org.jspecify.annotations.Nullable;

/**
 * Saves a recovery copy of each unsaved tab, and each scene's view state, in the user's own folder, and offers to
 * recover the copies after a crash. It never writes the user's files. For the UI thread.
 */
public final class AutosaveService {
    private static final int POLL_MILLIS = 1000;
    /** The delay before a large scene's next copy, as a multiple of the last copy's duration, to limit the cost. */
    private static final int DELAY_FACTOR = 10;

    private static final class Tracked {
        String key = UUID.randomUUID().toString();
        UndoHistory.@Nullable State copied;
        boolean onDisk;
        long restsUntil = System.nanoTime();
        boolean complained;
        Value view = Value.struct().build();

        @Nullable
        Path viewOf;
    }

    private final Workspace workspace;
    private final UserPrompts prompts;
    private final UserFeedback feedback;
    private final Path home;
    private final RecoveryFolder folder;
    private final Map<FileDocument, Tracked> tracked = new HashMap<>();
    private final RepeatingTask copying = new RepeatingTask(POLL_MILLIS, this::round);
    private final SerialTaskQueue disk = new SerialTaskQueue();

    public AutosaveService(Workspace workspace, UserPrompts prompts, UserFeedback feedback, Path home) {
        this.workspace = workspace;
        this.prompts = prompts;
        this.feedback = feedback;
        this.home = home;
        folder = new RecoveryFolder(home.resolve("recovery"));
        workspace.onMoved(move ->
                feedback.reportFailure("Could not keep the view of " + move.to().getFileName(), onDisk(() -> {
                    SceneViewState.move(home, move.from(), move.to());
                    return true;
                })));
        workspace.documents().addListener((ListChangeListener<EditorDocument>) change -> {
            while (change.next()) {
                for (EditorDocument document : change.getAddedSubList()) {
                    if (document instanceof FileDocument file) {
                        track(file);
                    }
                }
                change.getRemoved().forEach(this::closed);
            }
        });
    }

    private void track(FileDocument file) {
        Tracked state = tracked.computeIfAbsent(file, absent -> new Tracked());
        state.view = file.session().viewState().toValue();
        state.viewOf = file.path();
        file.session().history().state().subscribe(now -> {
            if (!now.dirty()) {
                dropCopy(state);
            }
        });
    }

    private void closed(EditorDocument document) {
        Tracked state = tracked.remove(document);
        if (state != null) {
            dropCopy(state);
            keepView((FileDocument) document, state);
        }
    }

    private CompletableFuture<?> round() {
        tracked.forEach(this::keepView);
        return CompletableFuture.allOf(List.copyOf(tracked.entrySet()).stream()
                .map(entry -> copy(entry.getKey(), entry.getValue()))
                .toArray(CompletableFuture<?>[]::new));
    }

    private CompletableFuture<?> copy(FileDocument file, Tracked state) {
        UndoHistory.State now = file.session().history().state().getValue();
        long start = System.nanoTime();
        if (!now.dirty() || now.busy() || now.equals(state.copied) || start - state.restsUntil < 0) {
            return CompletableFuture.completedFuture(false);
        }
        Note note = new Note(state.key, file.title().getValue(), file.stored(), file.folder(), Instant.now());
        Path path = file.path();
        return file.session()
                .call(new WorldPack(
                        "pack", null, false, path == null ? null : path.toUri().toString()))
                .thenCompose(packed -> {
                    if (!tracked.containsKey(file)
                            || !file.session().history().state().getValue().dirty()) {
                        return CompletableFuture.completedFuture(false);
                    }
                    state.copied = now;
                    state.onDisk = true;
                    return onDisk(() -> {
                        folder.write(note, packed.bytes());
                        return true;
                    });
                })
                .whenComplete((done, failure) -> {
                    state.restsUntil = System.nanoTime() + (System.nanoTime() - start) * DELAY_FACTOR;
                    if (failure != null && !state.complained && tracked.containsKey(file)) {
                        feedback.report("Could not keep a recovery copy of " + note.title(), failure);
                    }
                    state.complained = failure != null;
                    if (failure != null) {
                        // The next round tries again, since the disk may have room by then.
                        state.copied = null;
                    }
                });
    }

    private void dropCopy(Tracked state) {
        if (state.onDisk) {
            state.onDisk = false;
            state.copied = null;
            delete(state.key);
        }
    }

    private void delete(String key) {
        feedback.reportFailure("Could not remove a recovery copy", onDisk(() -> {
            folder.delete(key);
            return true;
        }));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A camera that is not remembered is not worth a message.
    private void keepView(FileDocument file, Tracked state) {
        Value view = file.session().viewState().toValue();
        Path path = file.path();
        if (path != null && !(view.equals(state.view) && path.equals(state.viewOf))) {
            state.view = view;
            state.viewOf = path;
            onDisk(() -> {
                JsonFiles.write(SceneViewState.fileFor(home, path), view);
                return true;
            });
        }
    }

    /** Asks about each copy that a crash left. The future never fails: the user has been told. */
    public CompletableFuture<?> offerRecovery() {
        return onDisk(folder::claimOrphans)
                .thenCompose(notes -> {
                    CompletableFuture<?> previous = CompletableFuture.completedFuture(true);
                    for (Note note : notes) {
                        previous = previous.thenCompose(done -> offer(note));
                    }
                    return previous.thenApply(done -> true);
                })
                .exceptionally(failure -> {
                    feedback.report("Could not look for unsaved work", failure);
                    return false;
                });
    }

    private CompletableFuture<Boolean> offer(Note note) {
        String when = DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM, FormatStyle.SHORT)
                .format(note.written().atZone(ZoneId.systemDefault()));
        Answer answer = prompts.ask(new Question(
                "Recover the unsaved changes to " + note.title() + "?",
                "The editor ended before they were saved. This copy is from " + when
                        + ". No file changes until you save. Cancel asks again at the next start.",
                "Recover",
                "Discard"));
        if (answer == Answer.YES) {
            return feedback.inBackground("Recovering " + folder.pack(note.key()), progress -> load(note))
                    .thenApply(loaded -> show(note, loaded))
                    .exceptionally(reported -> false);
        }
        if (answer == Answer.NO) {
            delete(note.key());
            return CompletableFuture.completedFuture(false);
        }
        return onDisk(() -> {
            folder.release(note.key());
            return false;
        });
    }

    private LoadedFile load(Note note) {
        Path path = note.stored() == null ? null : note.stored().path();
        Optional<Project> project = ProjectFiles.around(note.folder());
        ArchiveFiles.Opened opened = LoadedFile.open(ArchiveFiles.read(folder.pack(note.key())), path, project);
        SceneViewState view = path == null ? SceneViewState.empty() : SceneViewState.read(home, path);
        return new LoadedFile(opened.world(), note.stored(), LoadFindings.of(opened), project, view);
    }

    private boolean show(Note note, LoadedFile loaded) {
        // Two editors may each have left a copy of one file, and a file has one tab.
        boolean taken =
                note.stored() != null && workspace.at(note.stored().path()).isPresent();
        FileDocument file = (taken
                        ? new LoadedFile(loaded.world(), null, loaded.findings(), loaded.project(), loaded.view())
                        : loaded)
                .toDocument(feedback, note.title());
        file.startsUnsavedIn(note.folder());
        Tracked state = new Tracked();
        state.key = note.key();
        state.onDisk = true;
        state.copied = file.session().history().state().getValue();
        tracked.put(file, state);
        workspace.show(file);
        feedback.announce("Recovered " + note.title() + ". Save it to keep the changes.");
        return true;
    }

    private <T> CompletableFuture<T> onDisk(Callable<T> work) {
        return UiFutures.onUi(disk.submitBlocking(work));
    }

    /** Call it after the tabs have closed. Completes, on another thread, when the disk is up to date. */
    public CompletableFuture<?> close() {
        copying.close();
        return disk.submitBlocking(() -> true);
    }
}
