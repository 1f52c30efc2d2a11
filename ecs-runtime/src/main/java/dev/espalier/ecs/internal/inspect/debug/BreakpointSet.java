package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.inspect.objects.ObjectFieldAddress;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointHit;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointStatus;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.ecs.internal.inspect.query.StandingQuery;
import dev.espalier.reflect.internal.io.HeapBudget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A world's breakpoints, and their latest hits. */
final class BreakpointSet {
    private static final int MAX_BREAKPOINTS = 64;
    private static final int MAX_HITS = 1000;
    private static final int MAX_HITS_A_CHECK = 20;
    private static final int BYTES_A_FRAME = 32;

    /** A hit holds the old value and the new one, which may be large. */
    private static final long MAX_HIT_BYTES = Runtime.getRuntime().maxMemory() / 64;

    /** One hit. It is immutable, so any thread may describe it. */
    record Hit(long number, int id, long bytes, Supplier<BreakpointHit> description) {
        BreakpointHit describe() {
            return description.get();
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
        ChangeDetector probe;

        /** False while the agent rewrites the stores, so that the first hit has its line too. */
        boolean armed;

        boolean onThrow;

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
        ChangeDetector.@Nullable Findings look(boolean edit) {
            memory.restart();
            try (var unused = memory.enter()) {
                return probe == null ? null : probe.look(edit);
            } catch (Throwable e) {
                problem = e instanceof EcsException || e instanceof HeapBudget.Exceeded ? e.getMessage() : e.toString();
                close();
                return null;
            }
        }

        boolean arm() {
            if (!armed && (probe == null || probe.isReady())) {
                var unused = look(true);
                armed = true;
            }
            return armed;
        }

        void close() {
            if (probe != null) {
                probe.close();
            }
            probe = null;
            memory.close();
        }
    }

    private final List<Breakpoint> all = new ArrayList<>();
    private final Deque<Hit> hits = new ArrayDeque<>();
    private int lastId;
    private long lastHit;
    private long hitBytes;
    private boolean catching;

    /** Whether any needs a check after each system. */
    boolean watchesData() {
        for (int i = 0; i < all.size(); i++) {
            if (!all.get(i).onThrow) {
                return true;
            }
        }
        return false;
    }

    /** Whether any is {@code threw()}. */
    boolean isCatching() {
        return catching;
    }

    /** {@code field} is what the text names, if that is a field of an object and not of a component. */
    int add(
            ChangeDetector.Context context,
            String expr,
            @Nullable ObjectFieldAddress field,
            BreakpointStopMode stop,
            @Nullable String subscription) {
        if (all.size() == MAX_BREAKPOINTS) {
            throw new EcsException(
                    EcsException.Reason.TOO_LARGE,
                    "this world has " + MAX_BREAKPOINTS + " breakpoints already; clear some");
        }
        Breakpoint added = new Breakpoint(lastId + 1, expr, stop, subscription);
        added.onThrow = BreakpointTrigger.isThrew(expr);
        try (var unused = added.memory.enter()) {
            if (!added.onThrow) {
                added.probe = field != null
                        ? new ObjectChangeDetector(context, MAX_HITS_A_CHECK, field)
                        : detector(context, expr);
            }
            added.armed = added.probe == null || added.probe.isReady();
        } catch (RuntimeException | Error e) {
            added.memory.close();
            throw e;
        }
        all.add(added);
        catching |= added.onThrow;
        return ++lastId;
    }

    private static ChangeDetector detector(ChangeDetector.Context context, String expr) {
        BreakpointTrigger trigger = BreakpointTrigger.parse(context.world(), expr);
        StandingQuery query = trigger.query();
        return new TriggerDetector(context, MAX_HITS_A_CHECK, trigger, query == null ? null : query.pinned());
    }

    /** Whether a breakpoint can be hit by now, or has been removed. */
    boolean arm(int id) {
        return all.stream().filter(each -> each.id == id).allMatch(Breakpoint::arm);
    }

    void remove(int id) {
        if (!removeIf(each -> each.id == id)) {
            throw new EcsException(
                    EcsException.Reason.NO_SUCH_MEMBER,
                    "no breakpoint has the id " + id + "; there are "
                            + all.stream().map(each -> each.id).toList());
        }
    }

    /** Says whether one on data has ended. Every editor has a {@code threw()}, which is not worth a line in the log. */
    boolean release(String subscription) {
        boolean any = removeIf(each -> !each.onThrow && subscription.equals(each.subscription));
        removeIf(each -> subscription.equals(each.subscription));
        return any;
    }

    void clear() {
        removeIf(each -> true);
    }

    private boolean removeIf(Predicate<Breakpoint> ended) {
        all.stream().filter(ended).forEach(Breakpoint::close);
        boolean removed = all.removeIf(ended);
        catching = all.stream().anyMatch(each -> each.onThrow);
        return removed;
    }

    /** Records the hits since the last check, and reports the stop mode and holder of each breakpoint that was hit. */
    void look(ChangeCause cause, BiConsumer<BreakpointStopMode, @Nullable String> stops) {
        for (int i = 0; i < all.size(); i++) {
            Breakpoint each = all.get(i);
            ChangeDetector.Findings found = each.arm() ? each.look(cause.edit()) : null;
            if (found != null && found.count() > 0) {
                note(each, cause, found);
                stops.accept(each.stop, each.subscription);
            }
        }
    }

    void rebase() {
        all.forEach(each -> each.look(true));
    }

    private void note(Breakpoint hit, ChangeCause cause, ChangeDetector.Findings found) {
        hit.hits += found.count();
        for (DetectedChange change : found.first()) {
            long number = ++lastHit;
            int id = hit.id;
            String expr = hit.expr;
            int together = found.count();
            keep(new Hit(
                    number,
                    id,
                    change.bytes(),
                    () -> new BreakpointHit(
                            id, cause.describe(change), change.describe(), expr, number, together, null)));
        }
    }

    /** Records a hit of each {@code threw()}, and returns the subscription of each that stops the game. */
    List<@Nullable String> noteCrash(CrashReport crash) {
        List<@Nullable String> holders = new ArrayList<>();
        for (Breakpoint each : all) {
            if (each.onThrow) {
                each.hits++;
                BreakpointHit hit = new BreakpointHit(
                        each.id, crash.author(), crash.change(), each.expr, ++lastHit, 1, crash.exception());
                keep(new Hit(
                        lastHit,
                        each.id,
                        (long) BYTES_A_FRAME * crash.change().stack().size(),
                        () -> hit));
                if (each.stop != BreakpointStopMode.NEVER) {
                    holders.add(each.subscription);
                }
            }
        }
        return holders;
    }

    private void keep(Hit hit) {
        hits.add(hit);
        hitBytes += hit.bytes();
        while (hits.size() > MAX_HITS || (hitBytes > MAX_HIT_BYTES && hits.size() > 1)) {
            hitBytes -= hits.removeFirst().bytes();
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
