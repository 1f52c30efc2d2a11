package dev.espalier.inspector.internal.server;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.espalier.ecs.internal.service.ErrorCode;
import dev.espalier.ecs.internal.service.Failure;
import dev.espalier.inspector.internal.link.Answer;
import dev.espalier.inspector.internal.wire.Wire;
import dev.espalier.reflect.internal.tree.Json;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns away whoever may not ask, and sends the rest to {@code /TOKEN/WORLD} or {@code /TOKEN/WORLD/METHOD}. */
final class Router implements HttpHandler {
    /** Any port will do, since the near end of a tunnel has its own. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?");

    private final byte[] token;
    private final Function<String, @Nullable ServedWorld> worlds;

    Router(String token, Function<String, @Nullable ServedWorld> worlds) {
        this.token = token.getBytes(StandardCharsets.UTF_8);
        this.worlds = worlds;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        Responder out = new Responder(exchange);
        try {
            route(exchange, out);
        } catch (Failure e) {
            out.refuse(HttpURLConnection.HTTP_ENTITY_TOO_LARGE, Answer.error(e));
        } catch (RuntimeException | Error e) {
            // Thrown on, it would reach the game's handler for uncaught exceptions.
            out.refuse(HttpURLConnection.HTTP_INTERNAL_ERROR, Answer.error(e));
        } finally {
            exchange.close();
        }
    }

    private void route(HttpExchange exchange, Responder out) throws IOException {
        List<String> path = List.of(exchange.getRequestURI().getRawPath().split("/", 4));
        String objection = objection(exchange.getRequestHeaders(), path.size() < 2 ? "" : path.get(1));
        if (objection != null) {
            out.refuse(HttpURLConnection.HTTP_FORBIDDEN, Answer.error(ErrorCode.FORBIDDEN, objection));
            return;
        }
        String name = path.size() < 3 ? "" : decode(path.get(2));
        String method = path.size() < 4 ? "" : decode(path.get(3));
        ServedWorld world = worlds.apply(name);
        String verb = exchange.getRequestMethod();
        if (world == null) {
            out.refuse(
                    HttpURLConnection.HTTP_NOT_FOUND,
                    Answer.error(ErrorCode.DISCONNECTED, "the game serves no world named \"" + name + "\""));
        } else if (verb.equals("POST") && method.isEmpty()) {
            new JsonRpc(world, out).serve(body(exchange, Wire.MAX_JSON_BYTES));
        } else if (verb.equals("POST")
                || (verb.equals("GET") && !method.isEmpty() && !world.link().writes(method))) {
            byte[] upload = body(exchange, Wire.MAX_UPLOAD_BYTES);
            callByPath(world, method, params(exchange.getRequestURI().getRawQuery()), upload, out);
        } else {
            exchange.getResponseHeaders().set("Allow", "POST");
            out.refuse(
                    HttpURLConnection.HTTP_BAD_METHOD,
                    Answer.error(ErrorCode.INVALID_REQUEST, "send this request by POST, not " + verb));
        }
    }

    private @Nullable String objection(Headers headers, String givenToken) {
        List<String> hosts = headers.getOrDefault("Host", List.of());
        if (headers.containsKey("Origin")) {
            return "a request with an Origin header, as web pages send, is refused";
        }
        if (hosts.size() != 1 || !LOOPBACK.matcher(hosts.get(0)).matches()) {
            return "the Host header must be 127.0.0.1 or localhost";
        }
        return MessageDigest.isEqual(token, givenToken.getBytes(StandardCharsets.UTF_8))
                ? null
                : "the url lacks this game's token, which changes with each run; `espalier ps` shows the url";
    }

    private static void callByPath(ServedWorld world, String method, Value params, byte[] upload, Responder out)
            throws IOException {
        if (method.equals(Wire.SUBSCRIBE)) {
            world.subscribe(Value.ofNull(), params, out);
        } else {
            out.replyBare(world.call(method, params, upload));
        }
    }

    private static byte[] body(HttpExchange exchange, int limit) throws IOException {
        String declared = exchange.getRequestHeaders().getFirst("Content-Length");
        Wire.checkSize(declared == null ? 0 : Long.parseLong(declared), limit);
        byte[] body = exchange.getRequestBody().readNBytes(limit + 1);
        Wire.checkSize(body.length, limit);
        return body;
    }

    private static Value params(@Nullable String query) {
        Value.Struct.Builder params = Value.struct();
        for (String pair : query == null ? new String[0] : query.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (!pair.isEmpty()) {
                params.put(decode(parts[0]), parts.length == 1 ? Value.of(true) : jsonOrText(decode(parts[1])));
            }
        }
        return params.build();
    }

    private static Value jsonOrText(String text) {
        try {
            return Json.parse(text);
        } catch (ValueException e) {
            return Value.of(text);
        }
    }

    private static String decode(String text) {
        return URLDecoder.decode(text, StandardCharsets.UTF_8);
    }
}
