package dev.espalier.inspector.internal.agent;

import dev.espalier.inspector.internal.agent.hooks.FrameCrashRouter;
import dev.espalier.inspector.internal.agent.hooks.GameRoute;
import dev.espalier.inspector.internal.agent.stores.StoreRewriter;
import dev.espalier.inspector.internal.discovery.AttachRequest;
import dev.espalier.inspector.internal.server.Server;
import dev.espalier.inspector.internal.server.link.DaemonThreads;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;

/** The agent's session in one JVM, from attach to detach, and the thread that does its work. */
final class AgentSession {
    private static final long REVIEW_MILLIS = 25;
    private static final long TIMEOUT_SECONDS = 60;

    /** Work for the agent's thread, since neither a class being loaded nor a frame should wait for it. */
    private final BlockingQueue<Runnable> work = new LinkedBlockingQueue<>();

    private final Thread thread = DaemonThreads.thread("agent", this::run);
    private final WorldReplacementPolicy worlds;
    private final EngineDetector engines;
    private final StoreRewriter stores;
    private boolean over;

    private AgentSession(Instrumentation instrumentation, AgentOptions how) {
        worlds = new WorldReplacementPolicy(how.serving());
        stores = new StoreRewriter(instrumentation, work::add);
        InstrumentedJvm jvm = new InstrumentedJvm(instrumentation, stores);
        engines = new EngineDetector(
                instrumentation,
                work::add,
                port -> work.add(() -> {
                    jvm.offerTo(port);
                    GameRoute.offerTo(port);
                    FrameCrashRouter.offerTo(port);
                    startFlight(port, how);
                    worlds.arrived(port);
                }));
    }

    private static void startFlight(UnaryOperator<Map<String, Object>> port, AgentOptions how) {
        if (how.flight().isZero()) {
            return;
        }
        try {
            var unused = port.apply(Map.of(
                    "op",
                    "flight",
                    "folder",
                    how.flightFolder().toString(),
                    "nanos",
                    how.flight().toNanos()));
        } catch (UnsupportedOperationException e) {
            System.err.println("Espalier: the game's runtime is too old for the flight recorder");
        }
    }

    static AgentSession begin(Instrumentation instrumentation, AgentOptions how) {
        AgentSession stay = new AgentSession(instrumentation, how);
        stay.engines.watch();
        stay.thread.start();
        return stay;
    }

    /** Waits until the engines that were loaded already have been hooked. */
    AttachRequest.Outcome outcome() {
        // Not orTimeout, whose timer thread would stay in the game permanently.
        try {
            return CompletableFuture.supplyAsync(engines::outcome, work::add).get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new CompletionException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CompletionException(e);
        }
    }

    /** Removes the hooks, and ends the threads. The game need not be ticking. */
    void end() throws InterruptedException {
        work.add(() -> over = true);
        thread.join(TimeUnit.SECONDS.toMillis(TIMEOUT_SECONDS));
        try {
            worlds.close();
            stores.close();
            engines.leave();
        } finally {
            GameRoute.forgetEndpoints();
            FrameCrashRouter.forgetWorlds();
            work.clear();
            Server.stopIfIdle();
        }
    }

    private void run() {
        while (!over) {
            try {
                Runnable next = worlds.isSettled() ? work.take() : work.poll(REVIEW_MILLIS, TimeUnit.MILLISECONDS);
                if (next != null) {
                    next.run();
                }
                // Otherwise the variable would keep a world alive for as long as the thread waits.
                next = null;
                worlds.review();
            } catch (InterruptedException e) {
                return;
            } catch (RuntimeException | Error e) {
                System.err.println(
                        "Espalier: the agent cannot serve a world, and the game runs without it: " + explain(e));
            }
        }
    }

    static String explain(Throwable fault) {
        Throwable cause = fault.getCause();
        if (fault instanceof IllegalArgumentException || fault instanceof IllegalStateException) {
            return String.valueOf(fault.getMessage());
        }
        return cause != null ? explain(cause) : fault.toString();
    }
}
