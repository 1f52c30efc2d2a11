package dev.espalier.editor.document.files;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.files.UserPrompts.Question;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.document.project.ProjectCache;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Reloads open files that other programs change, asking first if the tab has unsaved edits. For the UI thread. */
public final class DocumentReloader implements AutoCloseable {
    private static final int POLL_MILLIS = 300;

    private final Workspace workspace;
    private final UserPrompts prompts;
    private final UserFeedback feedback;
    private final ProjectCache projects;
    private final RepeatingTask polling = new RepeatingTask(POLL_MILLIS, this::poll);
    private final Map<FileDocument, FileStamp> lastSeen = new WeakHashMap<>();
    private final Map<FileDocument, FileStamp> dealtWith = new WeakHashMap<>();

    public DocumentReloader(Workspace workspace, UserPrompts prompts, UserFeedback feedback, ProjectCache projects) {
        this.workspace = workspace;
        this.prompts = prompts;
        this.feedback = feedback;
        this.projects = projects;
    }

    private CompletableFuture<?> poll() {
        return CompletableFuture.allOf(
                workspace.documents(FileDocument.class).map(this::poll).toArray(CompletableFuture<?>[]::new));
    }

    private CompletableFuture<?> poll(FileDocument file) {
        Stored known = file.stored();
        if (known == null) {
            return CompletableFuture.completedFuture(false);
        }
        return UserFeedback.quietly(progress -> FileStamp.of(known.path())).thenCompose(now -> {
            // A program that is still writing, or that deletes before it writes, is given one more poll.
            boolean settled = now.equals(lastSeen.put(file, now));
            boolean ours = now.modified().equals(known.modified())
                    || !known.equals(file.stored())
                    || file.session().history().state().getValue().busy();
            return settled
                            && !ours
                            && !now.equals(dealtWith.get(file))
                            && workspace.documents().contains(file)
                    ? changed(file, now)
                    : CompletableFuture.completedFuture(false);
        });
    }

    private CompletableFuture<Boolean> changed(FileDocument file, FileStamp now) {
        String name = DocumentFileNames.of(now.file());
        boolean edited = file.session().history().mayBeDirty();
        if (now.exists() && edited && !workspace.active().get().equals(Optional.of(file))) {
            return CompletableFuture.completedFuture(false);
        }
        dealtWith.put(file, now);
        if (!now.exists()) {
            file.session().history().markUnsaved();
            feedback.warn(name + " was deleted or moved. Save writes it again.");
            return CompletableFuture.completedFuture(false);
        }
        Question which = new Question(
                "Reload " + name + "?",
                "Another program has changed it, and this tab has unsaved edits. Reloading drops them.",
                "Reload",
                "Keep my edits");
        if (edited && prompts.ask(which) != Answer.YES) {
            file.session().history().markUnsaved();
            return CompletableFuture.completedFuture(false);
        }
        return reload(file, now);
    }

    private record Fresh(LoadedFile loaded, List<String> selection) {}

    private CompletableFuture<Boolean> reload(FileDocument file, FileStamp now) {
        ClientSession session = file.session();
        List<String> chosen = session.selection().get();
        Object before = session.history().state().getValue();
        return file.onWorld(world -> idsOf(world, chosen))
                .thenCompose(ids -> UserFeedback.quietly(progress -> {
                    LoadedFile loaded = LoadedFile.read(now.file(), projects);
                    if (loaded.stored() == null) {
                        throw new IOException("it is now a map to import, and no longer a scene");
                    }
                    return new Fresh(loaded, handlesOf(loaded.world(), ids));
                }))
                .handle((fresh, failure) -> {
                    if (failure != null) {
                        String why = UserFeedback.describe(failure);
                        file.found(
                                DocumentFinding.RELOAD, List.of(new DocumentFinding(true, why, "Not reloaded", null)));
                        feedback.warn(DocumentFileNames.of(now.file()) + " changed on disk and cannot be read. " + why);
                    } else if (before.equals(session.history().state().getValue())) {
                        adopt(file, fresh);
                    } else {
                        // An edit came in while the file was read, so the next poll asks the user.
                        dealtWith.remove(file);
                    }
                    return failure == null;
                });
    }

    private void adopt(FileDocument file, Fresh fresh) {
        if (workspace.documents().contains(file)) {
            file.session().reconnect(FileClient.of(fresh.loaded().world()));
            file.session().setProject(fresh.loaded().project());
            file.session().selection().set(fresh.selection());
            file.storedAs(Objects.requireNonNull(fresh.loaded().stored()));
            file.noticed(DocumentFinding.RELOAD, List.of());
            file.found(DocumentFinding.LOAD, fresh.loaded().findings());
            feedback.announce("Reloaded " + file.title().getValue() + ", which changed on disk");
        }
    }

    private static Set<String> idsOf(World world, List<String> handles) {
        EntityAccess entities = LocalWorld.of(world).entities();
        return handles.stream()
                .map(HandleBits::parse)
                .filter(entities::isAlive)
                .map(entities::origin)
                .filter(Objects::nonNull)
                .map(EntityOrigin::id)
                .collect(Collectors.toSet());
    }

    private static List<String> handlesOf(World world, Set<String> ids) {
        LocalWorld inside = LocalWorld.of(world);
        return Arrays.stream(WorldLookup.subtrees(inside.tree(), HandleBits.NONE))
                .filter(entity -> {
                    EntityOrigin origin = inside.entities().origin(entity);
                    return origin != null && ids.contains(origin.id());
                })
                .mapToObj(HandleBits::text)
                .toList();
    }

    @Override
    public void close() {
        polling.close();
    }
}
