package dev.espalier.reflect.internal.io;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Limits the memory that one inspector task takes from a game's heap. A full heap fails whichever thread
 * allocates next, so all budgets together get only {@link ResourceLimit#HEAP_SHARE} of what is free, and more is refused.
 *
 * <p>Code that allocates in proportion to its input calls {@link #charge} first, with an estimate. That does nothing
 * unless the thread has {@link #enter entered} a budget. One thread uses a budget at a time; any thread may close it.
 */
public final class HeapBudget implements AutoCloseable {
    /** A budget grows by this much at least, and has this much without asking, so that small calls always work. */
    private static final long STEP = 64 << 10;

    private static final ThreadLocal<@Nullable Scope> CURRENT = new ThreadLocal<>();
    private static final AtomicInteger OPEN_SCOPES = new AtomicInteger();

    /** The budgets that hold memory. Weak, since a world may be dropped with its breakpoints still set. */
    private static final Set<Reference<HeapBudget>> HOLDING = ConcurrentHashMap.newKeySet();

    /** Thrown when a budget is exceeded. It is an error so that handlers of failed reads do not catch it. */
    public static final class Exceeded extends OutOfMemoryError {
        private static final long serialVersionUID = 1L;

        private final boolean temporary;

        private Exceeded(String message, boolean temporary) {
            super(message);
            this.temporary = temporary;
        }

        /** Whether the work would fit if it were alone. */
        public boolean isTemporary() {
            return temporary;
        }
    }

    /** The time during which a thread's charges go to one budget. */
    public static final class Scope implements AutoCloseable {
        private final @Nullable HeapBudget budget;
        private final @Nullable Scope outer = CURRENT.get();
        private final boolean writes;
        private long leastFree;
        private long share;
        private long allocatedBefore;
        private @Nullable ObjectSizeEstimator constructed;

        // After a refusal the work is being rolled back, and after a commit it cannot be. Neither may be interrupted.
        private boolean refuses = true;

        private Scope(@Nullable HeapBudget budget, boolean writes) {
            this.budget = budget;
            this.writes = writes;
            measureHeap();
        }

        private void measureHeap() {
            long free = budget != null && writes ? HeapSpace.free() : 0;
            share = free / 100 * ResourceLimit.HEAP_SHARE.value();
            leastFree = free - share;
            allocatedBefore = free > 0 ? HeapSpace.allocatedByThread() : -1;
        }

        /** The free heap also drops when a collection finds older objects alive, which this change did not cause. */
        private boolean hasUsedUpShare() {
            return !HeapSpace.hasFree(leastFree)
                    && (allocatedBefore < 0 || HeapSpace.allocatedByThread() - allocatedBefore > share);
        }

        private Scope open() {
            CURRENT.set(this);
            OPEN_SCOPES.incrementAndGet();
            return this;
        }

        @Override
        public void close() {
            if (budget != null && budget.lasting && budget.held > budget.used + STEP) {
                // Memory that was needed only temporarily must not stay reserved.
                budget.held = budget.used;
            }
            OPEN_SCOPES.decrementAndGet();
            CURRENT.set(outer);
        }
    }

    private final String subject;
    private final boolean lasting;
    private final Reference<HeapBudget> self = new WeakReference<>(this);
    private volatile long held;
    private long used;

    private HeapBudget(String subject, boolean lasting) {
        this.subject = subject;
        this.lasting = lasting;
    }

    /** For work that ends soon. A refusal starts with the subject, such as "the request". */
    public static HeapBudget forRequest(String subject) {
        return new HeapBudget(subject, false);
    }

    /** For long-lived state, such as a breakpoint. These get half of the share in total, to leave room for requests. */
    public static HeapBudget lasting(String subject) {
        return new HeapBudget(subject, true);
    }

    /** Sends this thread's charges here, until the scope is closed. */
    public Scope enter() {
        return new Scope(this, false).open();
    }

    /** As {@link #enter}, for a change to a world, which {@link #checkGrowth} and {@link #commit} apply to. */
    public Scope enterToWrite() {
        return new Scope(this, true).open();
    }

    /** Ignores this thread's charges while the game's own code runs. */
    public static Scope suspend() {
        return new Scope(null, false).open();
    }

    private static @Nullable Scope current() {
        Scope scope = OPEN_SCOPES.get() == 0 ? null : CURRENT.get();
        return scope != null && scope.refuses ? scope : null;
    }

    /** Whether charges count on this thread, and so whether an estimate is worth making. */
    public static boolean isActive() {
        Scope scope = current();
        return scope != null && scope.budget != null;
    }

    /** Adds to this thread's budget, if it has one. Throws {@link Exceeded} at most once in a scope. */
    public static void charge(long bytes) {
        Scope scope = current();
        if (scope != null && scope.budget != null) {
            scope.refuses = false;
            scope.budget.take(bytes);
            scope.refuses = true;
        }
    }

    /** Charges for the large parts of an object that one of the game's constructors has just made. */
    public static void chargeConstructed(Object object) {
        Scope scope = current();
        if (scope != null && scope.budget != null) {
            if (scope.constructed == null) {
                scope.constructed = new ObjectSizeEstimator();
            }
            charge(scope.constructed.add(object));
        }
    }

    /** Refuses if this much more would not fit. */
    public static void require(long bytes) {
        long mark = mark();
        charge(bytes);
        rewind(mark);
    }

    /**
     * Refuses a change unless its undo, of this size, fits twice. The share is smaller when the undo arrives, by what
     * the change has allocated and by garbage that the collector has not found yet.
     */
    public static void requireForUndo(long bytes) {
        require(2 * bytes);
    }

    /** What this thread's budget has been charged. */
    public static long mark() {
        Scope scope = current();
        return scope == null || scope.budget == null ? 0 : scope.budget.used;
    }

    /** Takes back the charges since a {@link #mark}, for objects that are garbage by now. */
    public static void rewind(long mark) {
        Scope scope = current();
        if (scope != null && scope.budget != null) {
            scope.budget.used = mark;
        }
    }

    /** Counts growth from here, so that the garbage of a search before a change is not blamed on the change. */
    public static void beginChange() {
        Scope scope = current();
        if (scope != null) {
            scope.measureHeap();
        }
    }

    /** Refuses a change whose measured use exceeds the share. Estimates miss what the game's constructors allocate. */
    public static void checkGrowth() {
        Scope scope = current();
        if (scope != null && scope.budget != null && scope.writes && scope.hasUsedUpShare()) {
            scope.refuses = false;
            throw scope.budget.tooLarge(HeapSpace.free());
        }
    }

    /** Marks the change as past the point of rollback, so that no further charge is refused. */
    public static void commit() {
        Scope scope = current();
        if (scope != null && scope.writes) {
            scope.refuses = false;
        }
    }

    /** Adds to this budget, or throws {@link Exceeded}. */
    public void take(long bytes) {
        if (used + bytes > held + STEP) {
            grow(used + bytes);
        }
        used += bytes;
    }

    /** Resets the count to zero, and keeps the memory that has been reserved. */
    public void restart() {
        used = 0;
    }

    private synchronized void grow(long wanted) {
        // What the budgets hold has left the free heap, and must not count against them twice.
        long free = Math.min(Runtime.getRuntime().maxMemory(), HeapSpace.free() + heldByAll(false));
        long share = free / 100 * ResourceLimit.HEAP_SHARE.value();
        if (wanted > (lasting ? share / 2 : share)) {
            throw tooLarge(free);
        }
        long before = held;
        held = wanted;
        HOLDING.add(self);
        if (heldByAll(false) > share || (lasting && heldByAll(true) > share / 2)) {
            held = before;
            throw new Exceeded(
                    subject + " does not fit beside the inspector's other work in the game's free memory; try again,"
                            + " or end some requests, subscriptions, breakpoints or the recording",
                    true);
        }
    }

    private static long heldByAll(boolean onlyLasting) {
        HOLDING.removeIf(each -> each.refersTo(null));
        long bytes = 0;
        for (Reference<HeapBudget> each : HOLDING) {
            HeapBudget budget = each.get();
            if (budget != null && (budget.lasting || !onlyLasting)) {
                bytes += budget.held;
            }
        }
        return bytes;
    }

    private Exceeded tooLarge(long free) {
        return new Exceeded(
                String.format(
                        Locale.ROOT,
                        "%s does not fit in the game's free memory (%,d MB): %s; or ask for less at a time, or give"
                                + " the game more with -Xmx",
                        subject,
                        free >> 20,
                        ResourceLimit.HEAP_SHARE.refusal("it")),
                false);
    }

    /** Gives back all that it holds. It may be used again. */
    @Override
    public synchronized void close() {
        HOLDING.remove(self);
        held = 0;
        used = 0;
    }
}
