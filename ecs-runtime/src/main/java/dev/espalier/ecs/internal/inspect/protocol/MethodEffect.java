package dev.espalier.ecs.internal.inspect.protocol;

/** What a method does to the world, which decides where and when it runs. */
public enum MethodEffect {
    /** Reads only what any thread may read, so it answers even when the world does not tick. */
    DESCRIBE,
    /** Reads under the frame's budget, over as many frames as it takes. */
    READ,
    /** Reads all at once, so that the result is consistent. */
    SNAPSHOT,
    /** Changes the world, all at once. */
    WRITE,
    /** Changes how the game's loop runs. */
    CONTROL,
    /** Served by the transport; listed only so that it is described. */
    STREAM;

    public boolean writes() {
        return this == WRITE || this == CONTROL;
    }

    /** Whether the game waits for all of it, so that its result says for how long. */
    public boolean stalls() {
        return this == WRITE || this == SNAPSHOT;
    }

    /** Whether it keeps its place in the order of writes, and ignores the budget. */
    public boolean isOrdered() {
        return writes() || this == SNAPSHOT;
    }
}
