package dev.espalier.ecs.internal.service;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.query.QuerySyntaxException;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;

/** The failure of a call, with its protocol error code. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    public Failure(ErrorCode code, String message) {
        super(message);
        this.code = code;
    }

    public Failure(HeapBudget.Exceeded over) {
        this(over.isTemporary() ? ErrorCode.BUSY : ErrorCode.TOO_LARGE, String.valueOf(over.getMessage()));
    }

    public ErrorCode code() {
        return code;
    }

    /** The JSON-RPC error object for anything that a call threw. */
    public static Value.Struct describe(Throwable thrown) {
        // A reader that ran out of memory has wrapped that in its own exception.
        Throwable cause = thrown instanceof EcsException ? thrown.getCause() : thrown;
        if (cause instanceof HeapBudget.Exceeded over) {
            return describe(new Failure(over));
        }
        if (thrown instanceof OutOfMemoryError) {
            return describe(new Failure(
                    ErrorCode.TOO_LARGE, "memory ran out; ask for less at a time, or give Java more with -Xmx"));
        }
        ErrorCode code = codeOf(thrown);
        Value.Struct.Builder data = Value.struct().put("reason", code.name());
        if (cause instanceof ValueException bad) {
            data.put("problem", bad.problem()).put("path", bad.path().toString());
        } else if (cause instanceof QuerySyntaxException syntax) {
            data.put("column", syntax.column());
        } else if (code == ErrorCode.BAD_VALUE) {
            data.put("problem", thrown.getMessage());
        }
        return Value.struct()
                .put("code", code.number())
                .put("message", code == ErrorCode.INTERNAL ? "the inspector failed: " + thrown : thrown.getMessage())
                .put("data", data.build())
                .build();
    }

    private static ErrorCode codeOf(Throwable thrown) {
        if (thrown instanceof Failure failure) {
            return failure.code;
        }
        if (thrown instanceof EcsException refusal) {
            return ErrorCode.valueOf(refusal.reason().name());
        }
        return thrown instanceof ValueException ? ErrorCode.BAD_VALUE : ErrorCode.INTERNAL;
    }
}
