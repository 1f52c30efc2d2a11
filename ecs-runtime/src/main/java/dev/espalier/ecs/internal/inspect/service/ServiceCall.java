package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.MethodEffect;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.value.Value;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A job that passes between the requesting thread and the world's thread. Whichever moves it out of {@code WAITING}
 * owns it, so a call that timed out can never step afterwards, and the world's thread never waits for a lock.
 */
public final class ServiceCall {
    private static final long CHECK_MILLIS = 100;

    private enum State {
        WAITING,
        CLAIMED,
        DIGESTING,
        DONE
    }

    private final InspectionJob<?> job;
    private final RpcMethod method;
    private final boolean refresh;
    private final LoopHeartbeat heartbeat;
    private final @Nullable HeapBudget memory;
    private final long timeoutNanos;
    private final long submitted = System.nanoTime();
    private final AtomicReference<State> state;
    private volatile @Nullable Throwable failure;
    private volatile @Nullable ServiceCallException abandoned;
    private Runnable precondition = () -> {};
    private long stallNanos;

    /** The call closes the budget, which is null for a file, whose world shares the heap with no game. */
    ServiceCall(
            InspectionJob<?> job,
            RpcMethod method,
            boolean refresh,
            LoopHeartbeat heartbeat,
            long timeoutNanos,
            @Nullable HeapBudget memory) {
        this.memory = memory;
        this.job = job;
        this.method = method;
        this.refresh = refresh;
        this.heartbeat = heartbeat;
        this.timeoutNanos = timeoutNanos;
        state = new AtomicReference<>(job.needsOffThreadWork() ? State.DIGESTING : State.WAITING);
    }

    /** Sets what runs before each step, and may refuse it. Only before the call is queued. */
    void require(Runnable check) {
        precondition = check;
    }

    /** Whether the result is binary data, however small. */
    public boolean downloads() {
        return method.downloads();
    }

    /**
     * Waits for the steps, and does the job's heavy parts on this thread. An interrupt abandons the call.
     *
     * @param withStall whether a result that ignored the budget says how long it took
     * @throws Throwable whatever the job threw, for {@link ServiceCallException#describe}
     */
    public RpcReply await(boolean withStall) throws Throwable {
        return await(withStall, output -> output);
    }

    /** As {@link #await(boolean)}; the call's memory stays reserved while {@code formatter} formats the result. */
    public <T> T await(boolean withStall, Function<RpcReply, T> formatter) throws Throwable {
        try {
            awaitSteps();
            // A change that has been made must be answered, and its step has charged for the answer.
            try (var unused = method.effect().writes() ? HeapBudget.suspend() : enterBudget(false)) {
                RpcReply output = finish(withStall);
                HeapBudget.charge(HeapBudget.isActive() ? ValueSize.ofText(output.result()) : 0);
                return formatter.apply(output);
            }
        } finally {
            // The world's thread may be in a step of a call that was cancelled, and then closes the budget itself.
            if (isDone()) {
                closeBudget();
            }
        }
    }

    private HeapBudget.Scope enterBudget(boolean toWrite) {
        return memory == null ? HeapBudget.suspend() : toWrite ? memory.enterToWrite() : memory.enter();
    }

    private void closeBudget() {
        if (memory != null) {
            memory.close();
        }
    }

    private void awaitSteps() throws Throwable {
        try {
            for (long seen = heartbeat.signal().count();
                    !isDone();
                    seen = heartbeat.signal().count()) {
                if (state.get() == State.DIGESTING) {
                    digest();
                } else if (!heartbeat.signal().await(seen, CHECK_MILLIS)) {
                    expireIfOverdue();
                }
            }
        } catch (InterruptedException e) {
            abandon(new ServiceCallException(RpcErrorCode.DISCONNECTED, "the call was cancelled"));
            if (state.get() == State.DIGESTING) {
                closeBudget();
            }
            throw e;
        }
        Throwable thrown = failure;
        if (thrown != null) {
            throw thrown;
        }
    }

    private RpcReply finish(boolean withStall) {
        RpcReply output = method.encodeResult(job.finish());
        return withStall && method.effect().stalls() && output.result() instanceof Value.Struct result
                ? new RpcReply(result.with(RpcMethod.STALL, Value.of(stallNanos / 1000)), output.data())
                : output;
    }

    private void digest() {
        try (var unused = enterBudget(false)) {
            job.processOffThread();
            state.set(State.WAITING);
            heartbeat.announceWork();
        } catch (Throwable e) {
            fail(e);
        }
    }

    /** Runs one step if the call is ready for it, and says whether it was. Never throws. */
    boolean step(WorldAccess world, long deadline) {
        if (!state.compareAndSet(State.WAITING, State.CLAIMED)) {
            return false;
        }
        ServiceCallException cause = abandoned;
        if (cause != null) {
            fail(cause);
            return true;
        }
        try (var unused = enterBudget(method.effect() == MethodEffect.WRITE)) {
            precondition.run();
            long start = System.nanoTime();
            boolean last = job.step(world, deadline);
            stallNanos += System.nanoTime() - start;
            State next = last ? State.DONE : job.needsOffThreadWork() ? State.DIGESTING : State.WAITING;
            state.set(next);
            if (next != State.WAITING) {
                if (abandoned != null) {
                    closeBudget();
                }
                heartbeat.announceMove();
            }
        } catch (Throwable e) {
            fail(e);
        }
        return true;
    }

    void expireIfOverdue() {
        if (heartbeat.isOverdue(submitted, timeoutNanos) && state.compareAndSet(State.WAITING, State.CLAIMED)) {
            fail(new ServiceCallException(
                    RpcErrorCode.NOT_TICKING,
                    "the world is not reaching its sync point: the game is at a breakpoint, hangs, or calls neither"
                            + " world.tick() nor inspector.poll(). The call was dropped."));
        }
    }

    /** Fails the call now, or in place of its next step. */
    void abandon(ServiceCallException cause) {
        abandoned = cause;
        if (state.compareAndSet(State.WAITING, State.CLAIMED)) {
            fail(cause);
        }
    }

    private void fail(Throwable cause) {
        closeBudget();
        failure = cause;
        state.set(State.DONE);
        heartbeat.announceMove();
    }

    boolean isOrdered() {
        return method.effect().isOrdered();
    }

    /** Whether it runs a subscription again, whose client has a result to show meanwhile. */
    boolean isRefresh() {
        return refresh;
    }

    boolean showsComponents() {
        return method.is(Trait.COMPONENTS);
    }

    boolean isReady() {
        return state.get() == State.WAITING;
    }

    boolean isDone() {
        return state.get() == State.DONE;
    }
}
