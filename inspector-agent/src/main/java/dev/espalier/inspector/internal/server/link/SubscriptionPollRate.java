package dev.espalier.inspector.internal.server.link;

/** How long a subscription waits between polls. A write through the protocol always ends the wait early. */
public enum SubscriptionPollRate {
    /** About 30 runs a second while the result changes and is quick to get; fewer when it is unchanged or slow. */
    GAME,
    /** Only writes should change a file's world, so polling takes at most a fiftieth of the time. */
    FILE;

    private static final long FRAME_MILLIS = 20;
    private static final int MAX_IDLE_FRAMES = 6;
    private static final long MAX_MILLIS = 1000;
    private static final long FILE_MILLIS = 200;
    private static final int FILE_SHARE = 50;

    long delayMillis(long tookMillis, int unchangedRuns, boolean stalls) {
        if (this == FILE) {
            return Math.max(FILE_MILLIS, tookMillis * FILE_SHARE);
        }
        long idle = FRAME_MILLIS * (1 + Math.min(unchangedRuns, MAX_IDLE_FRAMES));
        return stalls ? MAX_MILLIS : Math.min(MAX_MILLIS, Math.max(idle, tookMillis));
    }
}
