package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.Gdx;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Runs work between two frames of the libGDX application, and waits for it. What it throws goes to the caller. */
record GameThreadCalls(long timeoutNanos) {
    <T> T call(Supplier<T> work) {
        Application application = Gdx.app;
        if (application == null) {
            throw new ServiceCallException(RpcErrorCode.NOT_TICKING, "the libGDX application has not started");
        }
        AtomicBoolean taken = new AtomicBoolean();
        CompletableFuture<T> result = new CompletableFuture<>();
        application.postRunnable(() -> {
            try {
                if (!taken.getAndSet(true)) {
                    result.complete(work.get());
                }
            } catch (Throwable e) {
                result.completeExceptionally(e);
            }
        });
        try {
            return result.get(timeoutNanos, TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw EngineReflection.rethrow(Objects.requireNonNullElse(e.getCause(), e));
        } catch (TimeoutException | InterruptedException e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            if (!taken.getAndSet(true)) {
                throw new ServiceCallException(
                        RpcErrorCode.NOT_TICKING,
                        "the game is not finishing its frame: it is at a breakpoint, or hangs. The call was dropped.");
            }
        }
        // The work has begun, so its outcome is the truth.
        try {
            return result.join();
        } catch (CompletionException e) {
            throw EngineReflection.rethrow(Objects.requireNonNullElse(e.getCause(), e));
        }
    }
}
