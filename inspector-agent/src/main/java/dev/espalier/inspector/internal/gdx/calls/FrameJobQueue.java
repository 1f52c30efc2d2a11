package dev.espalier.inspector.internal.gdx.calls;

import com.badlogic.gdx.Graphics;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.inspector.internal.gdx.pause.FrozenPicture;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Passes {@link FrameJob}s from their callers to the game's thread. With none waiting, a frame allocates nothing. */
public final class FrameJobQueue {
    private static final long CHECK_MILLIS = 100;
    private static final long IN_USE_NANOS = 1_000_000_000;

    private static final class Waiting {
        final FrameJob<?> job;
        final CompletableFuture<Boolean> done = new CompletableFuture<>();
        boolean announced;

        Waiting(FrameJob<?> job) {
            this.job = job;
        }
    }

    private final Queue<Waiting> incoming = new ConcurrentLinkedQueue<>();
    private final List<Waiting> begun = new ArrayList<>();
    private final AtomicLong spentNanos = new AtomicLong();
    private volatile long servedAt = System.nanoTime() - IN_USE_NANOS;
    private volatile long heldAt = System.nanoTime();

    /** Waits for the job's frames, and finishes it on this thread. */
    <R> R run(FrameJob<R> job, long timeoutNanos) throws Throwable {
        Waiting call = new Waiting(job);
        long submitted = System.nanoTime();
        incoming.add(call);
        try {
            while (!await(call)) {
                long now = System.nanoTime();
                if (heldAt - submitted > 0) {
                    call.done.completeExceptionally(new ServiceCallException(
                            RpcErrorCode.NOT_TICKING,
                            "the game is held at an exception, and draws no frame until it is resumed"));
                } else if (Math.min(now - submitted, now - servedAt) > timeoutNanos) {
                    call.done.completeExceptionally(new ServiceCallException(
                            RpcErrorCode.NOT_TICKING,
                            "the game is not finishing its frame: it is at a breakpoint, or hangs"));
                }
            }
        } catch (InterruptedException e) {
            if (!call.done.cancel(false) && !call.done.isCompletedExceptionally()) {
                // The job is done, and may hold memory that only finishing it frees.
                var unused = job.finish();
            }
            throw e;
        } finally {
            incoming.remove(call);
        }
        return job.finish();
    }

    private static boolean await(Waiting call) throws Throwable {
        try {
            return call.done.get(CHECK_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException notYet) {
            return false;
        } catch (ExecutionException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }

    /** The game's thread is held at an exception, so the jobs that wait now will get no frame. */
    void heldAtException() {
        heldAt = System.nanoTime();
    }

    /** Whether a job has had a frame within the last second. */
    public boolean isInUse() {
        return System.nanoTime() - servedAt < IN_USE_NANOS;
    }

    /** Counts time of the game's thread towards the inspector's cost. */
    public void spend(long nanos) {
        spentNanos.addAndGet(nanos);
    }

    long spentNanos() {
        return spentNanos.get();
    }

    /** Takes in the new jobs, and says whether there are any. This and the methods below are for the game's thread. */
    public boolean hasJobs() {
        for (Waiting call = incoming.poll(); call != null; call = incoming.poll()) {
            begun.add(call);
        }
        return !begun.isEmpty();
    }

    public boolean needsFreshRender() {
        return hasJobs() && begun.stream().anyMatch(call -> !call.done.isDone() && call.job.needsFreshRender());
    }

    public void beforeRender() {
        if (hasJobs()) {
            forEach(call -> {
                call.announced = true;
                call.job.beforeRender();
            });
        }
    }

    public void afterRender(Graphics graphics, long number) {
        if (!FrozenPicture.hasPixels(graphics)) {
            failAll(RpcErrorCode.ILLEGAL_STATE, "the game's window is minimised, and has no pixels");
        } else if (hasJobs()) {
            servedAt = System.nanoTime();
            forEach(call -> {
                RenderedFrame frame = new RenderedFrame(graphics, number, call.announced);
                call.announced = false;
                if (call.job.afterRender(frame)) {
                    call.done.complete(true);
                }
            });
        }
    }

    /** Ends every job with an error. */
    void failAll(RpcErrorCode code, String message) {
        if (hasJobs()) {
            forEach(call -> call.done.completeExceptionally(new ServiceCallException(code, message)));
        }
    }

    /** Runs a stage of each job that someone waits for, and removes those that have ended. */
    private void forEach(Consumer<Waiting> stage) {
        long start = System.nanoTime();
        for (Waiting call : List.copyOf(begun)) {
            try {
                if (!call.done.isDone()) {
                    stage.accept(call);
                }
            } catch (Throwable e) {
                call.done.completeExceptionally(e);
            }
            if (call.done.isDone()) {
                begun.remove(call);
                if (call.done.isCompletedExceptionally()) {
                    call.job.cancel();
                }
            }
        }
        spend(System.nanoTime() - start);
    }
}
