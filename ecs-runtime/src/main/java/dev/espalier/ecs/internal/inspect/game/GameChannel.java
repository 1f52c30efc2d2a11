package dev.espalier.ecs.internal.inspect.game;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.reflect.internal.json.JsonValueReader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Passes the {@code game} methods of one world to the agent. The messages cross the bridge, so they hold only JDK
 * types. By {@code op}:
 *
 * <ul>
 *   <li>{@code describe} gives {@code capabilities}, a set of names, and {@code spentNanos}, how long the game's thread has worked for the methods so far.
 *   <li>{@code call {method, params, upload, world, timeoutNanos}} waits, and gives {@code {result, data}} or {@code {error,
 *       message}}. Params and result are JSON text, and the error is a code's name.
 *   <li>{@code release {subscription?}} ends what that subscription holds; with none, what any of this world's do. It
 *       gives {@code released}.
 *   <li>{@code picture {receiver}} hands the frame that is being drawn to a {@code Consumer<byte[]>}, as a small PNG
 *       image, on another thread. A later request within the frame replaces it.
 * </ul>
 *
 * <p>For any thread.
 */
public final class GameChannel {
    private final WorldAccess world;
    private volatile @Nullable UnaryOperator<Map<String, Object>> agent;
    private long spentBefore = -1;

    public GameChannel(WorldAccess world) {
        this.world = world;
    }

    public void connect(UnaryOperator<Map<String, Object>> toAgent) {
        agent = toAgent;
    }

    /** The refusal of a game that has no such application. */
    public static ServiceCallException unsupported(String method) {
        return new ServiceCallException(
                RpcErrorCode.UNSUPPORTED,
                method
                        + " needs a libGDX game on the LWJGL3 back end, and the agent ('espalier attach' or -javaagent)");
    }

    public List<String> capabilities() {
        return send(Map.of("op", "describe")).get("capabilities") instanceof Set<?> names
                ? names.stream().map(String.class::cast).toList()
                : List.of();
    }

    /** How long the game's thread has worked for these methods since the last call. On the world's thread. */
    public long takeSpentNanos() {
        long total = send(Map.of("op", "describe")).get("spentNanos") instanceof Long nanos ? nanos : -1;
        long since = spentBefore < 0 ? 0 : Math.max(0, total - spentBefore);
        spentBefore = total;
        return since;
    }

    /** A job whose step does nothing. The agent is asked as it finishes, on the caller's thread. */
    public InspectionJob<RpcReply> forward(EncodedCall<?> call, long timeoutNanos) {
        return InspectionJob.inOneStep(same -> () -> {
            Map<String, Object> reply = send(Map.of(
                    "op",
                    "call",
                    "method",
                    call.method(),
                    "params",
                    call.params().toString(),
                    "upload",
                    Objects.requireNonNullElse(call.upload(), new byte[0]),
                    "world",
                    world,
                    "timeoutNanos",
                    timeoutNanos));
            if (reply.get("result") instanceof String result && reply.get("data") instanceof byte[] data) {
                return new RpcReply(JsonValueReader.parse(result), data);
            }
            throw reply.get("error") instanceof String code
                    ? new ServiceCallException(RpcErrorCode.valueOf(code), String.valueOf(reply.get("message")))
                    : unsupported(call.method());
        });
    }

    /** Returns the game to its own speed if this subscription has changed it, and says whether it had. */
    public boolean release(String subscription) {
        return Boolean.TRUE.equals(
                send(Map.of("op", "release", "subscription", subscription)).get("released"));
    }

    /** As {@link #release}, for every subscription of this world. */
    public void releaseAll() {
        var unused = send(Map.of("op", "release"));
    }

    /** Asks for the frame that is being drawn. A game with no window never calls the receiver. */
    public void requestPicture(Consumer<byte[]> receiver) {
        var unused = send(Map.of("op", "picture", "receiver", receiver));
    }

    private Map<String, Object> send(Map<String, Object> message) {
        UnaryOperator<Map<String, Object>> target = agent;
        return target == null ? Map.of() : target.apply(message);
    }
}
