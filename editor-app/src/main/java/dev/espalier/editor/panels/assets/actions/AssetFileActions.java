package dev.espalier.editor.panels.assets.actions;

import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.files.UserPrompts;
import dev.espalier.editor.document.levels.ProjectEdit;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.panels.assets.AssetUsage;
import dev.espalier.editor.panels.assets.FileCopies;
import dev.espalier.editor.panels.assets.ForeignFileUsers;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Duplicates and deletes files, each as one step of a tab's history. The caller shows a failure. */
public final class AssetFileActions {
    private static final int NAMED_USERS = 3;

    private final AssetService library;
    private final EditorDocument document;
    private final AssetActions assets;

    AssetFileActions(AssetService library, EditorDocument document, AssetActions assets) {
        this.library = library;
        this.document = document;
        this.assets = assets;
    }

    /** Copies a file as it is on disk, under the next free name beside it, and gives the copy. */
    public CompletableFuture<Path> duplicate(Path file) {
        return ProjectEdit.run(library.workspace, document, "Duplicate " + file.getFileName(), files -> {
            Path copy = FileCopies.freeName(file);
            files.write(copy, files.contentAsEdited(file));
            return copy;
        });
    }

    /** Asks, and then deletes a file and makes a further change in the same step. Says whether the user agreed. */
    public CompletableFuture<Boolean> delete(Path file, ProjectEdit.Work<?> further) {
        Path folder = DocumentPaths.project(document).map(Project::folder).orElse(file.resolveSibling(""));
        return assets.links()
                .thenCompose(links -> UserFeedback.quietly(progress -> Stream.concat(
                                links.to(file).stream().map(AssetUsage::holder),
                                ForeignFileUsers.of(file, folder).stream())
                        .filter(holder -> !holder.equals(file))
                        .distinct()
                        .map(holder -> String.valueOf(holder.getFileName()))
                        .toList()))
                .thenCompose(holders -> delete(file, holders, further));
    }

    private CompletableFuture<Boolean> delete(Path file, List<String> holders, ProjectEdit.Work<?> further) {
        String name = String.valueOf(file.getFileName());
        Optional<FileDocument> tab = library.workspace.at(file);
        boolean unsaved = tab.filter(it -> it.session().history().mayBeDirty()).isPresent();
        UserPrompts.Question question = new UserPrompts.Question(
                "Delete " + name + "?",
                users(holders) + " Undo brings the file back" + (unsaved ? ", without its tab's unsaved edits." : "."),
                "Delete",
                null);
        if (library.prompts.ask(question) != UserPrompts.Answer.YES) {
            return CompletableFuture.completedFuture(false);
        }
        EditorDocument owner = tab.equals(Optional.of(document)) ? successor() : document;
        tab.ifPresent(library.workspace::discard);
        library.workspace.show(owner);
        return ProjectEdit.run(library.workspace, owner, "Delete " + name, files -> {
                    files.write(file, null);
                    further.run(files);
                    return true;
                })
                .thenApply(done -> {
                    owner.session().announce("Deleted " + name);
                    return true;
                });
    }

    private static String users(List<String> holders) {
        if (holders.isEmpty()) {
            return "No level, prefab or tileset uses it, though the game's code may.";
        }
        String more = holders.size() > NAMED_USERS ? " and " + (holders.size() - NAMED_USERS) + " more" : "";
        return "It is used by " + String.join(", ", holders.subList(0, Math.min(NAMED_USERS, holders.size()))) + more
                + ", whose links will lead nowhere.";
    }

    /** The tab whose history gets the step, when the file's own tab has to close. */
    private EditorDocument successor() {
        Optional<FileDocument> other = library.workspace
                .documents(FileDocument.class)
                .filter(tab ->
                        !tab.equals(document) && DocumentPaths.project(tab).equals(DocumentPaths.project(document)))
                .reduce((earlier, later) -> later);
        if (other.isPresent()) {
            return other.get();
        }
        library.opener.create();
        return library.workspace.active().get().orElseThrow();
    }
}
