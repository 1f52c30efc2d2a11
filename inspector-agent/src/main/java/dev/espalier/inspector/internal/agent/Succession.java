package dev.espalier.inspector.internal.agent;

import dev.espalier.inspector.internal.link.Serving;
import dev.espalier.inspector.internal.link.WorldLink;
import dev.espalier.inspector.internal.server.Server;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;

/**
 * Decides whether a new world joins the others or replaces them. Games make a world for each screen, and often keep the
 * old one without ticking it. So a world that is idle while a new one ticks is retired, which frees its name.
 */
final class Succession {
    private static final long STILL_NANOS = 400_000_000;
    private static final long LONGEST_WAIT_NANOS = 2_000_000_000;
    private static final int FRAMES_TO_PROVE = 2;

    /** {@code rivals} gives each served world of the same engine, with its count of frames when this one appeared. */
    private record Newcomer(
            UnaryOperator<Map<String, Object>> port,
            WorldLink link,
            long since,
            long frames,
            Map<Server.Lease, Long> rivals) {}

    private final Serving how;
    private final LongSupplier clock;
    private final List<Server.Lease> served = new ArrayList<>();
    private final List<Newcomer> waiting = new ArrayList<>();

    Succession(Serving how) {
        this(how, System::nanoTime);
    }

    Succession(Serving how, LongSupplier clock) {
        this.how = how;
        this.clock = clock;
    }

    void arrived(UnaryOperator<Map<String, Object>> port) {
        WorldLink link = new WorldLink(port);
        Map<Server.Lease, Long> rivals = new HashMap<>();
        served.removeIf(lease -> !lease.isHeld());
        for (Server.Lease lease : served) {
            if (!link.wasServed() && lease.link().engine().equals(link.engine())) {
                rivals.put(lease, lease.link().frames());
            }
        }
        waiting.add(new Newcomer(port, link, clock.getAsLong(), link.frames(), rivals));
    }

    /** Whether no world waits for a {@link #review}. */
    boolean isSettled() {
        return waiting.isEmpty();
    }

    void review() {
        for (Newcomer newcomer : List.copyOf(waiting)) {
            Map<Server.Lease, Long> still = newcomer.rivals();
            still.entrySet()
                    .removeIf(rival ->
                            !rival.getKey().isHeld() || rival.getKey().link().frames() != rival.getValue());
            long waited = clock.getAsLong() - newcomer.since();
            boolean replaces = waited >= STILL_NANOS && newcomer.link().frames() - newcomer.frames() >= FRAMES_TO_PROVE;
            if (still.isEmpty() || replaces || waited >= LONGEST_WAIT_NANOS) {
                waiting.removeIf(other -> other.link().equals(newcomer.link()));
                if (replaces) {
                    still.keySet().forEach(Server.Lease::retire);
                }
                Server.lease(newcomer.port(), how).ifPresent(served::add);
            }
        }
    }

    void close() {
        waiting.clear();
        served.forEach(Server.Lease::end);
        served.clear();
    }
}
