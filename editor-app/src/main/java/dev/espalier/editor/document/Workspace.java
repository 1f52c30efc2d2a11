package dev.espalier.editor.document;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The open documents of one window. For the UI thread. */
public final class Workspace {
    private final ObservableList<Document> documents = FXCollections.observableArrayList();
    private final ObjectProperty<Optional<Document>> active = new SimpleObjectProperty<>(Optional.empty());

    public ObservableList<Document> documents() {
        return documents;
    }

    public <D extends Document> Stream<D> documents(Class<D> kind) {
        return documents.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** The tab of a file, by its real path. */
    public Optional<FileDocument> at(Path path) {
        return documents(FileDocument.class).filter(file -> file.isAt(path)).findFirst();
    }

    /** The document in front; empty while the start page is. */
    public ObjectProperty<Optional<Document>> active() {
        return active;
    }

    /** Brings a document to the front, and gives it a tab if it has none. */
    public void show(Document document) {
        if (!documents.contains(document)) {
            documents.add(document);
        }
        active.set(Optional.of(document));
    }

    /** Closes a document without asking. */
    public void discard(Document document) {
        documents.remove(document);
        if (active.get().equals(Optional.of(document))) {
            active.set(Optional.empty());
        }
        document.session().close();
    }
}
