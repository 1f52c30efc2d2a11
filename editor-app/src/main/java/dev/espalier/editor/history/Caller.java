package dev.espalier.editor.history;

import dev.espalier.inspector.internal.client.Request;
import java.util.concurrent.CompletableFuture;

/** Sends requests to a world. Its futures complete on the thread that uses the history. */
public interface Caller {
    <T> CompletableFuture<T> call(Request<T> request);
}
