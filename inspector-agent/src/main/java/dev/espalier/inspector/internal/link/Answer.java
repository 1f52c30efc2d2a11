package dev.espalier.inspector.internal.link;

import dev.espalier.ecs.internal.service.ErrorCode;
import dev.espalier.ecs.internal.service.Failure;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How a call came out.
 *
 * @param json the result, or the JSON-RPC error object
 * @param data the binary data of a method that has some
 */
@SuppressWarnings("ArrayRecordComponent") // Compared only by sameAs.
public record Answer(boolean failed, String json, byte @Nullable [] data) {

    public static Answer of(Value result) {
        return new Answer(false, result.toString(), null);
    }

    public static Answer error(Throwable thrown) {
        return new Answer(true, Failure.describe(thrown).toString(), null);
    }

    public static Answer error(ErrorCode code, String message) {
        return error(new Failure(code, message));
    }

    boolean sameAs(@Nullable Answer other) {
        return other != null && failed == other.failed && json.equals(other.json) && Arrays.equals(data, other.data);
    }
}
