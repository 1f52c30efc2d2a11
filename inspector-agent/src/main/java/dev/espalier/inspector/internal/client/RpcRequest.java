package dev.espalier.inspector.internal.client;

import dev.espalier.reflect.value.Value;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One protocol call, and how to read its reply. {@link RpcRequests} makes them.
 *
 * @param upload binary data that goes with the call, such as an archive
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record RpcRequest<T>(String method, Value.Struct params, byte @Nullable [] upload, Function<Reply, T> reader) {

    /** A call's result, and the binary data that came with it, which is empty for most methods. */
    public record Reply(Value result, byte[] data) {}

    /** A call with no binary data either way. */
    public static <T> RpcRequest<T> of(String method, Value.Struct params, Function<Value, T> reader) {
        return new RpcRequest<>(method, params, null, reply -> reader.apply(reply.result()));
    }
}
