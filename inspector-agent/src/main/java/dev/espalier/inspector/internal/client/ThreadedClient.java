package dev.espalier.inspector.internal.client;

import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.MethodEffect;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.ecs.internal.inspect.service.RpcMethodTable;
import dev.espalier.inspector.internal.server.link.DaemonThreads;
import dev.espalier.inspector.internal.server.link.LatestValueMailbox;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The base of a {@link WorldClient} that is built on two blocking, interruptible operations. */
abstract class ThreadedClient implements WorldClient {
    private final ExecutorService threads = DaemonThreads.pool("client");
    private final CompletableFuture<String> ended = new CompletableFuture<>();
    private final Set<Consumer<String>> unanswered = ConcurrentHashMap.newKeySet();

    /** Completes when the latest write is over, with its failure if the world was not ticking. */
    private CompletableFuture<@Nullable RpcException> lastWrite = CompletableFuture.completedFuture(null);

    /** Makes one call, or throws {@link RpcException}. {@code sending} runs once the call may outlive this client. */
    abstract RpcReply exchange(EncodedCall<?> request, Progress progress, Runnable sending) throws InterruptedException;

    /** Passes on each new state of a request, as something that gives the reply or throws the error. */
    abstract void follow(EncodedCall<?> request, Consumer<Supplier<RpcReply>> states) throws InterruptedException;

    /** Every call waits for the writes made before it, so that a read or a save sees them. */
    @Override
    public final <T> CompletableFuture<T> call(RpcCall<T> call, Progress progress) {
        EncodedCall<T> request = call.encode();
        CompletableFuture<T> result = new CompletableFuture<>();
        CompletableFuture<@Nullable RpcException> over = new CompletableFuture<>();
        CompletableFuture<@Nullable RpcException> earlier;
        synchronized (this) {
            earlier = lastWrite.isDone() ? CompletableFuture.completedFuture(null) : lastWrite;
            if (RpcMethodTable.effectOf(request.method()).isOrdered()) {
                lastWrite = over;
            }
        }
        AtomicBoolean sent = new AtomicBoolean();
        Consumer<String> fail = cause -> result.completeExceptionally(lost(request, cause, sent.get()));
        unanswered.add(fail);
        FutureTask<?> task =
                new FutureTask<>(() -> answer(request, progress, () -> sent.set(true), result, over), null);
        var unused = result.whenComplete((value, failure) -> {
            unanswered.remove(fail);
            if (result.isCancelled()) {
                task.cancel(true);
            }
        });
        if (ended.isDone()) {
            fail.accept(ended.join());
        }
        unused = earlier.handle((standstill, never) -> {
            execute(() -> {
                // Otherwise each waiting edit would time out in turn, and the last could be applied much later.
                if (standstill != null) {
                    over.complete(standstill);
                    result.completeExceptionally(standstill);
                } else if (!result.isDone()) {
                    task.run();
                }
                over.complete(null);
            });
            return null;
        });
        return result;
    }

    /** The failure of a call that got no answer. For an edit, it says whether that may have been applied. */
    static RpcException lost(EncodedCall<?> request, String cause, boolean sent) {
        String fate = sent
                ? ". It is not known whether the change was applied: either all of it was, or none"
                : ". The change was not applied";
        return RpcException.of(
                RpcErrorCode.DISCONNECTED,
                RpcMethodTable.effectOf(request.method()) == MethodEffect.WRITE ? cause + fate : cause);
    }

    private <T> void answer(
            EncodedCall<T> request,
            Progress progress,
            Runnable sending,
            CompletableFuture<T> result,
            CompletableFuture<@Nullable RpcException> over) {
        try {
            T value = request.reader().apply(exchange(request, progress, sending));
            // Callbacks run before the next write starts, which keeps them in order, unless one of them blocks.
            var unused = over.completeOnTimeout(null, 1, TimeUnit.SECONDS);
            result.complete(value);
        } catch (Throwable e) {
            RpcException failure = RpcException.from(e);
            over.complete(failure.is(RpcErrorCode.NOT_TICKING) ? failure : null);
            result.completeExceptionally(failure);
        }
    }

    @Override
    public final <T> Subscription subscribe(RpcCall<T> call, Consumer<T> results, Consumer<RpcException> errors) {
        EncodedCall<T> request = call.encode();
        LatestValueMailbox<Supplier<RpcReply>> latest = new LatestValueMailbox<>();
        AtomicBoolean closed = new AtomicBoolean();
        FutureTask<?> following = start(() -> follow(request, latest::put));
        FutureTask<?> delivering = start(() -> {
            while (!closed.get() && !ended.isDone()) {
                Runnable delivery = delivery(request, latest.take(), results, errors);
                if (!closed.get() && !ended.isDone()) {
                    reportFaults(delivery);
                }
            }
        });
        return () -> {
            closed.set(true);
            following.cancel(true);
            delivering.cancel(true);
        };
    }

    private static <T> Runnable delivery(
            EncodedCall<T> request, Supplier<RpcReply> state, Consumer<T> results, Consumer<RpcException> errors) {
        try {
            T value = request.reader().apply(state.get());
            return () -> results.accept(value);
        } catch (RuntimeException e) {
            return () -> errors.accept(RpcException.from(e));
        }
    }

    private static void reportFaults(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            Thread thread = Thread.currentThread();
            thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
        }
    }

    /** Runs blocking work on a thread of its own, until it is cancelled or this client ends. */
    final FutureTask<?> start(Blocking work) {
        Runnable untilInterrupted = () -> {
            try {
                work.run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        };
        FutureTask<?> task = new FutureTask<>(() -> reportFaults(untilInterrupted), null);
        execute(task);
        return task;
    }

    final void execute(Runnable work) {
        try {
            threads.execute(work);
        } catch (RejectedExecutionException e) {
            // The client has ended, which has answered every call already.
        }
    }

    @Override
    public final CompletableFuture<String> ended() {
        return ended.copy();
    }

    final void end(String cause) {
        if (ended.complete(cause)) {
            unanswered.forEach(fail -> fail.accept(cause));
            threads.shutdownNow();
        }
    }

    /** Blocking work that can be interrupted. */
    @FunctionalInterface
    interface Blocking {
        void run() throws InterruptedException;
    }
}
