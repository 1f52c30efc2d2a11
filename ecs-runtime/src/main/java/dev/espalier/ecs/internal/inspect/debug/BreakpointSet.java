package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointHit;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointStatus;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.ecs.internal.inspect.query.StandingQuery;
import dev.espalier.reflect.internal.io.HeapBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A world's breakpoints, and their latest hits. */
final class BreakpointSet {
    private static final int MAX_BREAKPOINTS = 64;
    private static final int MAX_HITS = 1000;

    /** A hit holds the old value and the new one, which may be large. */
    private static final long MAX_HIT_BYTES = Runtime.getRuntime().maxMemory() / 64;

    /** One hit. It is immutable, so any thread may describe it. */
    record Hit(long number, int id, String expr, ChangeCause cause, DetectedChange change, int together) {
        BreakpointHit describe() {
            return new BreakpointHit(id, cause.describe(), change.describe(), expr, number, together);
        }
    }

    private static final class Breakpoint {
        final int id;
        final String expr;
        final BreakpointStopMode stop;
        final @Nullable String subscription;
        final HeapBudget memory = HeapBudget.lasting("the breakpoint");

        /** Null once it has a problem. */
        @Nullable
        TriggerDetector probe;

        long hits;

        @Nullable
        String problem;

        Breakpoint(int id, String expr, BreakpointStopMode stop, @Nullable String subscription) {
            this.id = id;
            this.expr = expr;
            this.stop = stop;
            this.subscription = subscription;
        }

        /** Checks for hits. A breakpoint that fails records the reason and is not checked again. */
        int look() {
            memory.restart();
            try (var unused = memory.enter()) {
                return probe == null ? 0 : probe.look();
            } catch (Throwable e) {
                problem = e instanceof EcsException || e instanceof HeapBudget.Exceeded ? e.getMessage() : e.toString();
                probe = null;
                memory.close();
                return 0;
            }
        }
    }

    private final List<Breakpoint> all = new ArrayList<>();
    private final Deque<Hit> hits = new ArrayDeque<>();
    private int lastId;
    private long lastHit;
    private long hitBytes;

    boolean isEmpty() {
        return all.isEmpty();
    }

    int add(WorldAccess world, String expr, BreakpointStopMode stop, @Nullable String subscription) {
        if (all.size() == MAX_BREAKPOINTS) {
            throw new EcsException(
                    EcsException.Reason.TOO_LARGE,
                    "this world has " + MAX_BREAKPOINTS + " breakpoints already; clear some");
        }
        BreakpointTrigger trigger = BreakpointTrigger.parse(world, expr);
        StandingQuery query = trigger.query();
        Breakpoint added = new Breakpoint(lastId + 1, expr, stop, subscription);
        try (var unused = added.memory.enter()) {
            added.probe = new TriggerDetector(world, trigger, query == null ? null : query.pinned());
        } catch (RuntimeException | Error e) {
            added.memory.close();
            throw e;
        }
        all.add(added);
        return ++lastId;
    }

    void remove(int id) {
        if (!removeIf(each -> each.id == id)) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_MEMBER,
                    "no breakpoint has the id " + id + "; there are "
                            + all.stream().map(each -> each.id).toList());
        }
    }

    boolean release(String subscription) {
        return removeIf(each -> subscription.equals(each.subscription));
    }

    void clear() {
        removeIf(each -> true);
    }

    private boolean removeIf(Predicate<Breakpoint> ended) {
        all.stream().filter(ended).forEach(each -> each.memory.close());
        return all.removeIf(ended);
    }

    /** Records the hits since the last check, and reports the stop mode and holder of each breakpoint that was hit. */
    void look(ChangeCause cause, BiConsumer<BreakpointStopMode, @Nullable String> stops) {
        for (int i = 0; i < all.size(); i++) {
            Breakpoint each = all.get(i);
            int count = each.look();
            if (count > 0) {
                note(each, cause, count);
                stops.accept(each.stop, each.subscription);
            }
        }
    }

    void rebase() {
        all.forEach(Breakpoint::look);
    }

    private void note(Breakpoint hit, ChangeCause cause, int count) {
        hit.hits += count;
        for (DetectedChange change : Objects.requireNonNull(hit.probe).found()) {
            hits.add(new Hit(++lastHit, hit.id, hit.expr, cause, change, count));
            hitBytes += change.bytes();
            while (hits.size() > MAX_HITS || (hitBytes > MAX_HIT_BYTES && hits.size() > 1)) {
                hitBytes -= hits.removeFirst().change().bytes();
            }
        }
    }

    List<Hit> hits() {
        return new ArrayList<>(hits);
    }

    long lastHit() {
        return lastHit;
    }

    List<BreakpointStatus> describe() {
        return all.stream()
                .map(each -> new BreakpointStatus(each.id, each.expr, each.stop.word(), each.hits, each.problem))
                .toList();
    }
}
