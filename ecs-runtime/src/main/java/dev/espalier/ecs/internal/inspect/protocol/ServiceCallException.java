package dev.espalier.ecs.internal.inspect.protocol;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;

/** The failure of a call, with its protocol error code. */
public final class ServiceCallException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final RpcErrorCode code;

    public ServiceCallException(RpcErrorCode code, String message) {
        super(message);
        this.code = code;
    }

    public ServiceCallException(HeapBudget.Exceeded over) {
        this(over.isTemporary() ? RpcErrorCode.BUSY : RpcErrorCode.TOO_LARGE, String.valueOf(over.getMessage()));
    }

    public RpcErrorCode code() {
        return code;
    }

    /** The JSON-RPC error object for anything that a call threw. */
    public static Value.Struct describe(Throwable thrown) {
        // A reader that ran out of memory has wrapped that in its own exception.
        Throwable cause = thrown instanceof EcsException ? thrown.getCause() : thrown;
        if (cause instanceof HeapBudget.Exceeded over) {
            return describe(new ServiceCallException(over));
        }
        if (thrown instanceof OutOfMemoryError) {
            return describe(new ServiceCallException(
                    RpcErrorCode.TOO_LARGE, "memory ran out; ask for less at a time, or give Java more with -Xmx"));
        }
        RpcErrorCode code = codeOf(thrown);
        Value.Struct.Builder data = Value.struct().put("reason", code.name());
        if (cause instanceof ValueException bad) {
            data.put("problem", bad.problem()).put("path", bad.path().toString());
        } else if (cause instanceof QuerySyntaxException syntax) {
            data.put("column", syntax.column());
        } else if (code == RpcErrorCode.BAD_VALUE) {
            data.put("problem", thrown.getMessage());
        }
        return Value.struct()
                .put("code", code.number())
                .put("message", code == RpcErrorCode.INTERNAL ? "the inspector failed: " + thrown : thrown.getMessage())
                .put("data", data.build())
                .build();
    }

    private static RpcErrorCode codeOf(Throwable thrown) {
        if (thrown instanceof ServiceCallException failure) {
            return failure.code;
        }
        if (thrown instanceof EcsException refusal) {
            return RpcErrorCode.valueOf(refusal.reason().name());
        }
        return thrown instanceof ValueException ? RpcErrorCode.BAD_VALUE : RpcErrorCode.INTERNAL;
    }
}
