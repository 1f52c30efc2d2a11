package dev.espalier.editor.document;

import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** A world in the editor's own process: an open file, or a new scene that has none yet. */
public final class FileDocument extends Document {

    /**
     * A file as it was when last read or written.
     *
     * @param format {@code scene} or {@code pack}
     */
    public record Stored(Path path, String format, FileTime modified, boolean hasComments) {}

    private final ReadOnlyStringWrapper title;
    private @Nullable Stored stored;

    public FileDocument(ClientSession session, String title) {
        super(session);
        this.title = new ReadOnlyStringWrapper(title);
    }

    @Override
    public ObservableValue<String> title() {
        return title.getReadOnlyProperty();
    }

    public @Nullable Stored stored() {
        return stored;
    }

    public void storedAs(Stored file) {
        stored = file;
        title.set(String.valueOf(file.path().getFileName()));
    }

    public boolean isAt(Path path) {
        return stored != null && stored.path().equals(path);
    }
}
