package dev.espalier.inspector.internal.client;

import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.reflect.value.Value;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One protocol call, and how to read its reply. {@link RpcRequests} makes them.
 *
 * @param upload binary data that goes with the call, such as an archive
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record RpcRequest<T>(String method, Value.Struct params, byte @Nullable [] upload, Function<RpcReply, T> reader)
        implements RpcCall<T> {

    @Override
    public EncodedCall<T> encode() {
        return new EncodedCall<>(method, params, upload, reader);
    }

    /** A call with no binary data either way. */
    public static <T> RpcRequest<T> of(String method, Value.Struct params, Function<Value, T> reader) {
        return new RpcRequest<>(method, params, null, reply -> reader.apply(reply.result()));
    }
}
