package dev.espalier.inspector.internal.server;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.inspector.internal.server.link.CallOutcome;
import dev.espalier.inspector.internal.server.wire.WireConstants;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.json.JsonValueReader;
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

/** Rejects unauthorised requests, and routes the rest to {@code /TOKEN/WORLD} or {@code /TOKEN/WORLD/METHOD}. */
final class RequestRouter implements HttpHandler {
    /** Any port is accepted, since the local end of a tunnel has its own. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?");

    private final byte[] token;
    private final RequestExecutor executor;
    private final Function<String, @Nullable ServedWorld> worlds;

    RequestRouter(String token, RequestExecutor executor, Function<String, @Nullable ServedWorld> worlds) {
        this.token = token.getBytes(StandardCharsets.UTF_8);
        this.executor = executor;
        this.worlds = worlds;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        RequestContext context = executor.current();
        context.stopWaiting();
        ResponseWriter out = new ResponseWriter(exchange, context);
        try {
            route(exchange, context, out);
        } catch (RuntimeException | Error e) {
            // If rethrown, it would reach the game's handler for uncaught exceptions.
            out.refuse(HttpURLConnection.HTTP_INTERNAL_ERROR, CallOutcome.error(e));
        }
        // After an IOException the JDK's server closes the connection itself, and only then forgets it.
        out.finish();
    }

    private void route(HttpExchange exchange, RequestContext context, ResponseWriter out) throws IOException {
        List<String> path = List.of(exchange.getRequestURI().getRawPath().split("/", 4));
        String denial = rejectionReason(exchange.getRequestHeaders(), path.size() < 2 ? "" : path.get(1));
        if (denial != null) {
            out.refuse(HttpURLConnection.HTTP_FORBIDDEN, CallOutcome.error(RpcErrorCode.FORBIDDEN, denial));
            return;
        }
        RequestBodyReader body = new RequestBodyReader(exchange, context);
        try {
            if (!context.isAdmitted()) {
                throw new ServiceCallException(
                        RpcErrorCode.BUSY, ResourceLimit.CLIENTS.refusal("one more request at once") + " in the game");
            }
            serve(exchange, path, body, out);
        } catch (ServiceCallException e) {
            context.freeMemory();
            out.refuse(statusOf(e.code()), CallOutcome.error(e));
            body.skipRest();
        }
    }

    private static int statusOf(RpcErrorCode code) {
        return switch (code) {
            case BUSY -> HttpURLConnection.HTTP_UNAVAILABLE;
            case TOO_LARGE -> HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
            case DISCONNECTED -> HttpURLConnection.HTTP_NOT_FOUND;
            default -> HttpURLConnection.HTTP_BAD_REQUEST;
        };
    }

    private void serve(HttpExchange exchange, List<String> path, RequestBodyReader body, ResponseWriter out)
            throws IOException {
        String name = path.size() < 3 ? "" : decode(path.get(2));
        String method = path.size() < 4 ? "" : decode(path.get(3));
        ServedWorld world = worlds.apply(name);
        String verb = exchange.getRequestMethod();
        if (world == null) {
            throw new ServiceCallException(
                    RpcErrorCode.DISCONNECTED, "the game serves no world named \"" + name + "\"");
        }
        boolean reads = verb.equals("GET") && !method.isEmpty() && !world.link().writes(method);
        if (!verb.equals("POST") && !reads) {
            exchange.getResponseHeaders().set("Allow", "POST");
            out.refuse(
                    HttpURLConnection.HTTP_BAD_METHOD,
                    CallOutcome.error(RpcErrorCode.INVALID_REQUEST, "send this request by POST, not " + verb));
            return;
        }
        byte[] bytes;
        try {
            bytes = method.isEmpty() ? body.message() : body.upload();
        } catch (IOException e) {
            // A client that closes cancels the reads that it was about to make, which is not worth logging.
            if (body.length() > 0) {
                world.log("a request broke off after " + body.length() + " bytes, and none of it was applied");
            }
            throw new ServiceCallException(
                    RpcErrorCode.INVALID_REQUEST, "the request's body is cut off, or its chunks are malformed");
        }
        if (method.isEmpty()) {
            new JsonRpcHandler(world, out).serve(bytes);
        } else {
            callByPath(world, method, params(exchange.getRequestURI().getRawQuery()), bytes, out);
        }
    }

    private @Nullable String rejectionReason(Headers headers, String givenToken) {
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

    private static void callByPath(ServedWorld world, String method, Value params, byte[] upload, ResponseWriter out)
            throws IOException {
        if (method.equals(WireConstants.SUBSCRIBE)) {
            world.subscribe(Value.ofNull(), params, out);
        } else {
            CallOutcome answer = world.call(method, params, upload, out, true);
            world.deliver(method, answer, () -> out.replyBare(answer));
        }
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
            return JsonValueReader.parse(text);
        } catch (ValueException e) {
            return Value.of(text);
        }
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw new ServiceCallException(RpcErrorCode.INVALID_REQUEST, "the url has a malformed percent escape");
        }
    }
}
