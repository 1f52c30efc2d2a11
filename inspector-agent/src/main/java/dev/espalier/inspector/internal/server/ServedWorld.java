package dev.espalier.inspector.internal.server;

import dev.espalier.ecs.internal.service.ErrorCode;
import dev.espalier.ecs.internal.service.Failure;
import dev.espalier.ecs.internal.service.Methods;
import dev.espalier.inspector.internal.link.Answer;
import dev.espalier.inspector.internal.link.WorldLink;
import dev.espalier.inspector.internal.wire.Farewell;
import dev.espalier.inspector.internal.wire.Wire;
import dev.espalier.reflect.internal.limit.Limit;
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
    Answer call(String method, Value params, byte @Nullable [] upload, Responder out, boolean bare) {
        boolean writes = link.writes(method);
        Answer answer = out.admit(call(method, params, upload), writes, bare);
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

    private Answer call(String method, Value params, byte @Nullable [] upload) {
        try {
            if (method.equals(Wire.UNSUBSCRIBE)) {
                String id = Methods.check(method, params).get(Wire.SUBSCRIPTION).asText();
                end(stream(id), "unsubscribed");
                return Answer.of(Value.struct().build());
            }
            String holder = holderNamedIn(method, params);
            return holder == null ? link.call(method, params, upload) : callFor(stream(holder), method, params);
        } catch (Failure e) {
            return Answer.error(e);
        }
    }

    private static @Nullable String holderNamedIn(String method, Value params) {
        try {
            return Methods.takesHolder(method)
                            && Methods.check(method, params).get(Wire.SUBSCRIPTION) instanceof Value.Text id
                    ? id.value()
                    : null;
        } catch (Failure malformed) {
            // The world refuses it, and may have a more important reason.
            return null;
        }
    }

    /** Sends an answer. If the client of an edit has gone, the game's log records that the edit was applied. */
    void deliver(String method, Answer answer, Visit.Transfer reply) throws IOException {
        try {
            reply.run();
        } catch (IOException e) {
            if (link.writes(method) && !answer.failed()) {
                tell("a client went away before it heard that its " + method + " was applied in full");
            }
            throw e;
        }
    }

    /** Writes a line to the game's log. */
    void tell(String news) {
        System.err.println("Espalier: in the world \"" + name + "\", " + news);
    }

    private Answer callFor(EventStream holder, String method, Value params) {
        holder.markAsHolder();
        Answer answer = link.call(method, params, null);
        // The stream may have died, and been released, before the call began.
        if (!streams.containsKey(holder.id())) {
            link.release(holder.id());
        }
        return answer;
    }

    private EventStream stream(String id) {
        EventStream stream = streams.get(id);
        if (stream == null) {
            throw new Failure(ErrorCode.NO_SUCH_SUBSCRIPTION, "no subscription \"" + id + "\" is open on this world");
        }
        return stream;
    }

    /** Answers with a stream, and returns when that has ended. */
    void subscribe(Value requestId, Value given, Responder out) throws IOException {
        if (out.followsLastEvent()) {
            // No content is what tells an EventSource to stop.
            out.replyNothing();
            return;
        }
        Value.Struct params;
        try {
            params = Methods.check(Wire.SUBSCRIBE, given);
        } catch (Failure e) {
            out.reply(requestId, Answer.error(e));
            return;
        }
        String method = params.get("method") instanceof Value.Text text ? text.value() : null;
        Answer refusal = method == null ? null : link.refusalToWatch(method);
        if (refusal != null) {
            out.reply(requestId, refusal);
            return;
        }
        Value inner = params.get("params");
        EventStream stream = new EventStream(
                "s" + IDS.incrementAndGet(),
                link,
                method,
                inner.isNull() ? Value.struct().build() : inner);
        if (!admit(stream)) {
            out.reply(
                    requestId,
                    Answer.error(
                            ErrorCode.BUSY, Limit.SUBSCRIPTIONS.refusal("one more subscription") + " in the game"));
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
        return streams.size() < Limit.SUBSCRIPTIONS.value() && streams.put(stream.id(), stream) == null;
    }

    private void end(EventStream stream, String reason) {
        if (streams.remove(stream.id(), stream)) {
            stream.end(reason);
        }
    }

    void close(Farewell why) {
        String reason = why.reason();
        closedBecause = reason;
        streams.values().forEach(stream -> end(stream, reason));
        link.stop(why == Farewell.REPLACED);
    }
}
