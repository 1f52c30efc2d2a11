package dev.espalier.editor.document.levels;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.history.UndoStep;
import dev.espalier.editor.document.levels.LevelFiles.Rewrite;
import dev.espalier.editor.document.levels.LevelFiles.Tab;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.io.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * One change to several of a project's files, applied whole or not at all. A file that has a tab is edited there, and
 * any other is rewritten. It is a step in the history of its own tab and of each tab that it changed, and undoing it
 * in one undoes all of it. For the UI thread.
 */
public final class ProjectEdit {
    /** Makes the change, on a background thread. */
    @FunctionalInterface
    public interface Work<T> {
        T run(LevelFiles files) throws IOException;
    }

    /** One tab's step. The file and its content serve once the tab has been closed or reloaded. */
    private record TabPart(EditorDocument document, UndoStep step, Map<Path, Rewrite> content) {
        UndoHistory history() {
            return document.session().history();
        }
    }

    private final Workspace workspace;
    private final String label;
    private final Map<Path, Rewrite> rewrites = new LinkedHashMap<>();
    private final List<TabPart> parts = new ArrayList<>();

    private ProjectEdit(Workspace workspace, String label) {
        this.workspace = workspace;
        this.label = label;
    }

    /** Runs work on the files of a tab's project. The caller shows a failure. */
    public static <T> CompletableFuture<T> run(Workspace workspace, EditorDocument owner, String label, Work<T> work) {
        return owner.session().history().inTurn(() -> runInTurn(workspace, owner, label, work));
    }

    private static <T> CompletableFuture<T> runInTurn(
            Workspace workspace, EditorDocument owner, String label, Work<T> work) {
        ProjectEdit edit = new ProjectEdit(workspace, label);
        return workspace.holdingFiles(owner, open -> {
            LevelFiles files = new LevelFiles(open, owner.session().project().getValue(), true);
            Map<Tab, Rewrite> changed = new LinkedHashMap<>();
            return UserFeedback.quietly(progress -> edit.apply(files, work, changed))
                    .thenApply(result -> {
                        edit.addSteps(owner, changed);
                        return result;
                    });
        });
    }

    private <T> T apply(LevelFiles files, Work<T> work, Map<Tab, Rewrite> changed) throws IOException {
        boolean applied = false;
        try {
            T result = work.run(files);
            for (Tab tab : files.tabs.values()) {
                if (!tab.inverse.isEmpty()) {
                    changed.put(tab, new Rewrite(tab.before, tab.encode()));
                }
            }
            for (Map.Entry<Path, Rewrite> file : files.rewrites.entrySet()) {
                if (!Arrays.equals(file.getValue().before(), file.getValue().after())) {
                    rewrites.put(ProjectWriteGuard.inside(files.project(), file.getKey()), file.getValue());
                }
            }
            replace(rewrites, false);
            applied = true;
            return result;
        } finally {
            for (Tab tab : files.tabs.values()) {
                if (!applied && !tab.inverse.isEmpty()) {
                    tab.client.call(new WorldPatch(tab.inverse)).join();
                }
            }
        }
    }

    private void addSteps(EditorDocument owner, Map<Tab, Rewrite> changed) {
        changed.forEach((tab, content) ->
                addStep(tab.document, tab.inverse, Map.of(Objects.requireNonNull(tab.document.path()), content)));
        if ((!rewrites.isEmpty() || !changed.isEmpty())
                && parts.stream().noneMatch(part -> part.document().equals(owner))) {
            addStep(owner, List.of(), Map.of());
        }
    }

    private void addStep(EditorDocument document, List<Edit> inverse, Map<Path, Rewrite> content) {
        UndoStep step = document.session()
                .history()
                .addShared(
                        label,
                        List.copyOf(inverse),
                        back -> workspace.holdingFiles(document, open -> flipOthers(document, back)));
        parts.add(new TabPart(document, step, content));
    }

    /** Undoes or redoes every part but that of the tab in which the user asked for it. */
    private CompletableFuture<Boolean> flipOthers(EditorDocument own, boolean back) {
        List<TabPart> open = new ArrayList<>();
        Map<Path, Rewrite> onDisk = new LinkedHashMap<>(rewrites);
        for (TabPart part : parts) {
            UndoHistory.State state = part.history().state().getValue();
            if (part.document().equals(own)) {
                continue;
            }
            if (!workspace.documents().contains(part.document())
                    || !state.steps().contains(part.step())) {
                onDisk.putAll(part.content());
            } else if (part.step().equals(back ? state.toUndo() : state.toRedo())) {
                open.add(part);
            } else {
                return refuse(part.document().title().getValue() + " has "
                        + (back ? "later edits; undo" : "earlier edits; redo") + " those first");
            }
        }
        for (Path file : onDisk.keySet()) {
            if (workspace
                    .at(file)
                    .filter(tab -> tab.session().history().state().getValue().dirty())
                    .isPresent()) {
                return refuse(file.getFileName() + " has unsaved edits in its tab; undo those first");
            }
        }
        return UserFeedback.quietly(progress -> replace(onDisk, back))
                .thenCompose(written -> flipTabs(open, back)
                        .exceptionallyCompose(failure -> UserFeedback.quietly(progress -> replace(written, !back))
                                .thenCompose(restored -> CompletableFuture.failedFuture(failure))));
    }

    private static CompletableFuture<Boolean> flipTabs(List<TabPart> tabs, boolean back) {
        if (tabs.isEmpty()) {
            return CompletableFuture.completedFuture(true);
        }
        TabPart first = tabs.get(0);
        return first.history()
                .flipShared(first.step(), back)
                .thenCompose(flipped -> flipTabs(tabs.subList(1, tabs.size()), back)
                        .exceptionallyCompose(failure -> first.history()
                                .flipShared(first.step(), !back)
                                .thenCompose(restored -> CompletableFuture.failedFuture(failure))));
    }

    private static CompletableFuture<Boolean> refuse(String why) {
        return CompletableFuture.failedFuture(new IOException(why));
    }

    /** Gives all the files their earlier or their later content, or changes none. Returns those that it changed. */
    private static Map<Path, Rewrite> replace(Map<Path, Rewrite> files, boolean back) throws IOException {
        Map<Path, Rewrite> changed = new LinkedHashMap<>();
        Map<Path, byte[]> written = new LinkedHashMap<>();
        for (Map.Entry<Path, Rewrite> file : files.entrySet()) {
            byte[] now = LevelFiles.read(file.getKey());
            byte[] wanted = back ? file.getValue().before() : file.getValue().after();
            if (Arrays.equals(now, wanted)) {
                continue;
            }
            if (!Arrays.equals(
                    now, back ? file.getValue().after() : file.getValue().before())) {
                throw new UndoHistory.FilesChangedException(file.getKey().getFileName() + " has changed since");
            }
            changed.put(file.getKey(), file.getValue());
            if (wanted != null) {
                written.put(file.getKey(), wanted);
            }
        }
        Map<Path, byte[]> deleted = new LinkedHashMap<>();
        try {
            for (Path file : changed.keySet()) {
                if (written.containsKey(file)) {
                    Files.createDirectories(file.getParent());
                } else {
                    byte[] content = ArchiveFiles.read(file);
                    Files.delete(file);
                    deleted.put(file, content);
                }
            }
            AtomicFile.writeAll(written);
        } catch (IOException e) {
            AtomicFile.writeAll(deleted);
            throw e;
        }
        return changed;
    }
}
