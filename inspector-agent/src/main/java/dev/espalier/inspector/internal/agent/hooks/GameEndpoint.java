package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.reflect.value.Value;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A hooked libGDX back end, which answers the {@code game} methods for every world of its JVM. For any thread. */
public interface GameEndpoint {
    /** None before the application's first frame, and none after its last. */
    Set<String> capabilities();

    /** How long the game's thread has worked for these methods so far. */
    long spentNanos();

    /** Waits for the answer, or throws what {@code ServiceCallException.describe} understands. */
    RpcReply call(String method, Value params, AskedWorld asked, long timeoutNanos) throws Throwable;

    /** Ends what a subscription of this port holds, or with null what any of them do. Says whether there was any. */
    boolean release(Object port, @Nullable String subscription);

    /**
     * Hands the frame that is being drawn to the receiver, as a small PNG image, on another thread. It replaces the
     * port's earlier request.
     */
    void requestPicture(Object port, Consumer<byte[]> receiver);

    /** Called again and again by a thread that is held at an exception, which may be the one that draws. */
    void heldAtException();
}
