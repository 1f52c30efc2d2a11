package dev.espalier.inspector.internal.server.wire;

import java.util.Arrays;

/** Why a game that still runs stops serving a world. The reason is what its streams end with. */
public enum DisconnectReason {
    INSPECTOR_CLOSED("the game closed its inspector"),
    WORLD_CLOSED("the game closed this world"),
    COLLECTED("the game no longer has this world"),
    REPLACED("the game has gone on to another world"),
    DETACHED("the agent was detached");

    private final String reason;

    DisconnectReason(String reason) {
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }

    public static boolean ofRunningGame(String reason) {
        return Arrays.stream(values()).anyMatch(candidate -> candidate.reason.equals(reason));
    }
}
