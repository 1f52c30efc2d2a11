package dev.espalier.inspector.internal.client;

import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.ecs.internal.inspect.protocol.StreamMessages.OpenedStream;
import dev.espalier.ecs.internal.inspect.protocol.StreamMessages.WorldSubscribe;
import dev.espalier.ecs.internal.inspect.protocol.StreamMessages.WorldUnsubscribe;
import dev.espalier.inspector.internal.server.wire.WireConstants;
import dev.espalier.inspector.internal.server.wire.WireFrame;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.net.ConnectException;
import java.net.ProtocolException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP client for a running game. Each call and each subscription has its own connection. One more stream, the
 * lifeline, carries no data: when it closes, each side knows that the other has gone.
 */
public final class RemoteClient extends ThreadedClient {
    private static final Progress UNWATCHED = (done, total) -> {};
    private static final long RETRY_MILLIS = 1000;
    private static final long LIFELINE_SECONDS = 10;

    /** Well below a game's limit on concurrent calls, so that a burst of reads is queued here and not refused. */
    private static final int MAX_CALLS = 16;

    private final URI url;
    private final Semaphore calls = new Semaphore(MAX_CALLS, true);
    private final CompletableFuture<String> lifeline = new CompletableFuture<>();

    private RemoteClient(URI url) {
        this.url = url;
    }

    public boolean isAt(String address) {
        return url.equals(parse(address));
    }

    /** Returns at once. If the url is wrong or its game is gone, {@link #ended} says so and every call fails. */
    public static RemoteClient connect(String url) {
        URI parsed = parse(url);
        RemoteClient client = new RemoteClient(parsed == null ? URI.create("") : parsed);
        if (parsed == null) {
            client.end("\"" + url + "\" is not an inspector's url, such as http://127.0.0.1:40123/TOKEN/world");
        } else {
            client.execute(client::holdLifeline);
        }
        return client;
    }

