package dev.espalier.inspector.internal.server;

import dev.espalier.inspector.internal.server.link.CallOutcome;
import dev.espalier.inspector.internal.server.wire.WireConstants;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.util.Base64;

/** Formats JSON-RPC messages. An answer is JSON text already, so it is spliced in and not parsed again. */
final class JsonRpcMessages {
    private static final String START = "{\"jsonrpc\": \"2.0\", ";

    private JsonRpcMessages() {}

    static String response(Value id, CallOutcome answer) {
        return START + "\"id\": " + id + ", " + outcome(answer) + "}";
    }

    static String changed(String subscription, CallOutcome answer) {
        return notification(WireConstants.CHANGED, subscription, outcome(answer));
    }

    static String ended(String subscription, String reason) {
        return notification(WireConstants.ENDED, subscription, "\"reason\": " + Value.of(reason));
    }

    /** Moves binary data into the result, as {@code data} in base64, for clients that read only JSON. */
    static CallOutcome embedData(CallOutcome answer) {
        byte[] data = answer.data();
        return data != null && JsonValueReader.parse(answer.json()) instanceof Value.Struct result
                ? CallOutcome.of(
                        result.with("data", Value.of(Base64.getEncoder().encodeToString(data))))
                : answer;
    }

    private static String notification(String method, String subscription, String rest) {
        return START + "\"method\": " + Value.of(method) + ", \"params\": {\"subscription\": " + Value.of(subscription)
                + ", " + rest + "}}";
    }

    private static String outcome(CallOutcome answer) {
        return (answer.failed() ? "\"error\": " : "\"result\": ") + answer.json();
    }
}
