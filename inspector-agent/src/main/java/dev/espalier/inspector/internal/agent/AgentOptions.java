package dev.espalier.inspector.internal.agent;

import dev.espalier.inspector.internal.server.link.ServingOptions;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what follows the {@code =} of {@code -javaagent}: {@code readOnly,name=level,budget=2ms,timeout=10s}. */
final class AgentOptions {
    private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)(us|ms|s)");

    private AgentOptions() {}

    /** Throws {@link IllegalArgumentException}, with a message for the user, at the first option that is wrong. */
    static ServingOptions parse(@Nullable String text) {
        ServingOptions how = ServingOptions.DEFAULTS;
        for (String option : text == null || text.isBlank() ? new String[0] : text.split(",", -1)) {
            String[] parts = option.strip().split("=", 2);
            String value = parts.length == 1 ? "" : parts[1];
            how = switch (parts[0]) {
                case "readOnly" -> how.withReadOnly(flag(option, value));
                case "name" -> how.withName(value);
                case "budget" -> how.withBudget(time(option, value));
                case "timeout" -> how.withTimeout(time(option, value));
                default ->
                    throw new IllegalArgumentException(
                            "there is no option \"" + parts[0] + "\"; there are readOnly, name, budget and timeout");
            };
        }
        return how;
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
