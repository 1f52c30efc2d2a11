package dev.espalier.inspector.internal.server.link;

import dev.espalier.ecs.internal.bridge.Port;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import java.time.Duration;
import java.util.Map;

/**
 * The options with which a world is served.
 *
 * @param name empty for the world's own
 */
public record ServingOptions(String name, boolean readOnly, Duration budget, Duration timeout) {
    private static final Duration MAX_DURATION = Duration.ofDays(365);

    public static final ServingOptions DEFAULTS =
            new ServingOptions("", false, Duration.ofMillis(1), Duration.ofSeconds(5));

    public ServingOptions {
        requireInRange("budget", budget);
        requireInRange("timeout", timeout);
    }

    private static void requireInRange(String what, Duration time) {
        if (time.isNegative() || time.isZero() || time.compareTo(MAX_DURATION) > 0) {
            throw new IllegalArgumentException("the " + what + " must be above zero and at most a year, not " + time);
        }
    }

    public ServingOptions withName(String newName) {
        return new ServingOptions(newName, readOnly, budget, timeout);
    }

    public ServingOptions withReadOnly(boolean newReadOnly) {
        return new ServingOptions(name, newReadOnly, budget, timeout);
    }

    public ServingOptions withBudget(Duration newBudget) {
        return new ServingOptions(name, readOnly, newBudget, timeout);
    }

    public ServingOptions withTimeout(Duration newTimeout) {
        return new ServingOptions(name, readOnly, budget, newTimeout);
    }

    /** The bridge's {@code start} message. */
    public Map<String, Object> toMessage() {
        return Map.of(
                "op",
                "start",
                "name",
                name,
                "readOnly",
                readOnly,
                "budgetNanos",
                budget.toNanos(),
                "timeoutNanos",
                timeout.toNanos(),
                "recordings",
                EspalierHome.directory().resolve("recordings").toString());
    }

    public static ServingOptions fromMessage(Map<String, Object> message) {
        return new ServingOptions(
                Port.field(message, "name", String.class),
                Port.field(message, "readOnly", Boolean.class),
                Duration.ofNanos(Port.field(message, "budgetNanos", Long.class)),
                Duration.ofNanos(Port.field(message, "timeoutNanos", Long.class)));
    }
}
