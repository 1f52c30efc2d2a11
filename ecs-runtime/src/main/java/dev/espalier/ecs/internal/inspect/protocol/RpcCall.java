package dev.espalier.ecs.internal.inspect.protocol;

import java.util.function.Function;

/**
 * A call of a protocol method whose result is an {@code R}. Each method has one record, marked {@link Rpc}, whose
 * components are its params. Their order is part of the contract, since params may be given by position.
 */
public interface RpcCall<R> {
    /** As a {@code subscription} param, it stands for the stream that the sending client holds until it goes. */
    String OWN_STREAM = "own";

    default EncodedCall<R> encode() {
        return RpcMethod.of(getClass()).encodeCall(this);
    }

    /** The same call with another result. The function runs on the client's own thread. */
    default <T> RpcCall<T> map(Function<? super R, T> function) {
        EncodedCall<R> call = encode();
        return new EncodedCall<>(
                call.method(), call.params(), call.upload(), call.reader().andThen(function));
    }
}
