package dev.espalier.inspector.internal.server;

import dev.espalier.inspector.internal.link.Answer;
import dev.espalier.inspector.internal.wire.Wire;
import dev.espalier.reflect.internal.tree.Json;
import dev.espalier.reflect.value.Value;
import java.util.Base64;

/** Formats JSON-RPC messages. An answer is JSON text already, so it is spliced in and not parsed again. */
final class Messages {
    private static final String START = "{\"jsonrpc\": \"2.0\", ";

    private Messages() {}

    static String response(Value id, Answer answer) {
        return START + "\"id\": " + id + ", " + outcome(answer) + "}";
    }

    static String changed(String subscription, Answer answer) {
        return notification(Wire.CHANGED, subscription, outcome(answer));
    }

    static String ended(String subscription, String reason) {
        return notification(Wire.ENDED, subscription, "\"reason\": " + Value.of(reason));
    }

    /** Moves binary data into the result, as {@code data} in base64, for clients that read only JSON. */
    static Answer embedData(Answer answer) {
        byte[] data = answer.data();
        return data != null && Json.parse(answer.json()) instanceof Value.Struct result
                ? Answer.of(result.with("data", Value.of(Base64.getEncoder().encodeToString(data))))
                : answer;
    }

    private static String notification(String method, String subscription, String rest) {
        return START + "\"method\": " + Value.of(method) + ", \"params\": {\"subscription\": " + Value.of(subscription)
                + ", " + rest + "}}";
    }

    private static String outcome(Answer answer) {
        return (answer.failed() ? "\"error\": " : "\"result\": ") + answer.json();
    }
}
