package dev.espalier.editor.panels.timeline;

import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChanges;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordingStatus;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindDiff;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindHistory;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindSave;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindState;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.TickDiff;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The recording that a running game holds. */
record GameRecordingSource(WorldSession session) implements RecordingSource {

    /** So that a save never makes the game hold a second copy of all it has recorded. */
    private static final int TICKS_AT_ONCE = 240;

    /** With the folders of its scenes, from which their images are found. A game on release 0.1.0 always sends them. */
    private static CompletableFuture<Recording> piece(
            Function<RpcCall<Recording>, CompletableFuture<Recording>> game, long from, long to) {

        return game.apply(save(from, to, true))
                .exceptionallyCompose(failure -> UiFutures.cause(failure) instanceof RpcException refusal
                                && refusal.reason().equals("INVALID_PARAMS")
                        ? game.apply(save(from, to, false))
                        : CompletableFuture.failedFuture(failure));
    }

    private static RpcCall<Recording> save(long from, long to, boolean folders) {
        return new RewindSave(from, to, folders).map(saved -> RecordingFile.read(saved.bytes(), "the game"));
    }

    /** Fetches these ticks. It blocks, so it is not for the UI thread. */
    static Recording download(WorldClient game, RecordingStatus state, DoubleConsumer progress)
            throws InterruptedException, ExecutionException {
        Recording all = UiFutures.await(piece(game::call, state.first(), state.first()));
        long ticks = TICKS_AT_ONCE;
        for (long had = -1; had < all.last() && all.last() < state.last(); ) {
            had = all.last();
            progress.accept((double) (had - state.first()) / (state.last() - state.first()));
            try {
                all = all.followedBy(UiFutures.await(piece(game::call, had + 1, Math.min(state.last(), had + ticks))));
            } catch (ExecutionException e) {
                if (ticks == 1
                        || !(e.getCause() instanceof RpcException refusal
                                && refusal.reason().equals("TOO_LARGE"))) {
                    throw e;
                }
                // The game has little free memory, so the same piece is asked for again, shorter.
                ticks = Math.max(1, ticks / 4);
                had = -1;
            }
        }
        if (UiFutures.await(game.call(new RewindState())).revision() != state.revision()) {
            throw new IllegalStateException("the game was rewound meanwhile; save again");
        }
        return all;
    }

    @Override
    public CompletableFuture<RecordingStatus> state() {
        return session.call(new RewindState());
    }

    @Override
    public CompletableFuture<Recording> around(long tick) {
        return piece(session::call, tick, tick);
    }

    @Override
    public CompletableFuture<TickDiff> diff(@Nullable Long from, long to, String filter) {
        return session.call(new RewindDiff(to, from, filter, null));
    }

    @Override
    public CompletableFuture<RecordedChanges> history(String entity, String filter) {
        return session.call(new RewindHistory(entity, filter, null));
    }
}
