package dev.espalier.inspector.internal.wire;

import dev.espalier.ecs.internal.service.ErrorCode;
import dev.espalier.ecs.internal.service.Failure;

/** The transport's names and limits. */
public final class Wire {
    public static final String SUBSCRIBE = "world.subscribe";
    public static final String UNSUBSCRIBE = "world.unsubscribe";
    public static final String CHANGED = "world.changed";
    public static final String ENDED = "world.ended";
    public static final String SUBSCRIPTION = "subscription";

    public static final int MAX_JSON_BYTES = 64 << 20;
    public static final int MAX_UPLOAD_BYTES = 512 << 20;
    public static final long HEARTBEAT_MILLIS = 500;

    private Wire() {}

    /** Refuses a request body that is over its limit. */
    public static void checkSize(long bytes, int limit) {
        if (bytes > limit) {
            throw new Failure(ErrorCode.TOO_LARGE, "the request is over the limit of " + (limit >> 20) + " MB");
        }
    }
}
