package dev.espalier.editor.document.history;

import dev.espalier.inspector.internal.client.RpcRequest;
import java.util.concurrent.CompletableFuture;

/** Sends requests to a world. Its futures complete on the thread that uses the history. */
public interface WorldCaller {
    <T> CompletableFuture<T> call(RpcRequest<T> request);
}
