package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.ecs.internal.bridge.Port;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.engines.common.NamedSystem;
import java.lang.ref.WeakReference;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Connects the worlds that share a game's thread. A screen, an input handler or a contact listener uses entities outside
 * any system, so what it throws goes to the world with the best claim. While one world holds the thread, the others answer
 * their clients too.
 */
public final class FrameCrashRouter {
    private static final List<WeakReference<UnaryOperator<Map<String, Object>>>> PORTS = new CopyOnWriteArrayList<>();

    private record Claim(UnaryOperator<Map<String, Object>> port, Map<String, Object> answer) {
        boolean is(String key) {
            return Boolean.TRUE.equals(answer.get(key));
        }

        long editNanos() {
            return Port.field(answer, "editNanos", Long.class);
        }

        /** The editor opens an ECS world in preference, so that is the likelier to be looked at. */
        boolean isApplication() {
            return RunningWorld.GDX.equals(port.apply(Map.of("op", "describe")).get("engine"));
        }
    }

    private FrameCrashRouter() {}

    /** Adds a world, unless its runtime is too old to stop at a crash. */
    public static void offerTo(UnaryOperator<Map<String, Object>> port) {
        if (Port.field(port.apply(Map.of("op", "describe")), "effects", Map.class)
                .containsKey("debug.rethrow")) {
            PORTS.removeIf(known -> known.refersTo(null) || known.refersTo(port));
            PORTS.add(new WeakReference<>(port));
            Runnable whileHeld = () -> {
                GameRoute.heldAtException();
                tellAll("idle");
            };
            var unused = port.apply(Map.of("op", "crashes", "whileHeld", whileHeld));
        }
    }

    /** The agent is detaching. */
    public static void forgetWorlds() {
        PORTS.clear();
    }

    /**
     * Whether what a part of the application's frame threw is kept from the game.
     *
     * @param repair makes the application able to go on
     */
    public static boolean absorbs(NamedSystem thrower, Throwable thrown, Runnable repair) {
        List<Claim> claims = ports().map(port ->
                        new Claim(port, port.apply(Map.of("op", "claim", "thrower", thrower, "thrown", thrown))))
                .filter(claim -> !claim.answer().isEmpty())
                .sorted(Comparator.comparing((Claim claim) -> !claim.is("catching"))
                        .thenComparing(claim -> !claim.is("blamed"))
                        .thenComparingLong(Claim::editNanos)
                        .thenComparing(Claim::isApplication))
                .toList();
        if (claims.stream().anyMatch(claim -> claim.is("letThrough"))) {
            return false;
        }
        Runnable repairAll = () -> {
            repair.run();
            tellAll("absorbed");
        };
        Map<String, Object> threw = Map.of(
                "op", "threw", "thrower", thrower, "system", thrower.name(), "thrown", thrown, "repair", repairAll);
        if (!claims.isEmpty() && (claims.get(0).is("catching") || claims.get(0).is("blamed"))) {
            boolean absorbed =
                    Boolean.TRUE.equals(claims.get(0).port().apply(threw).get("absorbed"));
            if (absorbed) {
                // A rollback needs a sync point, and a game that throws before its engine's update comes to none.
                tell(claims.get(0).port(), Map.of("op", "idle"));
            }
            return absorbed;
        }
        // Each may be recording.
        claims.forEach(claim -> tell(claim.port(), threw));
        return false;
    }

    private static void tellAll(String op) {
        ports().forEach(port -> tell(port, Map.of("op", op)));
    }

    private static void tell(UnaryOperator<Map<String, Object>> port, Map<String, Object> message) {
        var unused = port.apply(message);
    }

    private static Stream<UnaryOperator<Map<String, Object>>> ports() {
        return PORTS.stream().map(WeakReference::get).filter(Objects::nonNull);
    }
}
