package dev.espalier.editor.merge;

import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.merge.TreeWriter;
import dev.espalier.editor.commands.Menus;
import dev.espalier.editor.commands.Overlay;
import dev.espalier.editor.document.Document;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.feedback.UiFutures;
import dev.espalier.editor.session.Command;
import dev.espalier.reflect.internal.tree.Handles;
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
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;

/** The commands that compare scenes, and the one that installs the git drivers. */
@SuppressWarnings("FutureReturnValueIgnored") // Background work reports its own failure.
public final class CompareCommands {
    private static final String MENU = "Compare" + Menus.SUBMENU;

    /** Asks for files, as the editor's dialogs do. */
    public interface Chooser {
        List<Path> files(String title, @Nullable Path folder);
    }

    private final Workspace workspace;
    private final Chooser chooser;
    private final Feedback feedback;
    private final Overlay overlay;
    private final List<Command> group;

    public CompareCommands(Workspace workspace, Chooser chooser, Feedback feedback, Overlay overlay) {
        this.workspace = workspace;
        this.chooser = chooser;
        this.feedback = feedback;
        this.overlay = overlay;
        BooleanExpression file = Bindings.createBooleanBinding(() -> front().isPresent(), workspace.active());
        group = List.of(
                new Command(
                        Command.Menu.FILE,
                        MENU + "With the Saved File",
                        KeyCombination.valueOf("Shortcut+Alt+D"),
                        file,
                        () -> onSaved((tab, path) -> withFile(tab, path, "Unsaved changes in " + path.getFileName()))),
                new Command(Command.Menu.FILE, MENU + "With Another File…", null, file, this::withAnother),
                new Command(
                        Command.Menu.FILE, MENU + "Two Files…", null, new SimpleBooleanProperty(true), this::twoFiles),
                new Command(
                        Command.Menu.FILE,
                        "Install Git Drivers",
                        null,
                        file,
                        () -> onSaved((tab, path) -> install(path))));
    }

    public List<Command> group() {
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
                title, workspace.active().get().map(Document::folder).orElse(null));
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
        URI home = SceneFiles.uri(Objects.requireNonNullElse(tab.path(), file));
        CompletableFuture<byte[]> scene = tab.session()
                .history()
                .inTurn(() ->
                        tab.onWorld(world -> TreeWriter.encode(world, SceneFormat.NAME, home, PrefabForm.LINKED)));
        feedback.inBackground("Comparing", progress -> SceneFiles.compare(file, UiFutures.await(scene), home))
                .thenAccept(found -> DiffCard.show(overlay, title, found, id -> jump(tab, id)));
    }

    private static void jump(FileDocument tab, String id) {
        tab.onWorld(world -> Optional.ofNullable(
                        Contents.handlesOf(LocalWorld.of(world)).get(id)))
                .thenAccept(found ->
                        found.map(Handles::text).ifPresent(tab.session().selection()::jumpTo));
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
            feedback.inBackground("Comparing", progress -> SceneFiles.compare(files.get(0), files.get(1)))
                    .thenAccept(found -> DiffCard.show(overlay, title, found, null));
        }
    }

    private void install(Path file) {
        feedback.inBackground(
                        "Installing the git drivers",
                        progress -> GitDrivers.install(Objects.requireNonNull(file.getParent()), Git.ownCommand()))
                .thenAccept(advice -> feedback.announce("Git now diffs and merges scenes by entity. " + advice));
    }
}
