package dev.espalier.inspector.internal.server;

import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.protocol.StreamMessages.WorldSubscribe;
import dev.espalier.ecs.internal.inspect.protocol.StreamMessages.WorldUnsubscribe;
import dev.espalier.ecs.internal.inspect.service.RpcMethodTable;
import dev.espalier.inspector.internal.server.link.CallOutcome;
import dev.espalier.inspector.internal.server.link.WorldLink;
import dev.espalier.inspector.internal.server.wire.DisconnectReason;
import dev.espalier.inspector.internal.server.wire.WireConstants;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Handles the calls and the open streams at one world's url. */
final class ServedWorld {
    private static final AtomicLong IDS = new AtomicLong();
    private static final Lock LARGE_READS = new ReentrantLock(true);
    private static final int MAX_TRIES = 10;
    private static final long RETRY_MILLIS = 50;

    private final String name;
    private final WorldLink link;
    private final ExecutorService threads;
    private final Map<String, EventStream> streams = new ConcurrentHashMap<>();
    private volatile @Nullable String closedBecause;

    ServedWorld(String name, WorldLink link, ExecutorService threads) {
        this.name = name;
        this.link = link;
        this.threads = threads;
    }

    String name() {
        return name;
    }

    WorldLink link() {
        return link;
    }

    /** Makes a call, and sets memory aside for its answer. Reads that do not fit together run one after the other. */
    CallOutcome call(String method, Value params, byte @Nullable [] upload, ResponseWriter out, boolean bare) {
        boolean writes = link.writes(method);
        CallOutcome answer = out.admit(call(method, params, upload), writes, bare);
        if (writes || !answer.isBusy()) {
            return answer;
        }
        LARGE_READS.lock();
        try {
            for (int tries = 0; tries < MAX_TRIES && answer.isBusy(); tries++) {
                Thread.sleep(tries == 0 ? 0 : RETRY_MILLIS);
                answer = out.admit(call(method, params, upload), false, bare);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            LARGE_READS.unlock();
        }
        return answer;
    }

    private CallOutcome call(String method, Value params, byte @Nullable [] upload) {
        try {
            if (method.equals(WireConstants.UNSUBSCRIBE)) {
                String id = RpcMethod.decode(WorldUnsubscribe.class, params).subscription();
                end(stream(id), "unsubscribed");
                return CallOutcome.of(Value.struct().build());
            }
            String holder = holderNamedIn(method, params);
            return holder == null ? link.call(method, params, upload) : callFor(stream(holder), method, params);
        } catch (ServiceCallException e) {
            return CallOutcome.error(e);
        }
    }

    private static @Nullable String holderNamedIn(String method, Value params) {
        try {
            return RpcMethodTable.holderIn(method, params);
        } catch (ServiceCallException malformed) {
            // The world refuses it, and may have a more important reason.
            return null;
        }
    }

    /** Sends an answer. If the client of an edit has gone, the game's log records that the edit was applied. */
    void deliver(String method, CallOutcome answer, RequestContext.Transfer reply) throws IOException {
        try {
            reply.run();
        } catch (IOException e) {
            if (link.writes(method) && !answer.failed()) {
                log("a client went away before it heard that its " + method + " was applied in full");
            }
            throw e;
        }
    }

    /** Writes a line to the game's log. */
    void log(String message) {
        System.err.println("Espalier: in the world \"" + name + "\", " + message);
    }

    private CallOutcome callFor(EventStream holder, String method, Value params) {
        holder.markAsHolder();
        CallOutcome answer = link.call(method, params, null);
        // The stream may have died, and been released, before the call began.
        if (!streams.containsKey(holder.id())) {
            link.release(holder.id());
        }
        return answer;
    }

    private EventStream stream(String id) {
        EventStream stream = streams.get(id);
        if (stream == null) {
            throw new ServiceCallException(
                    RpcErrorCode.NO_SUCH_SUBSCRIPTION, "no subscription \"" + id + "\" is open on this world");
        }
        return stream;
    }

    /** Answers with a stream, and returns when that has ended. */
    void subscribe(Value requestId, Value given, ResponseWriter out) throws IOException {
        if (out.followsLastEvent()) {
            // No content is what tells an EventSource to stop.
            out.replyNothing();
            return;
        }
        WorldSubscribe call;
        try {
            call = RpcMethod.decode(WorldSubscribe.class, given);
        } catch (ServiceCallException e) {
            out.reply(requestId, CallOutcome.error(e));
            return;
        }
        String method = call.method();
        CallOutcome refusal = method == null ? null : link.refusalToWatch(method);
        if (refusal != null) {
            out.reply(requestId, refusal);
            return;
        }
        Value inner = call.params() == null ? Value.struct().build() : call.params();
        EventStream stream = new EventStream("s" + IDS.incrementAndGet(), link, method, inner);
        if (!admit(stream)) {
            out.reply(
                    requestId,
                    CallOutcome.error(
                            RpcErrorCode.BUSY,
                            ResourceLimit.SUBSCRIPTIONS.refusal("one more subscription") + " in the game"));
            return;
        }
        try {
            String late = closedBecause;
            if (late != null) {
                stream.end(late);
            }
            stream.run(requestId, out, threads);
        } finally {
            end(stream, "the client has gone");
        }
    }

    private synchronized boolean admit(EventStream stream) {
        return streams.size() < ResourceLimit.SUBSCRIPTIONS.value() && streams.put(stream.id(), stream) == null;
    }

    private void end(EventStream stream, String reason) {
        if (streams.remove(stream.id(), stream)) {
            stream.end(reason);
        }
    }

    void close(DisconnectReason why) {
        String reason = why.reason();
        closedBecause = reason;
        streams.values().forEach(stream -> end(stream, reason));
        link.stop(why == DisconnectReason.REPLACED);
    }
}
