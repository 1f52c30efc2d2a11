package dev.espalier.inspector.internal.server;

import com.sun.net.httpserver.HttpExchange;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.inspector.internal.server.link.CallOutcome;
import dev.espalier.inspector.internal.server.wire.WireFrame;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/** Writes one HTTP response: JSON or server-sent events, or {@link WireFrame}s for a client that asks for them. */
final class ResponseWriter {
    private static final String JSON = "application/json";
    private static final String LAST_EVENT = "ended";
    private static final long NO_BODY = -1;
    private static final long OPEN_ENDED = 0;

    private final HttpExchange exchange;
    private final RequestContext context;
    private final boolean framed;
    private boolean inBatch;
    private long reserved;
    private long unsent = Long.MAX_VALUE;

    ResponseWriter(HttpExchange exchange, RequestContext context) {
        this.context = context;
        this.exchange = exchange;
        framed = WireFrame.MEDIA_TYPE.equals(exchange.getRequestHeaders().getFirst("Accept"));
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        // If the game started an HTTP server first, a kept connection costs 40 ms a call.
        exchange.getResponseHeaders().set("Connection", "close");
    }

    /**
     * Reserves memory for sending an answer, which a slow client may hold for a long time, or returns an error in
     * its place. The answer to a change that has been made is never refused.
     */
    CallOutcome admit(CallOutcome answer, boolean changed, boolean bare) {
        long bytes = answer.bytesToSend(!framed && !bare);
        try {
            // The answers of a batch are sent one after the other.
            context.reserve(Math.max(0, bytes - reserved));
            reserved = Math.max(reserved, bytes);
            return answer;
        } catch (ServiceCallException e) {
            return changed ? answer : CallOutcome.error(e);
        }
    }

    /** Whether binary data goes inside JSON. */
    boolean embedsData() {
        return !framed;
    }

    void reply(Value id, CallOutcome answer) throws IOException {
        respond(HttpURLConnection.HTTP_OK, id, answer);
    }

    /** An error with an HTTP status, for a request that did not get as far as JSON-RPC. */
    void refuse(int status, CallOutcome error) throws IOException {
        respond(status, Value.ofNull(), error);
    }

    /** For a call by path: the bare data or result, and a status that {@code curl --fail} understands. */
    void replyBare(CallOutcome answer) throws IOException {
        byte[] data = answer.data();
        if (answer.failed()) {
            refuse(HttpURLConnection.HTTP_BAD_REQUEST, answer);
        } else if (framed) {
            reply(Value.ofNull(), answer);
        } else if (data != null) {
            send(HttpURLConnection.HTTP_OK, "application/octet-stream", data);
        } else {
            send(HttpURLConnection.HTTP_OK, JSON, utf8(answer.json() + "\n"));
        }
    }

    /** Sends one response of a batch at once, so that they do not pile up in the game's memory. */
    void replyInBatch(String response) throws IOException {
        if (!inBatch) {
            exchange.getResponseHeaders().set("Content-Type", JSON);
            begin(HttpURLConnection.HTTP_OK, OPEN_ENDED);
        }
        write(utf8(inBatch ? ", " : "["), utf8(response));
        inBatch = true;
    }

    void endBatch() throws IOException {
        if (inBatch) {
            write(utf8("]\n"));
        } else {
            replyNothing();
        }
    }

    void replyNothing() throws IOException {
        begin(HttpURLConnection.HTTP_NO_CONTENT, NO_BODY);
    }

    void beginStream() throws IOException {
        context.releaseClientSlot();
        exchange.getResponseHeaders().set("Content-Type", framed ? WireFrame.MEDIA_TYPE : "text/event-stream");
        begin(HttpURLConnection.HTTP_OK, OPEN_ENDED);
    }

    /** Ends the response, and with it the connection. */
    void finish() throws IOException {
        // Before the client can see the end, since it may then ask again at once.
        context.releaseClientSlot();
        context.freeMemory();
        context.transfer(exchange.getResponseBody()::close);
    }

    /** Sends the message that {@code formatter} makes of an answer. */
    void event(CallOutcome answer, Function<CallOutcome, String> formatter) throws IOException {
        if (framed) {
            write(new WireFrame(formatter.apply(answer), dataOf(answer)).head(), dataOf(answer));
        } else {
            event(formatter.apply(JsonRpcMessages.embedData(answer)));
        }
    }

    void event(String message) throws IOException {
        write(framed ? new WireFrame(message, new byte[0]).head() : utf8("data: " + message + "\n\n"));
    }

    /** An {@code EventSource} connects again after any end of a stream, and then sends the id of the last event. */
    void lastEvent(String message) throws IOException {
        if (framed) {
            event(message);
        } else {
            write(utf8("id: " + LAST_EVENT + "\ndata: " + message + "\n\n"));
        }
    }

    /** Whether the request continues a stream that the server has ended. */
    boolean followsLastEvent() {
        return LAST_EVENT.equals(exchange.getRequestHeaders().getFirst("Last-Event-ID"));
    }

    void heartbeat() throws IOException {
        write(framed ? WireFrame.HEARTBEAT.head() : utf8(":\n"));
    }

    private void respond(int status, Value id, CallOutcome answer) throws IOException {
        if (framed) {
            WireFrame frame = new WireFrame(JsonRpcMessages.response(id, answer), dataOf(answer));
            send(status, WireFrame.MEDIA_TYPE, frame.head(), frame.data());
        } else {
            send(status, JSON, utf8(JsonRpcMessages.response(id, JsonRpcMessages.embedData(answer)) + "\n"));
        }
    }

    private void send(int status, String type, byte[]... parts) throws IOException {
        long length = 0;
        for (byte[] part : parts) {
            length += part.length;
        }
        exchange.getResponseHeaders().set("Content-Type", type);
        if (length == 0 || exchange.getRequestMethod().equals("HEAD")) {
            begin(status, NO_BODY);
        } else {
            begin(status, length);
            unsent = length;
            write(parts);
        }
    }

    private void begin(int status, long length) throws IOException {
        if (length == NO_BODY) {
            context.freeMemory();
        }
        context.transfer(() -> exchange.sendResponseHeaders(status, length));
    }

    private void write(byte[]... parts) throws IOException {
        context.transfer(() -> {
            for (byte[] part : parts) {
                long before = unsent;
                setUnsent(before);
                WireFrame.write(part, exchange.getResponseBody(), written -> setUnsent(before - written));
            }
            exchange.getResponseBody().flush();
        });
    }

    /** Frees the request's memory before the last chunk goes, since the client may then ask again at once. */
    private void setUnsent(long bytes) {
        unsent = bytes;
        context.awaitClient();
        if (bytes <= WireFrame.CHUNK) {
            context.freeMemory();
        }
    }

    private static byte[] dataOf(CallOutcome answer) {
        byte[] data = answer.data();
        return data == null ? new byte[0] : data;
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
