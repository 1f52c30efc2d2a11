package dev.espalier.ecs.internal.debug;

/** Something that a read starts, and that goes on for as long as someone keeps reading it. On the world's thread. */
interface Gauge {
    /** Some code has run, and may have changed the world. */
    default void look(Cause cause) {}

    /** An edit was refused, and whatever it did since the last look has been taken back. */
    default void editRefused() {}

    /** A system has run for this long, the systems that it dispatched to aside. */
    default void ran(String system, long nanos) {}

    /** The game's thread was held, so this frame's length means nothing. */
    default void heldUp() {}

    /** A frame has ended; the tick count has moved on unless it was paused. */
    default void frameEnded(long tick, boolean ticked) {}

    /** Takes back whatever it added to the world. */
    default void close() {}
}
