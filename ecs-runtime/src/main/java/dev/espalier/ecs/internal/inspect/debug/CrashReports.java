package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.GameCrash;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.objects.GameStacks;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.ObservedChange;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.ThrownException;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Describes a crash as plain data, which keeps none of the game's objects alive. On the world's thread. */
public final class CrashReports {
    private static final int MAX_MESSAGE_LENGTH = 2000;

    private CrashReports() {}

    public static CrashReport of(WorldAccess world, GameCrash crash) {
        String name = world.entities().isAlive(crash.entity()) ? world.tree().name(crash.entity()) : null;
        return of(world.loop().tick(), crash, name);
    }

    /** {@code name} is that of the crash's entity. Any thread. */
    public static CrashReport of(long tick, GameCrash crash, @Nullable String name) {
        List<Throwable> chain = GameCrash.chainOf(crash.thrown());
        List<SourcePlace> stack = stackOf(chain);
        boolean hasEntity = crash.entity() != HandleBits.NONE;
        return new CrashReport(
                new ChangeCause(tick, crash.system(), false).describe(),
                new ObservedChange(
                        hasEntity ? WorldLookup.text(crash.entity()) : null,
                        name,
                        BreakpointTrigger.Kind.THREW.word(),
                        null,
                        null,
                        null,
                        null,
                        GameStacks.innermostOwn(stack),
                        stack),
                new ThrownException(crash.thrown().getClass().getName(), messageOf(chain)));
    }

    /** Such as {@code Poison threw NullPointerException at Poison.java:41 on Goblin (12v1): no target}. */
    public static String sentence(CrashReport crash) {
        String type = crash.exception().type();
        SourcePlace at = crash.change().at();
        String entity = crash.change().entity();
        String name = crash.change().name();
        return Objects.requireNonNullElse(crash.author().system(), "Code outside the systems") + " threw "
                + type.substring(type.lastIndexOf('.') + 1)
                + (at == null || at.file() == null ? "" : " at " + at.file() + ":" + at.line())
                + (entity == null ? "" : " on " + (name == null ? entity : name + " (" + entity + ")"))
                + (crash.exception().message() == null
                        ? ""
                        : ": " + crash.exception().message());
    }

    /** That of the deepest cause which passed through the game's own code, since a wrapper's line says little. */
    private static List<SourcePlace> stackOf(List<Throwable> chain) {
        return chain.stream()
                .map(GameStacks::framesOf)
                .reduce((outer, cause) -> GameStacks.innermostOwn(cause) != null ? cause : outer)
                .orElseThrow();
    }

    private static @Nullable String messageOf(List<Throwable> chain) {
        StringBuilder text = new StringBuilder(Objects.toString(chain.get(0).getMessage(), ""));
        for (Throwable cause : chain.subList(1, chain.size())) {
            if (text.indexOf(cause.toString()) < 0) {
                text.append(text.isEmpty() ? "caused by " : "; caused by ").append(cause);
            }
        }
        return text.isEmpty() ? null : text.substring(0, Math.min(text.length(), MAX_MESSAGE_LENGTH));
    }
}
