package dev.espalier.inspector.internal.server.link;

import dev.espalier.ecs.internal.bridge.Port;
import dev.espalier.ecs.internal.inspect.protocol.MethodEffect;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.reflect.value.Value;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Calls one world through its port, which is held weakly and may belong to another copy of the runtime. */
public final class WorldLink {
    private final WeakReference<UnaryOperator<Map<String, Object>>> port;
    private final String name;
    private final String engine;
    private final boolean wasServed;
    private final Map<String, MethodEffect> effects = new HashMap<>();
    private final Set<Semaphore> watchers = ConcurrentHashMap.newKeySet();

    public WorldLink(UnaryOperator<Map<String, Object>> port) {
        this.port = new WeakReference<>(port);
        Map<String, Object> about = port.apply(Map.of("op", "describe"));
        name = Port.field(about, "name", String.class);
        engine = Port.field(about, "engine", String.class);
        wasServed = Port.field(about, "served", Boolean.class);
        Map<?, ?> described = Port.field(about, "effects", Map.class);
        described.forEach((method, effect) -> effects.put((String) method, MethodEffect.valueOf((String) effect)));
    }

    /** The world's own name. */
    public String name() {
        return name;
    }

    public String engine() {
        return engine;
    }

    /** Whether some server had the world already when this link was made. */
    public boolean wasServed() {
        return wasServed;
    }

    /** How often the world has reached its sync point; -1 once it is gone. */
    public long frames() {
        return send(Map.of("op", "pulse")).get("frames") instanceof Long frames ? frames : -1;
    }

    /** Sets what runs, on the game's thread, when the game closes the world. */
    public void whenClosed(Runnable run) {
        send(Map.of("op", "whenClosed", "run", run));
    }

    public boolean leadsTo(UnaryOperator<Map<String, Object>> other) {
        return port.refersTo(other);
    }

    public void start(ServingOptions how) {
        send(how.toMessage());
    }

    /** With {@code retire}, the world is reported to the agent again if it keeps ticking. */
    public void stop(boolean retire) {
        send(Map.of("op", retire ? "retire" : "stop"));
    }

    /** Ends the pause, the breakpoints and the recording that name this subscription. */
    public void release(String subscription) {
        send(Map.of("op", "release", "subscription", subscription));
    }

    public boolean writes(String method) {
        return effects.getOrDefault(method, MethodEffect.READ).writes();
    }

    /** Makes one call and waits for it. An interrupt abandons it. */
    public CallOutcome call(String method, Value params, byte @Nullable [] upload) {
        CallOutcome answer = exchange(method, params, upload, false, false);
        if (writes(method) && !answer.failed()) {
            wakeWatchers();
        }
        return answer;
    }

    /** Makes every {@link #watch} poll at once. */
    public void wakeWatchers() {
        watchers.forEach(Semaphore::release);
    }

    /** Why a method cannot be subscribed to, or null if it can. */
    public @Nullable CallOutcome refusalToWatch(String method) {
        MethodEffect effect = effects.get(method);
        if (effect == null) {
            return CallOutcome.error(RpcErrorCode.METHOD_NOT_FOUND, "no method is named \"" + method + "\"");
        }
        return effect.writes() || effect == MethodEffect.STREAM
                ? CallOutcome.error(
                        RpcErrorCode.INVALID_PARAMS, method + " does not read, so it cannot be subscribed to")
                : null;
    }

    /** Runs a reading method over and over, and passes on each answer that differs. Only an interrupt ends it. */
    public void watch(String method, Value params, SubscriptionPollRate pace, Consumer<CallOutcome> changes)
            throws InterruptedException {
        watch(method, params, pace, answer -> answer, changes);
    }

    /** As the other {@code watch}, with a check that may put a refusal in the place of an answer. */
    public void watch(
            String method,
            Value params,
            SubscriptionPollRate pace,
            UnaryOperator<CallOutcome> check,
            Consumer<CallOutcome> changes)
            throws InterruptedException {
        Semaphore written = new Semaphore(0);
        watchers.add(written);
        try {
            CallOutcome last = null;
            int unchanged = 0;
            while (true) {
                written.drainPermits();
                long start = System.nanoTime();
                CallOutcome answer = check.apply(exchange(method, params, null, true, last != null));
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                long tookMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
                if (answer.sameAs(last)) {
                    unchanged++;
                } else {
                    unchanged = 0;
                    last = answer;
                    changes.accept(answer);
                }
                long rest = pace.delayMillis(tookMillis, unchanged, effects.get(method) == MethodEffect.SNAPSHOT);
                boolean unused = written.tryAcquire(rest, TimeUnit.MILLISECONDS);
            }
        } finally {
            watchers.remove(written);
        }
    }

    private CallOutcome exchange(
            String method, Value params, byte @Nullable [] upload, boolean watched, boolean refresh) {
        Map<String, Object> message = new HashMap<>(Map.of(
                "op", "submit", "method", method, "params", params.toString(), "watched", watched, "refresh", refresh));
        if (upload != null) {
            message.put("upload", upload);
        }
        if (!(send(message).get("reply") instanceof Supplier<?> pending)) {
            return CallOutcome.error(RpcErrorCode.DISCONNECTED, "the world is gone");
        }
        Map<?, ?> reply = (Map<?, ?>) pending.get();
        return reply.get("error") instanceof String error
                ? new CallOutcome(true, error, null)
                : new CallOutcome(false, Port.field(reply, "result", String.class), (byte[]) reply.get("data"));
    }

    private Map<String, Object> send(Map<String, Object> message) {
        UnaryOperator<Map<String, Object>> target = port.get();
        return target == null ? Map.of() : target.apply(message);
    }
}
