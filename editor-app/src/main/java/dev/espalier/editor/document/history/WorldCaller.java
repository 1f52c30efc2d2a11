package dev.espalier.editor.document.history;

import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import java.util.concurrent.CompletableFuture;

/** Sends requests to a world. Its futures complete on the thread that uses the history. */
public interface WorldCaller {
    <T> CompletableFuture<T> call(RpcCall<T> request);
}
