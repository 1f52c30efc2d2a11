package dev.espalier.inspector.internal.gdx.calls;

import dev.espalier.ecs.internal.inspect.game.GameChannel;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.CurrentSpeed;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameSpeedCall;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.SpeedResult;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.inspector.internal.agent.hooks.AskedWorld;
import dev.espalier.inspector.internal.agent.hooks.GameEndpoint;
import dev.espalier.reflect.value.Value;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Binds the record of each {@code game} method to its work, for one back end. */
public final class GameCalls implements GameEndpoint {
    public final FrameJobQueue jobs = new FrameJobQueue();
    public final GameSpeed speed = new GameSpeed();

    private interface Binding {
        RpcReply run(Value params, AskedWorld asked, long timeoutNanos) throws Throwable;
    }

    private final Map<String, Binding> bindings = new ConcurrentHashMap<>();
    private final Map<Object, Consumer<byte[]>> pictureReceivers = new ConcurrentHashMap<>();
    private volatile Set<String> capabilities = Set.of();
    private volatile long gameThread = -1;

    public GameCalls() {
        bindAtOnce(GameSpeedCall.class, (call, asked) -> {
            speed.set(call.scale(), asked.port(), call.subscription());
            return new SpeedResult(call.scale());
        });
        bindAtOnce(CurrentSpeed.class, (call, asked) -> new SpeedResult(speed.scale()));
    }

    /** Binds a method that needs a frame. The factory runs on the caller's thread. */
    public <R, C extends RpcCall<R>> void bind(Class<C> type, BiFunction<C, AskedWorld, FrameJob<R>> factory) {
        RpcMethod method = RpcMethod.of(type);
        bindings.put(
                method.name(),
                (params, asked, timeoutNanos) -> method.encodeResult(
                        jobs.run(factory.apply(RpcMethod.decode(type, params), asked), timeoutNanos)));
    }

    /** Binds a method that is answered on the caller's thread. */
    public <R, C extends RpcCall<R>> void bindAtOnce(Class<C> type, BiFunction<C, AskedWorld, R> answer) {
        RpcMethod method = RpcMethod.of(type);
        bindings.put(
                method.name(),
                (params, asked, timeoutNanos) ->
                        method.encodeResult(answer.apply(RpcMethod.decode(type, params), asked)));
    }

    /** The application has had its first frame. On the game's thread. */
    public void open(boolean hasWindow) {
        gameThread = Thread.currentThread().getId();
        capabilities = hasWindow ? Set.of(GameMessages.SPEED, GameMessages.PICTURE) : Set.of(GameMessages.SPEED);
    }

    /** The application has ended, or the agent is detaching. On the game's thread. */
    public void close() {
        capabilities = Set.of();
        pictureReceivers.clear();
        jobs.failAll(RpcErrorCode.DISCONNECTED, "the game's window is no longer served");
    }

    /** Who has asked for this frame's picture, if anyone has. */
    public @Nullable Consumer<byte[]> takePictureReceiver() {
        if (pictureReceivers.isEmpty()) {
            return null;
        }
        return pictureReceivers.keySet().stream()
                .map(pictureReceivers::remove)
                .filter(Objects::nonNull)
                .reduce(Consumer::andThen)
                .orElse(null);
    }

    @Override
    public Set<String> capabilities() {
        return capabilities;
    }

    @Override
    public long spentNanos() {
        return jobs.spentNanos();
    }

    @Override
    public RpcReply call(String method, Value params, AskedWorld asked, long timeoutNanos) throws Throwable {
        Binding binding = bindings.get(method);
        if (binding == null) {
            throw GameChannel.unsupported(method);
        }
        return binding.run(params, asked, timeoutNanos);
    }

    @Override
    public boolean release(Object port, @Nullable String subscription) {
        return speed.release(port, subscription);
    }

    @Override
    public void requestPicture(Object port, Consumer<byte[]> receiver) {
        if (capabilities.contains(GameMessages.PICTURE)) {
            pictureReceivers.put(port, receiver);
        }
    }

    @Override
    public void heldAtException() {
        if (gameThread == Thread.currentThread().getId()) {
            jobs.heldAtException();
        }
    }
}
