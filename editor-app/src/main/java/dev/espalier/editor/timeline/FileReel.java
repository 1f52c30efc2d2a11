package dev.espalier.editor.timeline;

import dev.espalier.ecs.internal.record.Comparison;
import dev.espalier.ecs.internal.record.Recording;
import dev.espalier.editor.feedback.Feedback;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A recording that was read from a file. */
record FileReel(Recording all, List<String> omitted) implements Reel {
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
        return Feedback.quietly(progress -> Rows.of(comparison(filter).between(from, to)));
    }

    @Override
    public CompletableFuture<Rows> history(String entity, String filter) {
        return Feedback.quietly(progress -> Rows.of(comparison(filter).historyOf(entity)));
    }

    private Comparison comparison(String filter) {
        return new Comparison(all, filter, Comparison.DEFAULT_LIMIT);
    }
}
