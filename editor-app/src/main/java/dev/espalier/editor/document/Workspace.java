package dev.espalier.editor.document;

import dev.espalier.editor.ui.tasks.RepeatingTask;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The open documents of one window. For the UI thread. */
public final class Workspace {
    private final ObservableList<EditorDocument> documents = FXCollections.observableArrayList();
    private final ObjectProperty<Optional<EditorDocument>> active = new SimpleObjectProperty<>(Optional.empty());

    /** A file or a folder that the editor has renamed or moved. */
    public record Move(Path from, Path to) {
        /** Where a file is now. */
        public Path follow(Path file) {
            return file.startsWith(from) ? to.resolve(from.relativize(file)) : file;
        }
    }

    private final List<Move> moves = new ArrayList<>();
    private final List<Consumer<Move>> moveListeners = new ArrayList<>();
    private boolean holding;

    /** Runs a task for each document of a kind that gets a tab from now on, and closes the task with the tab. */
    public <D extends EditorDocument> void whileOpen(Class<D> kind, Function<D, RepeatingTask> maker) {
        Map<D, RepeatingTask> tasks = new HashMap<>();
        documents.subscribe(() -> {
            tasks.forEach((document, task) -> task.setRunning(documents.contains(document)));
            tasks.keySet().retainAll(documents);
            documents(kind)
                    .forEach(document -> tasks.computeIfAbsent(document, maker).setRunning(true));
        });
    }

    /** Adds a listener for moves, which stays for as long as the window is open. */
    public void onMoved(Consumer<Move> listener) {
        moveListeners.add(listener);
    }

    public void moved(Move move) {
        moves.add(move);
        moveListeners.forEach(listener -> listener.accept(move));
    }

    /** Maps the address that a game loaded a file from to the file's current location. For any thread; it blocks. */
    public UnaryOperator<URI> moves() {
        List<Move> made = List.copyOf(moves);
        return loaded -> {
            if (made.isEmpty()
                    || !"file".equals(loaded.getScheme())
                    || loaded.getAuthority() != null
                    || loaded.isOpaque()
                    || Files.exists(Path.of(loaded))) {
                return loaded;
            }
            Path file = Path.of(loaded);
            for (Move move : made) {
                file = move.follow(file);
            }
            return file.toUri();
        };
    }

    /**
     * Runs work that changes several files while no edit or save can come between in any file's tab. Call it within
     * the turn of its own tab's history. Only one such work runs at a time, since two would wait for each other.
     */
    public <T> CompletableFuture<T> holdingFiles(
            EditorDocument own, Function<List<FileDocument>, CompletableFuture<T>> work) {
        if (holding) {
            return CompletableFuture.failedFuture(new IOException("another change to several files is in progress"));
        }
        holding = true;
        List<FileDocument> files = documents(FileDocument.class).toList();
        Supplier<CompletableFuture<T>> held =
                () -> CompletableFuture.completedFuture(files).thenCompose(work);
        for (FileDocument other : files) {
            Supplier<CompletableFuture<T>> inner = held;
            held = other.equals(own) ? inner : () -> other.session().history().inTurn(inner);
        }
        return held.get().whenComplete((result, failure) -> holding = false);
    }

    public ObservableList<EditorDocument> documents() {
        return documents;
    }

    public <D extends EditorDocument> Stream<D> documents(Class<D> kind) {
        return documents.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** The tab of a file, by its real path. */
    public Optional<FileDocument> at(Path path) {
        return documents(FileDocument.class).filter(file -> file.isAt(path)).findFirst();
    }

    /** The active document; empty while the start page is showing. */
    public ObjectProperty<Optional<EditorDocument>> active() {
        return active;
    }

    /** Brings a document to the front, and gives it a tab if it has none. */
    public void show(EditorDocument document) {
        if (!documents.contains(document)) {
            documents.add(document);
        }
        active.set(Optional.of(document));
    }

    /** Closes a document without asking. */
    public void discard(EditorDocument document) {
        documents.remove(document);
        if (active.get().equals(Optional.of(document))) {
            active.set(Optional.empty());
        }
        document.session().close();
    }
}
