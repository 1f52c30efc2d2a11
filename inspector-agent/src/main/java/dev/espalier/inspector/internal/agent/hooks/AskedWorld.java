package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.ecs.internal.access.WorldAccess;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The world through which a {@code game} method was called.
 *
 * @param access the world itself; null for one of the game's own copy of the runtime, whose classes are not the agent's
 */
public record AskedWorld(
        UnaryOperator<Map<String, Object>> port, @Nullable WorldAccess access) {}
