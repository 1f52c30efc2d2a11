package dev.espalier.inspector.internal.server;

import dev.espalier.inspector.internal.server.link.CallOutcome;
import dev.espalier.inspector.internal.server.link.LatestValueMailbox;
import dev.espalier.inspector.internal.server.link.SubscriptionPollRate;
import dev.espalier.inspector.internal.server.link.WorldLink;
import dev.espalier.inspector.internal.server.wire.WireConstants;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Streams one subscription. One thread polls the world and another writes, so a stalled reader blocks nothing. */
final class EventStream {
    private final String id;
    private final WorldLink link;
    private final LatestValueMailbox<CallOutcome> latest = new LatestValueMailbox<>();
    private final FutureTask<?> watching;
    private volatile @Nullable String endedBecause;
    private volatile boolean holds;
    private volatile boolean embedsData;

    /** With no method, the stream carries only heartbeats. */
    EventStream(String id, WorldLink link, @Nullable String method, Value params) {
        this.id = id;
        this.link = link;
        watching = new FutureTask<>(() -> {
            if (method != null) {
                try (HeapBudget memory = HeapBudget.lasting("the subscription to " + method)) {
                    link.watch(
                            method, params, SubscriptionPollRate.GAME, answer -> admitted(answer, memory), latest::put);
                }
            }
            return id;
        });
    }

    /** The last answer is kept to compare the next one with, and a client that stalls holds another. */
    private CallOutcome admitted(CallOutcome answer, HeapBudget memory) {
        memory.close();
        try {
            memory.take(answer.bytesToSend(embedsData) + answer.bytesToSend(false) / 2);
            return answer;
        } catch (HeapBudget.Exceeded over) {
            return CallOutcome.error(over);
        }
    }

    String id() {
        return id;
    }

    void markAsHolder() {
        holds = true;
    }

    /** Writes events until the stream is ended, or a write shows that the client has gone. */
    void run(Value requestId, ResponseWriter out, Executor threads) throws IOException {
        embedsData = out.embedsData();
        out.beginStream();
        out.event(JsonRpcMessages.response(
                requestId,
                CallOutcome.of(
                        Value.struct().put(WireConstants.SUBSCRIPTION, id).build())));
        threads.execute(watching);
        try {
            while (true) {
                CallOutcome next = latest.poll(WireConstants.HEARTBEAT_MILLIS);
                String reason = endedBecause;
                if (reason != null) {
                    out.lastEvent(JsonRpcMessages.ended(id, reason));
                    return;
                } else if (next == null) {
                    out.heartbeat();
                } else {
                    out.event(next, answer -> JsonRpcMessages.changed(id, answer));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void end(String reason) {
        endedBecause = reason;
        watching.cancel(true);
        // Only to wake the writer, which looks at the reason first.
        latest.put(CallOutcome.of(Value.ofNull()));
        if (holds) {
            link.release(id);
        }
    }
}
