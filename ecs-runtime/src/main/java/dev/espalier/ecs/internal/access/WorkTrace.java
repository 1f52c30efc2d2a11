package dev.espalier.ecs.internal.access;

import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells the agent whose work is being done, so that it knows who owns what the game draws. Neither part may throw.
 *
 * @param systems gets a system's name as it starts or goes on, and null when none is running
 * @param lookups gets the entity of each component that is handed out, on any thread; hooks do that in other engines
 */
public record WorkTrace(Consumer<@Nullable String> systems, LongConsumer lookups) {}
