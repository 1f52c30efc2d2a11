package dev.espalier.inspector.internal.server.link;

import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a call: a result or an error.
 *
 * @param json the result, or the JSON-RPC error object
 * @param data the binary data of a method that has some
 */
@SuppressWarnings("ArrayRecordComponent") // Compared only by sameAs.
public record CallOutcome(boolean failed, String json, byte @Nullable [] data) {

    private static final long BASE64_COPIES = 8;

    public static CallOutcome of(Value result) {
        return new CallOutcome(false, result.toString(), null);
    }

    public static CallOutcome error(Throwable thrown) {
        return new CallOutcome(true, ServiceCallException.describe(thrown).toString(), null);
    }

    public static CallOutcome error(RpcErrorCode code, String message) {
        return error(new ServiceCallException(code, message));
    }

    /** Whether it was refused only because of other work. */
    public boolean isBusy() {
        return failed
                && JsonValueReader.parse(json).asStruct().get("code").equals(Value.of(RpcErrorCode.BUSY.number()));
    }

    /** The approximate memory that it takes while it is sent, with the copies that are made of it. */
    public long bytesToSend(boolean inBase64) {
        return (long) ValueSize.TEXT_COPIES * json.length()
                + (data == null ? 0 : (inBase64 ? BASE64_COPIES : 1L) * data.length);
    }

    boolean sameAs(@Nullable CallOutcome other) {
        return other != null && failed == other.failed && json.equals(other.json) && Arrays.equals(data, other.data);
    }
}
