package dev.espalier.inspector.internal.server;

import dev.espalier.ecs.internal.service.ErrorCode;
import dev.espalier.inspector.internal.link.Answer;
import dev.espalier.inspector.internal.wire.Wire;
import dev.espalier.reflect.internal.limit.Limit;
import dev.espalier.reflect.internal.tree.Json;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Handles JSON-RPC 2.0 for one HTTP request: a call, a notification or a batch. */
final class JsonRpc {
    private final ServedWorld world;
    private final Responder out;

    JsonRpc(ServedWorld world, Responder out) {
        this.world = world;
        this.out = out;
    }

    void serve(byte[] body) throws IOException {
        Value message;
        try {
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(body))
                    .toString();
            message = Json.parse(text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (CharacterCodingException | ValueException e) {
            String problem = e instanceof ValueException bad ? bad.problem() : "not UTF-8";
            out.reply(Value.ofNull(), Answer.error(ErrorCode.PARSE_ERROR, "the request is " + problem));
            return;
        }
        if (message instanceof Value.Items batch) {
            serveBatch(batch.items());
        } else {
            serveOne(message);
        }
    }

    private void serveOne(Value message) throws IOException {
        if (fault(message) == null
                && !isNotification(message)
                && method(message).equals(Wire.SUBSCRIBE)) {
            world.subscribe(id(message), params(message), out);
            return;
        }
        Answer answer = answer(message);
        if (isNotification(message)) {
            out.replyNothing();
        } else if (fault(message) == null) {
            world.deliver(method(message), answer, () -> out.reply(id(message), answer));
        } else {
            out.reply(id(message), answer);
        }
    }

    /** One call after the other, so that each sees what the earlier ones did. */
    private void serveBatch(List<Value> batch) throws IOException {
        if (batch.isEmpty() || batch.size() > Limit.BATCH.value()) {
            out.reply(
                    Value.ofNull(),
                    batch.isEmpty()
                            ? Answer.error(ErrorCode.INVALID_REQUEST, "a batch holds at least one request")
                            : Answer.error(ErrorCode.TOO_LARGE, Limit.BATCH.refusal("the batch") + " in the game"));
            return;
        }
        for (Value message : batch) {
            Answer answer = answer(message);
            if (!isNotification(message)) {
                out.replyInBatch(Messages.response(id(message), Messages.embedData(answer)));
            }
        }
        out.endBatch();
    }

    private Answer answer(Value message) {
        String fault = fault(message);
        if (fault != null) {
            return Answer.error(ErrorCode.INVALID_REQUEST, fault);
        }
        return method(message).equals(Wire.SUBSCRIBE)
                ? Answer.error(ErrorCode.INVALID_REQUEST, "a subscription needs an HTTP request of its own")
                : world.call(method(message), params(message), null, out, false);
    }

    private static @Nullable String fault(Value message) {
        if (!(message instanceof Value.Struct request)) {
            return "a request is an object with \"jsonrpc\", \"id\", \"method\" and \"params\"";
        }
        Value params = request.get("params");
        if (!request.get("jsonrpc").equals(Value.of("2.0"))) {
            return "a request must say \"jsonrpc\": \"2.0\"";
        }
        if (!(request.get("method") instanceof Value.Text)) {
            return "a request must name its \"method\"";
        }
        if (!id(request).equals(request.get("id"))) {
            return "an \"id\" is a string, a number or null";
        }
        return params.isNull() || params instanceof Value.Struct || params instanceof Value.Items
                ? null
                : "\"params\" is an object or a list";
    }

    private static boolean isNotification(Value message) {
        return fault(message) == null && !message.asStruct().has("id");
    }

    private static Value id(Value message) {
        Value id = message instanceof Value.Struct request ? request.get("id") : Value.ofNull();
        return id instanceof Value.Text || id instanceof Num ? id : Value.ofNull();
    }

    private static String method(Value request) {
        return request.asStruct().get("method").asText();
    }

    private static Value params(Value request) {
        Value params = request.asStruct().get("params");
        return params.isNull() ? Value.struct().build() : params;
    }
}
