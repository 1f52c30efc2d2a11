package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.bridge.Port;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The agent's end of one world's {@link GameChannel}. It finds the application anew for each message. */
public final class GameRoute implements UnaryOperator<Map<String, Object>> {
    /** The hooks hold each endpoint, so this keeps none of the game's class loaders alive. */
    private static final List<WeakReference<GameEndpoint>> ENDPOINTS = new CopyOnWriteArrayList<>();

    private static volatile WeakReference<@Nullable MapEndpoint> maps = new WeakReference<>(null);

    private final UnaryOperator<Map<String, Object>> port;

    private GameRoute(UnaryOperator<Map<String, Object>> port) {
        this.port = port;
    }

    /** Connects a world, unless its runtime is too old to have the methods. */
    public static void offerTo(UnaryOperator<Map<String, Object>> port) {
        if (Port.field(port.apply(Map.of("op", "describe")), "effects", Map.class)
                .containsKey("game.speed")) {
            var unused = port.apply(Map.of("op", "game", "agent", new GameRoute(port)));
        }
    }

    public static void register(GameEndpoint endpoint) {
        ENDPOINTS.add(new WeakReference<>(endpoint));
    }

    public static void register(MapEndpoint endpoint) {
        maps = new WeakReference<>(endpoint);
    }

    /** Whether the game uses libGDX's Tiled maps. */
    public static boolean hasMaps() {
        return !maps.refersTo(null);
    }

    /** The agent is detaching. A world that the game serves by itself keeps its route, which then leads nowhere. */
    public static void forgetEndpoints() {
        ENDPOINTS.clear();
        maps.clear();
    }

    /** As {@link GameEndpoint#heldAtException}. */
    static void heldAtException() {
        GameEndpoint game = endpoint();
        if (game != null) {
            game.heldAtException();
        }
    }

    /** A game may run a headless server beside its window, and then the window is meant. */
    private static @Nullable GameEndpoint endpoint() {
        GameEndpoint best = null;
        for (WeakReference<GameEndpoint> each : ENDPOINTS) {
            GameEndpoint endpoint = each.get();
            if (endpoint != null
                    && (best == null
                            || endpoint.capabilities().size()
                                    > best.capabilities().size())) {
                best = endpoint;
            }
        }
        return best;
    }

    @Override
    public Map<String, Object> apply(Map<String, Object> message) {
        GameEndpoint game = endpoint();
        if (game == null) {
            return Map.of();
        }
        return switch (Port.field(message, "op", String.class)) {
            case "describe" -> Map.of("capabilities", capabilitiesOf(game), "spentNanos", game.spentNanos());
            case "call" -> call(game, message);
            case "release" -> Map.of("released", game.release(port, (String) message.get("subscription")));
            case "picture" -> {
                game.requestPicture(port, receiverIn(message));
                yield Map.of();
            }
            default -> Map.of();
        };
    }

    private static Set<String> capabilitiesOf(GameEndpoint game) {
        Set<String> all = new HashSet<>(game.capabilities());
        if (!all.isEmpty() && hasMaps()) {
            all.add(MapMessages.MAPS);
        }
        return all;
    }

    @SuppressWarnings("unchecked") // The bridge's version fixes the key's type.
    private static Consumer<byte[]> receiverIn(Map<String, Object> message) {
        return Port.field(message, "receiver", Consumer.class);
    }

    private Map<String, Object> call(GameEndpoint game, Map<String, Object> message) {
        try {
            String method = Port.field(message, "method", String.class);
            Value params = JsonValueReader.parse(Port.field(message, "params", String.class));
            AskedWorld asked = new AskedWorld(port, message.get("world") instanceof WorldAccess own ? own : null);
            long timeoutNanos = Port.field(message, "timeoutNanos", Long.class);
            MapEndpoint loaders = maps.get();
            RpcReply reply = loaders != null && loaders.answers(method)
                    ? loaders.call(method, params, Port.field(message, "upload", byte[].class), asked, timeoutNanos)
                    : game.call(method, params, asked, timeoutNanos);
            return Map.of("result", reply.result().toString(), "data", reply.data());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Map.of("error", RpcErrorCode.DISCONNECTED.name(), "message", "the call was cancelled");
        } catch (Throwable e) {
            Value.Struct error = ServiceCallException.describe(e);
            String code = error.get("data").asStruct().get("reason").asText();
            // The world's side describes the error again, and would repeat the first words of an internal one.
            return Map.of(
                    "error",
                    code,
                    "message",
                    code.equals(RpcErrorCode.INTERNAL.name())
                            ? e.toString()
                            : error.get("message").asText());
        }
    }
}
