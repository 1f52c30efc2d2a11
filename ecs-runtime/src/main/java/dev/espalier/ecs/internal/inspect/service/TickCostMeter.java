package dev.espalier.ecs.internal.inspect.service;

/** Measures the tick rate and the inspector's cost between two samples. On the world's thread. */
final class TickCostMeter {
    private static final long WINDOW_NANOS = 500_000_000;

    private long since = System.nanoTime();
    private long sinceTick;
    private long frames;
    private long spentNanos;
    private long costMicros;
    private double tickRate;

    TickCostMeter(long tick) {
        sinceTick = tick;
    }

    void countFrame() {
        frames++;
    }

    void spend(long nanos) {
        spentNanos += nanos;
    }

    /** Brings the figures up to date, unless too little time has passed for them to mean anything. */
    void sample(long tick) {
        long now = System.nanoTime();
        if (now - since >= WINDOW_NANOS) {
            tickRate = Math.round(Math.max(0, tick - sinceTick) * 1e10 / (now - since)) / 10.0;
            costMicros = spentNanos / Math.max(1, frames) / 1000;
            since = now;
            sinceTick = tick;
            frames = 0;
            spentNanos = 0;
        }
    }

    long costMicros() {
        return costMicros;
    }

    double tickRate() {
        return tickRate;
    }
}
