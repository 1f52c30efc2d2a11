package dev.espalier.ecs.internal.inspect.service;

/** The state of the world's loop that a waiting call can see. It holds no world, so waiting keeps none alive. */
final class LoopHeartbeat {
    /** A large graft is slow but is not a hang, so calls behind it wait this much longer. */
    private static final long BUSY_GRACE_NANOS = 60_000_000_000L;

    private final Runnable onWork;
    private final CallSignal signal = new CallSignal();
    private volatile boolean live;
    private volatile boolean moved;
    private volatile long lastBeat = System.nanoTime();
    private volatile boolean inSync;

    LoopHeartbeat(Runnable onWork) {
        this.onWork = onWork;
    }

    /** Whether a game runs the world, whose thread must wake no other. */
    void setLive(boolean now) {
        live = now;
    }

    CallSignal signal() {
        return signal;
    }

    /** Signals that a call has progressed. In a game, the waiters are notified once the sync point is over. */
    void announceMove() {
        if (!live) {
            signal.signalAndWake();
            return;
        }
        moved = true;
        if (!inSync) {
            signal.signal();
        }
    }

    void enter() {
        inSync = true;
        lastBeat = System.nanoTime();
    }

    void leave() {
        lastBeat = System.nanoTime();
        inSync = false;
        if (moved) {
            moved = false;
            signal.signal();
        }
    }

    boolean isInSync() {
        return inSync;
    }

    /** Tells a world with no loop of its own that a call can step. */
    void announceWork() {
        onWork.run();
    }

    /** Whether the world has not reached its sync point for too long, counted from {@code since} at the earliest. */
    boolean isOverdue(long since, long timeoutNanos) {
        long grace = inSync ? BUSY_GRACE_NANOS : 0;
        long now = System.nanoTime();
        return Math.min(now - since, now - lastBeat) - grace > timeoutNanos;
    }
}
