package dev.espalier.editor.document;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.FileClient;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** A saved recording. Its session's own world is empty, and the timeline shows a recorded tick instead. */
public final class RecordingDocument extends EditorDocument {
    private final Path path;
    private final Recording recording;
    private final List<String> omitted;
    private final ObservableValue<String> title;

    /** {@code omitted} names the fields that the recording does not hold. */
    public RecordingDocument(Path path, Recording recording, List<String> omitted, UserFeedback feedback) {
        super(new ClientSession(
                FileClient.readOnly(World.builder().name(recording.world()).build()), feedback));
        this.path = path;
        this.recording = recording;
        this.omitted = omitted;
        title = new ReadOnlyStringWrapper(String.valueOf(path.getFileName())).getReadOnlyProperty();
    }

    @Override
    public ObservableValue<String> title() {
        return title;
    }

    @Override
    public @Nullable Path folder() {
        return path.getParent();
    }

    public Path path() {
        return path;
    }

    public Recording recording() {
        return recording;
    }

    public List<String> omitted() {
        return omitted;
    }
}
