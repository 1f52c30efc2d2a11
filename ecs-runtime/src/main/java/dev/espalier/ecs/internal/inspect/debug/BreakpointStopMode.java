package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Locale;

/** Where a breakpoint stops the game. */
public enum BreakpointStopMode {
    /** The tick runs to its end, and the world pauses. */
    TICK,
    /** The game's thread is held right after the system that caused the hit. */
    SYSTEM,
    /** The hit is only recorded. */
    NEVER;

    /** Reads {@link #word}; null means {@code TICK}. */
    public static BreakpointStopMode of(Value given) {
        for (BreakpointStopMode stop : values()) {
            if (given.isNull() || stop.word().equals(given.asText())) {
                return stop;
            }
        }
        throw ValueException.expected("a stop of tick, system or never", given);
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
