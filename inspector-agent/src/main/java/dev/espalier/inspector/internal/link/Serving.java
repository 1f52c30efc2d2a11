package dev.espalier.inspector.internal.link;

import dev.espalier.ecs.internal.bridge.Port;
import java.time.Duration;
import java.util.Map;

/**
 * The options with which a world is served.
 *
 * @param name empty for the world's own
 */
public record Serving(String name, boolean readOnly, Duration budget, Duration timeout) {
    private static final Duration LONGEST = Duration.ofDays(365);

    public static final Serving DEFAULTS = new Serving("", false, Duration.ofMillis(1), Duration.ofSeconds(5));

    public Serving {
        requireSensible("budget", budget);
        requireSensible("timeout", timeout);
    }

    private static void requireSensible(String what, Duration time) {
        if (time.isNegative() || time.isZero() || time.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("the " + what + " must be above zero and at most a year, not " + time);
        }
    }

    public Serving withName(String newName) {
        return new Serving(newName, readOnly, budget, timeout);
    }

    public Serving withReadOnly(boolean newReadOnly) {
        return new Serving(name, newReadOnly, budget, timeout);
    }

    public Serving withBudget(Duration newBudget) {
        return new Serving(name, readOnly, newBudget, timeout);
    }

    public Serving withTimeout(Duration newTimeout) {
        return new Serving(name, readOnly, budget, newTimeout);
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
                timeout.toNanos());
    }

    public static Serving fromMessage(Map<String, Object> message) {
        return new Serving(
                Port.field(message, "name", String.class),
                Port.field(message, "readOnly", Boolean.class),
                Duration.ofNanos(Port.field(message, "budgetNanos", Long.class)),
                Duration.ofNanos(Port.field(message, "timeoutNanos", Long.class)));
    }
}
