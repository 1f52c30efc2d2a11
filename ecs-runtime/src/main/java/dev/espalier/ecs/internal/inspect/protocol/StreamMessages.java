package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.STREAM;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.INVALID_REQUEST;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.METHOD_NOT_FOUND;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.UNSUPPORTED;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** The methods of subscriptions, which the HTTP server answers itself. */
public interface StreamMessages {
    /** The result of a method that has nothing to say. */
    record EmptyResult() {}

    @Rpc(
            name = "world.subscribe",
            effect = STREAM,
            errors = {INVALID_REQUEST, METHOD_NOT_FOUND, UNSUPPORTED})
    @Summary("Answers with server-sent events: a reading method's result, now and whenever it changes.")
    record WorldSubscribe(
            @Option("The method to follow; with none, the stream only stays open.") @Nullable
            String method,

            @Option("That method's params.") Value.@Nullable Struct params)
            implements RpcCall<OpenedStream> {}

    record OpenedStream(String subscription) {}

    @Rpc(name = "world.unsubscribe", effect = STREAM, errors = UNSUPPORTED)
    @Summary("Ends a subscription's stream.")
    record WorldUnsubscribe(
            @Param("The id from the stream's first event.") String subscription) implements RpcCall<EmptyResult> {}
}
