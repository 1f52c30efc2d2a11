package dev.espalier.inspector.internal.client;

import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.reflect.value.Value;

/** A call that failed. The message is fit to show to a user. */
public final class RpcException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int code;
    private final transient Value.Struct data;

    public RpcException(int code, String message, Value.Struct data) {
        super(message);
        this.code = code;
        this.data = data;
    }

    static RpcException of(RpcErrorCode code, String message) {
        return from(new ServiceCallException(code, message));
    }

    static RpcException from(Throwable thrown) {
        if (thrown instanceof RpcException failure) {
            return failure;
        }
        return fromValue(ServiceCallException.describe(thrown));
    }

    /** Reads a JSON-RPC error object. */
    static RpcException fromValue(Value error) {
        Value.Struct it = error.asStruct();
        return new RpcException(
                it.get("code").asInt(),
                it.get("message").asText(),
                it.get("data").asStruct());
    }

    public boolean is(RpcErrorCode kind) {
        return code == kind.number();
    }

    /** The JSON-RPC error code. */
    public int code() {
        return code;
    }

    /** The code's name, such as {@code NO_SUCH_ENTITY}, {@code NOT_TICKING} or {@code DISCONNECTED}. */
    public String reason() {
        return data.get("reason") instanceof Value.Text reason ? reason.value() : "INTERNAL";
    }

    /** Details: {@code reason}; {@code column} for query text; {@code problem}, the message alone, for a bad value. */
    public Value.Struct data() {
        return data;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
