package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.reflect.value.Value;

/** The hooked map loaders of libGDX, which answer the methods of {@code MapMessages}. For any thread. */
public interface MapEndpoint {
    boolean answers(String method);

    /** Waits for the answer, or throws what {@code ServiceCallException.describe} understands. */
    RpcReply call(String method, Value params, byte[] upload, AskedWorld asked, long timeoutNanos)
            throws InterruptedException;
}
