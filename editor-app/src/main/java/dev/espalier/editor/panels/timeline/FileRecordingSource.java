package dev.espalier.editor.panels.timeline;

import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindDiff;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindHistory;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingDiff;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A recording that was read from a file. */
record FileRecordingSource(Recording all, List<String> omitted) implements RecordingSource {
    @Override
    public CompletableFuture<State> state() {
        return CompletableFuture.completedFuture(
                new State(false, all.first(), all.last(), all.size(), 0, 0, 0, 0, omitted, ""));
    }

    @Override
    public CompletableFuture<Recording> around(long tick) {
        return CompletableFuture.completedFuture(all);
    }

    @Override
    public CompletableFuture<Rows> diff(@Nullable Long from, long to, String filter) {
        return UserFeedback.quietly(progress -> Rows.of(RpcMethod.of(RewindDiff.class)
                .encodeResult(comparison(filter).between(from, to))
                .result()));
    }

    @Override
    public CompletableFuture<Rows> history(String entity, String filter) {
        return UserFeedback.quietly(progress -> Rows.of(RpcMethod.of(RewindHistory.class)
                .encodeResult(comparison(filter).historyOf(entity))
                .result()));
    }

    private RecordingDiff comparison(String filter) {
        return new RecordingDiff(all, filter, RecordingDiff.DEFAULT_LIMIT);
    }
}
