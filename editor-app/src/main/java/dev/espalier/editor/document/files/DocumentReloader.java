package dev.espalier.editor.document.files;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.files.UserPrompts.Question;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.ui.tasks.FileWatcher;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reloads an open file that another program changes, asking first if the tab has unsaved edits. For the UI thread. */
public final class DocumentReloader {
    private final FileDocument file;
    private final Workspace workspace;
    private final UserPrompts prompts;
    private final UserFeedback feedback;
    private final Set<FileStamp> dealtWith = new HashSet<>();

    private DocumentReloader(FileDocument file, Workspace workspace, UserPrompts prompts, UserFeedback feedback) {
        this.file = file;
        this.workspace = workspace;
        this.prompts = prompts;
        this.feedback = feedback;
    }

    /** Watches the file of each tab while the tab is open. */
    public static void install(Workspace workspace, UserPrompts prompts, UserFeedback feedback) {
        workspace.whileOpen(FileDocument.class, file -> {
            DocumentReloader reloader = new DocumentReloader(file, workspace, prompts, feedback);
            return FileWatcher.task(() -> stampsOf(file.stored()), reloader::polled);
        });
    }

    /** A Tiled map's tab also shows its external tilesets. */
    private static List<FileStamp> stampsOf(@Nullable Stored stored) {
        return stored == null
                ? List.of()
                : Stream.concat(Stream.of(stored.stamp()), stored.tilesets().stream())
                        .toList();
    }

    private CompletableFuture<Boolean> polled(Map<FileStamp, FileStamp> changes) {
        Stored known = file.stored();
        FileStamp now = stampsOf(known).stream()
                .map(changes::get)
                .filter(it -> it != null && !dealtWith.contains(it) && (it.exists() || file.isAt(it.file())))
                .findFirst()
                .orElse(null);
        // A save or a move keeps the history busy until it has stored its new stamp.
        if (known == null
                || now == null
                || file.session().history().state().getValue().busy()
                || !workspace.documents().contains(file)) {
            return CompletableFuture.completedFuture(false);
        }
        String name = DocumentFileNames.of(now.file());
        boolean edited = file.session().history().mayBeDirty();
        if (now.exists() && edited && !workspace.active().get().equals(Optional.of(file))) {
            return CompletableFuture.completedFuture(false);
        }
        dealtWith.removeIf(it -> it.file().equals(now.file()));
        dealtWith.add(now);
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
        return reload(known.path(), now);
    }

    private record Fresh(LoadedFile loaded, List<String> selection) {}

    private CompletableFuture<Boolean> reload(Path path, FileStamp now) {
        ClientSession session = file.session();
        List<String> chosen = session.selection().get();
        Object before = session.history().state().getValue();
        return file.onWorld(world -> idsOf(world, chosen))
                .thenCompose(ids -> UserFeedback.quietly(progress -> {
                    LoadedFile loaded = LoadedFile.read(path);
                    if (loaded.stored() == null) {
                        throw new IOException("it is no longer a scene, a pack or a Tiled map");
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
                        adopt(fresh);
                    } else {
                        // An edit came in while the file was read, so the next poll asks the user.
                        dealtWith.remove(now);
                    }
                    return failure == null;
                });
    }

    private void adopt(Fresh fresh) {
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
        EntityAccess entities = WorldInternals.inside(world).entities();
        return handles.stream()
                .map(HandleBits::parse)
                .filter(entities::isAlive)
                .map(entities::origin)
                .filter(Objects::nonNull)
                .map(EntityOrigin::id)
                .collect(Collectors.toSet());
    }

    private static List<String> handlesOf(World world, Set<String> ids) {
        LocalWorld inside = WorldInternals.inside(world);
        return Arrays.stream(WorldLookup.subtrees(inside.tree(), HandleBits.NONE))
                .filter(entity -> {
                    EntityOrigin origin = inside.entities().origin(entity);
                    return origin != null && ids.contains(origin.id());
                })
                .mapToObj(HandleBits::text)
                .toList();
    }
}
