package dev.espalier.ecs.internal.bridge;

import dev.espalier.ecs.internal.access.CrashGuard;
import dev.espalier.ecs.internal.access.GameCrash;
import dev.espalier.ecs.internal.access.LoopAccess;
import java.util.Map;

/**
 * The messages of a {@link Port} about an exception in the application around its world. They are for the world's
 * thread, and on any other they do nothing. By {@code op}:
 *
 * <ul>
 *   <li>{@code claim {thrower, thrown}} gives {@code letThrough}, {@code catching}, {@code blamed} and {@code editNanos},
 *       the age of the newest edit.
 *   <li>{@code threw {thrower, system, thrown, repair}} passes it to the {@link CrashGuard}, and gives {@code absorbed}.
 *   <li>{@code absorbed} says that it is being kept from the game.
 *   <li>{@code idle} is a sync point.
 * </ul>
 */
final class FrameCrashMessages {
    private FrameCrashMessages() {}

    static Map<String, Object> answer(LoopAccess loop, Map<String, Object> message) {
        CrashGuard guard = loop.crashes();
        String op = Port.field(message, "op", String.class);
        if (op.equals("idle")) {
            guard.syncWhileHeldElsewhere();
            return Map.of();
        } else if (op.equals("absorbed")) {
            guard.absorbedElsewhere();
            return Map.of();
        }
        Object thrower = Port.field(message, "thrower", Object.class);
        Throwable thrown = Port.field(message, "thrown", Throwable.class);
        if (op.equals("claim")) {
            return Map.of(
                    "letThrough", guard.letsThrough(thrown),
                    "catching", guard.isCatching(),
                    "blamed", loop.recentEdits().mayBlame(thrower, thrown),
                    "editNanos", loop.recentEdits().nanosSinceChange());
        }
        GameCrash crash =
                new GameCrash(Port.field(message, "system", String.class), loop.processedEntity(thrown), thrown);
        return Map.of("absorbed", guard.absorb(thrower, crash, Port.field(message, "repair", Runnable.class)));
    }
}
