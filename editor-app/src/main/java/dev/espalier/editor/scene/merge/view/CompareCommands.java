package dev.espalier.editor.scene.merge.view;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.FILE;

import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.editor.scene.merge.git.GitClient;
import dev.espalier.editor.scene.merge.git.GitDriverInstaller;
import dev.espalier.editor.scene.merge.git.MergeSceneFiles;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** The commands that compare scenes, and the one that installs the git drivers. */
@SuppressWarnings("FutureReturnValueIgnored") // Background work reports its own failure.
public final class CompareCommands {
    private static final String MENU = "Compare > ";

    /** Asks for files, as the editor's dialogs do. */
    public interface Chooser {
        List<Path> files(String title, @Nullable Path folder);
    }

    private final Workspace workspace;
    private final Chooser chooser;
    private final UserFeedback feedback;
    private final ModalOverlay overlay;
    private final List<EditorCommand> group;

    /** What ends the marks of the last comparison; null while there are none. */
    private final ObjectProperty<@Nullable Subscription> marking = new SimpleObjectProperty<>();

    public CompareCommands(Workspace workspace, Chooser chooser, UserFeedback feedback, ModalOverlay overlay) {
        this.workspace = workspace;
        this.chooser = chooser;
        this.feedback = feedback;
        this.overlay = overlay;
        BooleanExpression file = Bindings.createBooleanBinding(() -> front().isPresent(), workspace.active());
        group = List.of(
                FILE.command(
                        MENU + "With the Saved File",
                        "Shortcut+Alt+D",
                        file,
                        () -> onSaved((tab, path) -> withFile(tab, path, "Unsaved changes in " + path.getFileName()))),
                FILE.command(MENU + "With Another File…", file, this::withAnother),
                FILE.command(MENU + "Two Files…", ALWAYS, this::twoFiles),
                FILE.command(MENU + "Hide Changes", marking.isNotNull(), this::hideMarks),
                FILE.command("Install Git Drivers", file, () -> onSaved((tab, path) -> install(path))));
    }

    public List<EditorCommand> group() {
        return group;
    }

    private Optional<FileDocument> front() {
        return workspace.active().get().filter(FileDocument.class::isInstance).map(FileDocument.class::cast);
    }

    private void onSaved(BiConsumer<FileDocument, Path> action) {
        front().ifPresent(tab -> {
            Path path = tab.path();
            if (path == null) {
                feedback.warn("This scene has no file yet. Save it first.");
            } else {
                action.accept(tab, path);
            }
        });
    }

    private List<Path> choose(String title) {
        return chooser.files(
                title, workspace.active().get().map(EditorDocument::folder).orElse(null));
    }

    private void withAnother() {
        front().ifPresent(tab -> choose("Choose the file to compare this tab with").stream()
                .findFirst()
                .ifPresent(path -> withFile(
                        tab,
                        path,
                        "From " + path.getFileName() + " to " + tab.title().getValue())));
    }

    private void withFile(FileDocument tab, Path file, String title) {
        URI home = MergeSceneFiles.uri(Objects.requireNonNullElse(tab.path(), file));
        CompletableFuture<byte[]> scene = tab.session()
                .history()
                .inTurn(() ->
                        tab.onWorld(world -> SceneTreeWriter.encode(world, SceneFormat.NAME, home, PrefabForm.LINKED)));
        feedback.inBackground("Comparing", progress -> MergeSceneFiles.compare(file, UiFutures.await(scene), home))
                .thenAccept(found -> {
                    mark(tab, file);
                    SceneDiffCard.show(overlay, title, found, id -> jump(tab, id), this::hideMarks);
                });
    }

    /** The marks follow the tab's edits and saves until they are hidden. */
    private void mark(FileDocument tab, Path file) {
        hideMarks();
        ViewportChanges marks = ViewportChanges.from(file, tab);
        marking.set(Subscription.combine(
                tab.session().history().state().subscribe(state -> {
                    if (!state.busy()) {
                        marks.refresh();
                    }
                }),
                workspace.documents().subscribe(() -> {
                    if (!workspace.documents().contains(tab)) {
                        hideMarks();
                    }
                }),
                marks::clear));
    }

    private void hideMarks() {
        Optional.ofNullable(marking.get()).ifPresent(Subscription::unsubscribe);
        marking.set(null);
    }

    private static void jump(FileDocument tab, String id) {
        tab.onWorld(world -> Optional.ofNullable(
                        SceneContents.handlesOf(WorldInternals.inside(world)).get(id)))
                .thenAccept(found ->
                        found.map(HandleBits::text).ifPresent(tab.session().selection()::jumpTo));
    }

    private void twoFiles() {
        List<Path> files = new ArrayList<>(choose("Choose the older file"));
        if (files.size() == 1) {
            files.addAll(choose("Choose the newer file"));
        }
        if (files.size() > 2) {
            feedback.warn("Choose two files to compare, not " + files.size() + ".");
        } else if (files.size() == 2) {
            String title =
                    "From " + files.get(0).getFileName() + " to " + files.get(1).getFileName();
            feedback.inBackground("Comparing", progress -> MergeSceneFiles.compare(files.get(0), files.get(1)))
                    .thenAccept(found -> SceneDiffCard.show(overlay, title, found, null, () -> {}));
        }
    }

    private void install(Path file) {
        feedback.inBackground(
                        "Installing the git drivers",
                        progress -> GitDriverInstaller.install(
                                Objects.requireNonNull(file.getParent()), GitClient.ownCommand()))
                .thenAccept(advice -> feedback.announce("Git now diffs and merges scenes by entity. " + advice));
    }
}
