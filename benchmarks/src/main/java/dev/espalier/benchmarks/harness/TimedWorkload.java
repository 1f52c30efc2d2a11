package dev.espalier.benchmarks.harness;

/** What JMH times. Making it is the set-up, which is not timed. */
public interface TimedWorkload {
    /** Called before each run, and not timed. */
    default void prepare() {}

    void run();

    /** Called after the last run. Throws unless the work was done. */
    void check();

    static void expect(String what, long expected, long found) {
        if (found != expected) {
            throw new IllegalStateException("expected " + what + " to be " + expected + ", found " + found);
        }
    }
}
