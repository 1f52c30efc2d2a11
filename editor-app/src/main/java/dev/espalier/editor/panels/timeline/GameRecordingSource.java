package dev.espalier.editor.panels.timeline;

import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.RpcRequest;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.value.Value;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The recording that a running game holds. */
record GameRecordingSource(WorldSession session) implements RecordingSource {
    static final RpcRequest<State> STATE =
            RpcRequest.of("rewind.state", Value.struct().build(), GameRecordingSource::read);

    /** So that a save never makes the game hold a second copy of all it has recorded. */
    private static final int TICKS_AT_ONCE = 240;

    /** The recording ends with the editor's connection. */
    static RpcRequest<State> start(@Nullable Integer megabytes) {
        Value.Struct.Builder params = Value.struct().put("subscription", RpcCall.OWN_STREAM);
        return RpcRequest.of(
                "rewind.start",
                (megabytes == null ? params : params.put("megabytes", megabytes.longValue())).build(),
                GameRecordingSource::read);
    }

    static RpcRequest<State> stop(boolean discard) {
        return RpcRequest.of(
                "rewind.stop", Value.struct().put("discard", discard).build(), GameRecordingSource::read);
    }

    static RpcRequest<Value.Struct> restore(long tick) {
        return RpcRequest.of("rewind.restore", Value.struct().put("tick", tick).build(), Value::asStruct);
    }

    private static State read(Value result) {
        Value.Struct it = result.asStruct();
        int ticks = it.get("ticks").asInt();
        return new State(
                it.get("recording").asBoolean(),
                ticks == 0 ? 0 : it.get("first").asLong(),
                ticks == 0 ? 0 : it.get("last").asLong(),
                ticks,
                it.get("skipped").asLong(),
                it.get("bytes").asLong(),
                it.get("capacity").asLong(),
                it.get("revision").asLong(),
                it.get("omitted").asList().stream().map(Value::asText).toList(),
                it.get("problem") instanceof Value.Text problem ? problem.value() : "");
    }

    /** With the folders of its scenes, from which their images are found. A game on release 0.1.0 always sends them. */
    private static CompletableFuture<Recording> piece(
            Function<RpcRequest<Recording>, CompletableFuture<Recording>> game, long from, long to) {
        Value.Struct ticks = Value.struct().put("from", from).put("to", to).build();
        return game.apply(save(ticks.with("folders", Value.of(true))))
                .exceptionallyCompose(failure -> UiFutures.cause(failure) instanceof RpcException refusal
                                && refusal.reason().equals("INVALID_PARAMS")
                        ? game.apply(save(ticks))
                        : CompletableFuture.failedFuture(failure));
    }

    private static RpcRequest<Recording> save(Value.Struct params) {
        return new RpcRequest<>("rewind.save", params, null, reply -> RecordingFile.read(reply.data(), "the game"));
    }

    /** Fetches these ticks. It blocks, so it is not for the UI thread. */
    static Recording download(WorldClient game, State state, DoubleConsumer progress)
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
        if (UiFutures.await(game.call(STATE)).revision() != state.revision()) {
            throw new IllegalStateException("the game was rewound meanwhile; save again");
        }
        return all;
    }

    @Override
    public CompletableFuture<State> state() {
        return session.call(STATE);
    }

    @Override
    public CompletableFuture<Recording> around(long tick) {
        return piece(session::call, tick, tick);
    }

    @Override
    public CompletableFuture<Rows> diff(@Nullable Long from, long to, String filter) {
        Value.Struct params = Value.struct()
                .put("from", from == null ? Value.ofNull() : Value.of(from.longValue()))
                .put("to", to)
                .put("filter", filter)
                .build();
        return session.call(RpcRequest.of("rewind.diff", params, Rows::of));
    }

    @Override
    public CompletableFuture<Rows> history(String entity, String filter) {
        return session.call(RpcRequest.of(
                "rewind.history",
                Value.struct().put("entity", entity).put("filter", filter).build(),
                Rows::of));
    }
}
