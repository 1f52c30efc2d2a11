package dev.espalier.editor.panels.timeline;

import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.PictureResult;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChanges;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordingStatus;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindDiff;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindHistory;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindPicture;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindSave;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindState;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.TickDiff;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.rewind.RecordedPicture;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The recording that a running game holds. */
record GameRecordingSource(WorldSession session) implements RecordingSource {

    /** So that a save never makes the game hold a second copy of all it has recorded. */
    private static final int TICKS_AT_ONCE = 240;

    /**
     * With the folders of its scenes, from which their images are found, and without pictures, which are fetched one by
     * one. A game on release 0.1.0 takes neither param, and does just that.
     */
    private static CompletableFuture<Recording> piece(
            Function<RpcCall<Recording>, CompletableFuture<Recording>> game, long from, long to) {

        return game.apply(save(new RewindSave(from, to, true, false)))
                .exceptionallyCompose(failure -> UiFutures.cause(failure) instanceof RpcException refusal
                                && refusal.reason().equals("INVALID_PARAMS")
                        ? game.apply(save(new RewindSave(from, to, false)))
                        : CompletableFuture.failedFuture(failure));
    }

    private static RpcCall<Recording> save(RewindSave call) {
        return call.map(saved -> RecordingFile.read(saved.bytes(), "the game"));
    }

    /** A game on release 0.1.0 lacks the method, and has no pictures. */
    private static CompletableFuture<Optional<RecordedPicture>> picture(CompletableFuture<PictureResult> answer) {
        return answer.thenApply(found -> Optional.of(found)
                        .filter(it -> it.data().length > 0)
                        .map(it -> new RecordedPicture(it.first(), it.last(), it.data())))
                .exceptionallyCompose(failure -> UiFutures.cause(failure) instanceof RpcException refusal
                                && refusal.reason().equals("METHOD_NOT_FOUND")
                        ? CompletableFuture.completedFuture(Optional.empty())
                        : CompletableFuture.failedFuture(failure));
    }

    private static List<RecordedPicture> downloadPictures(WorldClient game, Recording ticks)
            throws InterruptedException, ExecutionException {
        List<RecordedPicture> pictures = new ArrayList<>();
        for (long next = ticks.first(); next <= ticks.last(); ) {
            RecordedPicture found = UiFutures.await(picture(game.call(new RewindPicture(next, true))))
                    .orElse(null);
            if (found == null) {
                break;
            }
            // While the game runs, a picture that was fetched may have come to cover more ticks.
            pictures.add(new RecordedPicture(Math.max(next, found.first()), found.last(), found.png()));
            next = found.last() + 1;
        }
        return pictures;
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
        all = all.withPictures(downloadPictures(game, all));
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
    public CompletableFuture<Optional<RecordedPicture>> pictureNear(long tick) {
        return picture(session.call(new RewindPicture(tick, false)));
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