    private static @Nullable URI parse(String url) {
        try {
            URI parsed = new URI(url.strip().replaceFirst("/$", ""));
            boolean usable = "http".equals(parsed.getScheme())
                    && parsed.getHost() != null
                    && !parsed.getRawPath().isEmpty();
            return usable ? parsed : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }

    private void holdLifeline() {
        try (HttpPost post = HttpPost.connect(url)) {
            lifeline.complete(openStream(post, new WorldSubscribe(null, null), state -> {}));
            WireFrame frame = post.read(UNWATCHED);
            while (frame.isHeartbeat()) {
                frame = post.read(UNWATCHED);
            }
            end(message(frame).get("params").asStruct().get("reason").asText());
        } catch (IOException e) {
            end(describe(e));
        } catch (RuntimeException e) {
            end(String.valueOf(e.getMessage()));
        }
    }

    @Override
    RpcReply exchange(EncodedCall<?> request, Progress progress, Runnable sending) throws InterruptedException {
        Value.Struct params = request.params();
        if (params.get(WireConstants.SUBSCRIPTION).equals(Value.of(RpcCall.OWN_STREAM))) {
            params = params.with(WireConstants.SUBSCRIPTION, Value.of(lifelineId()));
        }
        byte[] upload = request.upload();
        byte[] body = upload == null ? envelope(request.method(), params) : upload;
        AtomicBoolean sent = new AtomicBoolean();
        Runnable noted = () -> {
            sent.set(true);
            sending.run();
        };
        calls.acquire();
        try (HttpPost post = HttpPost.connect(url)) {
            if (upload == null) {
                post.sendIfAwake("", body, UNWATCHED, noted);
            } else {
                post.sendIfAwake("/" + request.method() + query(params), body, progress, noted);
            }
            WireFrame frame = post.read(progress);
            return reply(message(frame), frame);
        } catch (IOException e) {
            throw lost(request, describe(e), sent.get());
        } finally {
            calls.release();
        }
    }

    private String lifelineId() throws InterruptedException {
        try {
            return lifeline.get(LIFELINE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw HttpPost.stopped();
        }
    }

    @Override
    void follow(EncodedCall<?> request, Consumer<Supplier<RpcReply>> states) throws InterruptedException {
        WorldSubscribe call = new WorldSubscribe(request.method(), request.params());
        while (true) {
            String id = null;
            try (HttpPost post = HttpPost.connect(url)) {
                id = openStream(post, call, states);
                relay(post, states);
            } catch (RpcException e) {
                if (!e.is(RpcErrorCode.DISCONNECTED)) {
                    states.accept(failing(e));
                }
                if (!e.is(RpcErrorCode.BUSY)) {
                    return;
                }
            } catch (IOException e) {
                // Either this thread was told to stop, or the lifeline is about to report that the game has ended.
                if (id != null && Thread.currentThread().isInterrupted()) {
                    unsubscribe(id);
                }
            }
            Thread.sleep(RETRY_MILLIS);
        }
    }

    /** Ends the subscription at once. The server would notice by itself, but would poll needlessly until then. */
    private void unsubscribe(String id) {
        var unused = call(new WorldUnsubscribe(id));
    }

    private static String openStream(HttpPost post, WorldSubscribe call, Consumer<Supplier<RpcReply>> states)
            throws IOException {
        EncodedCall<OpenedStream> request = call.encode();
        post.send(envelope(request.method(), request.params()));
        while (!post.awaitInput()) {
            states.accept(failing(HttpPost.stopped()));
        }
        post.openReply();
        WireFrame first = post.read(UNWATCHED);
        return request.reader().apply(reply(message(first), first)).subscription();
    }

    /** Passes on a stream's states until it ends. Missing heartbeats show as an error until they resume. */
    private static void relay(HttpPost post, Consumer<Supplier<RpcReply>> states) throws IOException {
        Supplier<RpcReply> last = null;
        boolean silent = false;
        while (true) {
            if (!post.awaitInput()) {
                if (!silent) {
                    states.accept(failing(HttpPost.stopped()));
                }
                silent = true;
                continue;
            }
            WireFrame frame = post.read(UNWATCHED);
            if (!frame.isHeartbeat()) {
                Value.Struct message = message(frame);
                if (!message.get("method").equals(Value.of(WireConstants.CHANGED))) {
                    return;
                }
                last = () -> reply(message.get("params").asStruct(), frame);
            }
            if (last != null && (silent || !frame.isHeartbeat())) {
                states.accept(last);
            }
            silent = false;
        }
    }

    private static Supplier<RpcReply> failing(RpcException failure) {
        return () -> {
            throw failure;
        };
    }

    private static byte[] envelope(String method, Value.Struct params) {
        return Value.struct()
                .put("jsonrpc", "2.0")
                .put("id", 1)
                .put("method", method)
                .put("params", params)
                .build()
                .toString()
                .getBytes(StandardCharsets.UTF_8);
    }

    private static String query(Value.Struct params) {
        StringJoiner query = new StringJoiner("&", "?", "");
        params.fields()
                .forEach((key, value) -> query.add(URLEncoder.encode(key, StandardCharsets.UTF_8) + "="
                        + URLEncoder.encode(value.toString(), StandardCharsets.UTF_8)));
        return query.toString();
    }

    private static Value.Struct message(WireFrame frame) {
        return JsonValueReader.parse(frame.json()).asStruct();
    }

    private static RpcReply reply(Value.Struct outcome, WireFrame frame) {
        if (outcome.has("error")) {
            throw RpcException.fromValue(outcome.get("error"));
        }
        return new RpcReply(outcome.get("result"), frame.data());
    }

    private String describe(IOException e) {
        if (e instanceof ConnectException || e instanceof UnknownHostException) {
            return "nothing answers at " + url.getAuthority() + "; the game is not running";
        }
        return e instanceof ProtocolException
                ? url.getAuthority() + ": " + e.getMessage()
                : "the game has exited, or the connection to it was lost";
    }

    @Override
    public void close() {
        end("the connection was closed");
    }
}
