package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where a breakpoint stops the game. */
public enum BreakpointStopMode {
    /** The tick runs to its end, and the world pauses. */
    TICK,
    /** The game's thread is held right after the system that caused the hit. */
    SYSTEM,
    /** The hit is only recorded. */
    NEVER;

    /** Reads {@link #word}; null means {@code TICK}. */
    public static BreakpointStopMode of(@Nullable String given) {
        for (BreakpointStopMode stop : values()) {
            if (given == null || stop.word().equals(given)) {
                return stop;
            }
        }
        throw ValueException.expected("a stop of tick, system or never", Value.of(given));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
