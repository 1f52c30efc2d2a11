package dev.espalier.inspector.internal.agent;

import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.server.Server;
import dev.espalier.inspector.internal.server.link.ServingOptions;
import dev.espalier.inspector.internal.server.link.WorldLink;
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
final class WorldReplacementPolicy {
    private static final long IDLE_NANOS = 400_000_000;
    private static final long MAX_WAIT_NANOS = 2_000_000_000;
    private static final int MIN_FRAMES = 2;

    /** {@code rivals} gives each served world of the same engine, with its count of frames when this one appeared. */
    private record PendingWorld(
            UnaryOperator<Map<String, Object>> port,
            WorldLink link,
            long since,
            long frames,
            Map<Server.Lease, Long> rivals) {}

    private final ServingOptions how;
    private final LongSupplier clock;
    private final List<Server.Lease> served = new ArrayList<>();
    private final List<PendingWorld> waiting = new ArrayList<>();

    WorldReplacementPolicy(ServingOptions how) {
        this(how, System::nanoTime);
    }

    WorldReplacementPolicy(ServingOptions how, LongSupplier clock) {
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
        waiting.add(new PendingWorld(port, link, clock.getAsLong(), link.frames(), rivals));
    }

    /** Whether no world waits for a {@link #review}. */
    boolean isSettled() {
        return waiting.isEmpty();
    }

    void review() {
        for (PendingWorld newcomer : List.copyOf(waiting)) {
            Map<Server.Lease, Long> still = newcomer.rivals();
            still.entrySet()
                    .removeIf(rival ->
                            !rival.getKey().isHeld() || rival.getKey().link().frames() != rival.getValue());
            long waited = clock.getAsLong() - newcomer.since();
            boolean replaces = waited >= IDLE_NANOS && newcomer.link().frames() - newcomer.frames() >= MIN_FRAMES;
            if (still.isEmpty() || replaces || waited >= MAX_WAIT_NANOS) {
                waiting.removeIf(other -> other.link().equals(newcomer.link()));
                if (replaces) {
                    still.keySet().forEach(Server.Lease::retire);
                }
                // The name that the user chose is for the ECS world, whichever comes first.
                boolean isGdx = newcomer.link().engine().equals(RunningWorld.GDX);
                Server.lease(newcomer.port(), isGdx ? how.withName(RunningWorld.GDX) : how)
                        .ifPresent(served::add);
            }
        }
    }

    void close() {
        waiting.clear();
        served.forEach(Server.Lease::end);
        served.clear();
    }
}
