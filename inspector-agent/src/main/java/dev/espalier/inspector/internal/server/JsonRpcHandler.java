package dev.espalier.inspector.internal.server;

import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.inspector.internal.server.link.CallOutcome;
import dev.espalier.inspector.internal.server.wire.WireConstants;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Handles JSON-RPC 2.0 for one HTTP request: a call, a notification or a batch. */
final class JsonRpcHandler {
    private final ServedWorld world;
    private final ResponseWriter out;

    JsonRpcHandler(ServedWorld world, ResponseWriter out) {
        this.world = world;
        this.out = out;
    }

    void serve(byte[] body) throws IOException {
        Value message;
        try {
            message = JsonValueReader.parse(body);
        } catch (ValueException e) {
            out.reply(Value.ofNull(), CallOutcome.error(RpcErrorCode.PARSE_ERROR, "the request is " + e.problem()));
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
                && method(message).equals(WireConstants.SUBSCRIBE)) {
            world.subscribe(id(message), params(message), out);
            return;
        }
        CallOutcome answer = answer(message);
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
        if (batch.isEmpty() || batch.size() > ResourceLimit.BATCH.value()) {
            out.reply(
                    Value.ofNull(),
                    batch.isEmpty()
                            ? CallOutcome.error(RpcErrorCode.INVALID_REQUEST, "a batch holds at least one request")
                            : CallOutcome.error(
                                    RpcErrorCode.TOO_LARGE, ResourceLimit.BATCH.refusal("the batch") + " in the game"));
            return;
        }
        for (Value message : batch) {
            CallOutcome answer = answer(message);
            if (!isNotification(message)) {
                out.replyInBatch(JsonRpcMessages.response(id(message), JsonRpcMessages.embedData(answer)));
            }
        }
        out.endBatch();
    }

    private CallOutcome answer(Value message) {
        String fault = fault(message);
        if (fault != null) {
            return CallOutcome.error(RpcErrorCode.INVALID_REQUEST, fault);
        }
        return method(message).equals(WireConstants.SUBSCRIBE)
                ? CallOutcome.error(RpcErrorCode.INVALID_REQUEST, "a subscription needs an HTTP request of its own")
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
