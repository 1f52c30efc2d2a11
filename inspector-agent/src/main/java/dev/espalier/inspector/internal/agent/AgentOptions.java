package dev.espalier.inspector.internal.agent;

import dev.espalier.inspector.internal.server.link.ServingOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What follows the {@code =} of {@code -javaagent}: {@code readOnly,name=level,budget=2ms,timeout=10s,record=30s}.
 *
 * @param flight how much the flight recorder keeps; zero if it is off
 */
record AgentOptions(ServingOptions serving, Duration flight, Path flightFolder) {
    private static final Duration DEFAULT_FLIGHT = Duration.ofSeconds(10);
    private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)(us|ms|s)");

    /** Throws {@link IllegalArgumentException}, with a message for the user, at the first option that is wrong. */
    static AgentOptions parse(@Nullable String text) {
        Duration flight = Duration.ZERO;
        Path folder = null;
        ServingOptions how = ServingOptions.DEFAULTS;
        for (String option : text == null || text.isBlank() ? new String[0] : text.split(",", -1)) {
            String[] parts = option.strip().split("=", 2);
            String value = parts.length == 1 ? "" : parts[1];
            switch (parts[0]) {
                case "readOnly" -> how = how.withReadOnly(flag(option, value));
                case "name" -> how = how.withName(value);
                case "budget" -> how = how.withBudget(time(option, value));
                case "timeout" -> how = how.withTimeout(time(option, value));
                case "record" -> flight = parts.length == 1 ? DEFAULT_FLIGHT : flightTime(option, value);
                case "recordTo" -> folder = Path.of(value);
                default ->
                    throw new IllegalArgumentException("there is no option \"" + parts[0]
                            + "\"; there are readOnly, name, budget, timeout, record and recordTo");
            }
        }
        return new AgentOptions(
                how,
                flight.isZero() && folder != null ? DEFAULT_FLIGHT : flight,
                (folder == null ? Path.of("") : folder).toAbsolutePath());
    }

    private static Duration flightTime(String option, String value) {
        Duration time = time(option, value);
        if (time.isZero()) {
            throw new IllegalArgumentException("\"" + option + "\" needs a time above zero");
        }
        return time;
    }

    private static boolean flag(String option, String value) {
        if (!value.matches("|true|false")) {
            throw new IllegalArgumentException("\"" + option + "\" needs true, false or no value");
        }
        return !value.equals("false");
    }

    private static Duration time(String option, String value) {
        Matcher time = TIME.matcher(value);
        if (!time.matches()) {
            throw new IllegalArgumentException("\"" + option + "\" needs a time such as 500us, 2ms or 10s");
        }
        double nanosPerUnit = switch (time.group(2)) {
            case "us" -> 1e3;
            case "ms" -> 1e6;
            default -> 1e9;
        };
        return Duration.ofNanos(Math.round(Double.parseDouble(time.group(1)) * nanosPerUnit));
    }
}
