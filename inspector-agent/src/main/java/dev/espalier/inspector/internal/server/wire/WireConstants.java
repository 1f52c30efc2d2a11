package dev.espalier.inspector.internal.server.wire;

/** The method names and constants that the server and the client share. */
public final class WireConstants {
    public static final String SUBSCRIBE = "world.subscribe";
    public static final String UNSUBSCRIBE = "world.unsubscribe";
    public static final String CHANGED = "world.changed";
    public static final String ENDED = "world.ended";
    public static final String SUBSCRIPTION = "subscription";

    public static final long HEARTBEAT_MILLIS = 500;

    private WireConstants() {}
}
