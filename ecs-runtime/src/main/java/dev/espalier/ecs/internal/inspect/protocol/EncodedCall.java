package dev.espalier.ecs.internal.inspect.protocol;

import dev.espalier.reflect.value.Value;
import java.util.Base64;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A call as it is sent, and how to read its reply.
 *
 * @param upload binary data that goes with the call, such as an archive
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record EncodedCall<R>(String method, Value.Struct params, byte @Nullable [] upload, Function<RpcReply, R> reader)
        implements RpcCall<R> {

    /** Any method, with the result as a JSON-RPC client sees it: binary data is {@code data}, in base64. */
    public static EncodedCall<Value> raw(String method, Value.Struct params) {
        return new EncodedCall<>(
                method,
                params,
                null,
                reply -> reply.data().length > 0 && reply.result() instanceof Value.Struct result
                        ? result.with(
                                RpcMethod.DATA, Value.of(Base64.getEncoder().encodeToString(reply.data())))
                        : reply.result());
    }

    @Override
    public EncodedCall<R> encode() {
        return this;
    }

    /** Adds a param that several methods take, such as {@code confirm}. */
    public EncodedCall<R> with(String param, Value value) {
        return new EncodedCall<>(method, params.with(param, value), upload, reader);
    }
}
