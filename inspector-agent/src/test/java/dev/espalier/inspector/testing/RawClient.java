package dev.espalier.inspector.testing;

import static dev.espalier.inspector.testing.Calls.at;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;

/** Sends a served world any bytes at all. In its texts, each character is one byte. */
public final class RawClient {
    private static final int PATIENCE_MILLIS = 60_000;

    private final URI url;

    public RawClient(String url) {
        this.url = URI.create(url);
    }

    public static String envelope(String method, String params) {
        return "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"" + method + "\", \"params\": " + params + "}";
    }

    public String path() {
        return url.getRawPath();
    }

    /** A whole request, in HTTP/1.0 so that the reply has no chunks. */
    public String post(String suffix, String body) {
        return "POST " + path() + suffix + " HTTP/1.0\r\nHost: localhost\r\nContent-Length: " + body.length()
                + "\r\n\r\n" + body;
    }

    /** Sends a JSON-RPC message, and leaves the reply unread. */
    public Socket open(String message) throws IOException {
        return send(post("", message));
    }

    public Socket send(String bytes) throws IOException {
        Socket socket = new Socket(url.getHost(), url.getPort());
        socket.setSoTimeout(PATIENCE_MILLIS);
        try {
            socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
        } catch (SocketException refusedEarly) {
            // There may be a reply all the same.
        }
        return socket;
    }

    /** Sends nothing after these bytes, and gives the {@link #reply}. */
    public String exchange(String bytes) {
        try (Socket socket = send(bytes)) {
            try {
                socket.shutdownOutput();
            } catch (SocketException refusedEarly) {
                // There may be a reply all the same.
            }
            return reply(socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What comes until the server hangs up, or until it has said that a subscription is open. */
    public static String reply(Socket socket) throws IOException {
        StringBuilder reply = new StringBuilder();
        byte[] buffer = new byte[1 << 14];
        InputStream in = socket.getInputStream();
        try {
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                reply.append(new String(buffer, 0, read, ISO_8859_1));
                if (reply.indexOf("\"result\": {\"subscription\"") >= 0) {
                    break;
                }
            }
        } catch (SocketException reset) {
            // A server that hangs up on unread bytes resets the connection.
        }
        return reply.toString();
    }

    public static Value subscriptionOf(Socket stream) throws IOException {
        return at(message(reply(stream)), "result.subscription");
    }

    /** The JSON-RPC response to one call. */
    public Value.Struct call(String method, String params) {
        return message(exchange(post("", envelope(method, params))));
    }

    /** The first message of a reply. */
    public static Value.Struct message(String reply) {
        int start = reply.indexOf('{');
        return JsonValueReader.parse(reply.substring(start, reply.indexOf('\n', start)))
                .asStruct();
    }
}
