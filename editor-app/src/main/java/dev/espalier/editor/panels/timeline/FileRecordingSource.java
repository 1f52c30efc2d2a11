package dev.espalier.editor.panels.timeline;

import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChanges;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordingStatus;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.TickDiff;
import dev.espalier.ecs.internal.inspect.rewind.RecordedPicture;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingDiff;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A recording that was read from a file. */
record FileRecordingSource(Recording all, List<String> omitted) implements RecordingSource {
    @Override
    public CompletableFuture<RecordingStatus> state() {
        return CompletableFuture.completedFuture(
                new RecordingStatus(false, all.first(), all.last(), all.size(), 0, 0, 0, 0, omitted, null, null));
    }

    @Override
    public CompletableFuture<Recording> around(long tick) {
        return CompletableFuture.completedFuture(all);
    }

    @Override
    public CompletableFuture<Optional<RecordedPicture>> pictureNear(long tick) {
        return CompletableFuture.completedFuture(all.pictureNear(tick));
    }

    @Override
    public CompletableFuture<TickDiff> diff(@Nullable Long from, long to, String filter) {
        return UserFeedback.quietly(progress -> comparison(filter).between(from, to));
    }

    @Override
    public CompletableFuture<RecordedChanges> history(String entity, String filter) {
        return UserFeedback.quietly(progress -> comparison(filter).historyOf(entity));
    }

    private RecordingDiff comparison(String filter) {
        return new RecordingDiff(all, filter, RecordingDiff.DEFAULT_LIMIT);
    }
}
