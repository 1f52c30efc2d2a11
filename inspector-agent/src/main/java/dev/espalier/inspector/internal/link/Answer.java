package dev.espalier.inspector.internal.link;

import dev.espalier.ecs.internal.service.ErrorCode;
import dev.espalier.ecs.internal.service.Failure;
import dev.espalier.reflect.internal.tree.Json;
import dev.espalier.reflect.internal.tree.ValueSize;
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
public record Answer(boolean failed, String json, byte @Nullable [] data) {

    private static final long BASE64_COPIES = 8;

    public static Answer of(Value result) {
        return new Answer(false, result.toString(), null);
    }

    public static Answer error(Throwable thrown) {
        return new Answer(true, Failure.describe(thrown).toString(), null);
    }

    public static Answer error(ErrorCode code, String message) {
        return error(new Failure(code, message));
    }

    /** Whether it was refused only because of other work. */
    public boolean isBusy() {
        return failed && Json.parse(json).asStruct().get("code").equals(Value.of(ErrorCode.BUSY.number()));
    }

    /** The approximate memory that it takes while it is sent, with the copies that are made of it. */
    public long bytesToSend(boolean inBase64) {
        return (long) ValueSize.TEXT_COPIES * json.length()
                + (data == null ? 0 : (inBase64 ? BASE64_COPIES : 1L) * data.length);
    }

    boolean sameAs(@Nullable Answer other) {
        return other != null && failed == other.failed && json.equals(other.json) && Arrays.equals(data, other.data);
    }
}
