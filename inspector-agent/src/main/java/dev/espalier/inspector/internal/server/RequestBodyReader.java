package dev.espalier.inspector.internal.server;

import com.sun.net.httpserver.HttpExchange;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.reflect.internal.io.ResourceLimit;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads a request's body, within its limit and the game's memory. Too much is refused with a {@link ServiceCallException}. */
final class RequestBodyReader {
    private static final int CHUNK = 1 << 16;

    // About what parsing takes: for each list or object, each item or key, and each byte.
    private static final long PER_CONTAINER = 112;
    private static final long PER_ITEM = 48;
    private static final long PER_JSON_BYTE = 10;

    private final InputStream in;
    private final RequestContext context;
    private final long declared;
    private int length;

    RequestBodyReader(HttpExchange exchange, RequestContext context) {
        this.context = context;
        in = exchange.getRequestBody();
        // The JDK's server has refused a length that is no number, unless the body comes in chunks.
        String header = exchange.getRequestHeaders().getFirst("Content-Length");
        declared = header != null && header.matches("\\d{1,18}") ? Long.parseLong(header) : 0;
    }

    /** A JSON-RPC message, which is parsed on each side of the bridge. */
    byte[] message() throws IOException {
        byte[] body = read(ResourceLimit.REQUEST_SIZE, "the request");
        context.reserve(PER_JSON_BYTE * body.length + 2 * weight(body));
        return body;
    }

    byte[] upload() throws IOException {
        return read(ResourceLimit.UPLOAD_SIZE, "the archive");
    }

    /** Discards the rest of the body, since a client reads the error response only after it has finished sending. */
    void skipRest() throws IOException {
        byte[] scrap = new byte[CHUNK];
        long left = ResourceLimit.UPLOAD_SIZE.ceiling();
        for (int read = 0; read >= 0 && left > 0; left -= read) {
            read = readSome(scrap, 0);
        }
    }

    /** How many bytes have been read. */
    int length() {
        return length;
    }

    private byte[] read(ResourceLimit limit, String subject) throws IOException {
        int most = limit.value();
        byte[] body = grown(new byte[0], declared, limit, subject);
        byte[] next = new byte[1];
        while (true) {
            int read = length < body.length ? readSome(body, length) : readSome(next, 0);
            if (read < 0) {
                return length == body.length ? body : Arrays.copyOf(body, length);
            }
            if (length == body.length && read > 0) {
                body = grown(body, Math.max(length + 1L, Math.min(most, 2L * length + CHUNK)), limit, subject);
                body[length] = next[0];
            }
            length += read;
        }
    }

    private byte[] grown(byte[] body, long size, ResourceLimit limit, String subject) {
        if (size > limit.value()) {
            throw new ServiceCallException(RpcErrorCode.TOO_LARGE, limit.refusal(subject) + " in the game");
        }
        context.reserve(size);
        return Arrays.copyOf(body, (int) size);
    }

    private int readSome(byte[] into, int at) throws IOException {
        context.awaitClient();
        try {
            return in.read(into, at, Math.min(CHUNK, into.length - at));
        } catch (RuntimeException e) {
            // The JDK's server does not validate a chunk's size.
            throw new IOException("a chunk's size is malformed", e);
        } finally {
            context.stopWaiting();
        }
    }

    private static long weight(byte[] body) {
        long weight = 0;
        for (byte each : body) {
            weight += each == '{' || each == '[' ? PER_CONTAINER : each == ',' || each == ':' ? PER_ITEM : 0;
        }
        return weight;
    }
}
