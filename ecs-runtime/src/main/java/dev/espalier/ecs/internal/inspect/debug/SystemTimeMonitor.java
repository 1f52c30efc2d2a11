package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.FrameProfile;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.SystemTiming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Measures how long each system and each whole frame took in the latest ticks. Paused frames are left out. */
final class SystemTimeMonitor implements DebugMonitor {
    private static final int FRAMES = 300;
    private static final int SYSTEM_TICKS = 60;

    private static final class Timer {
        final SampleRingBuffer ticks = new SampleRingBuffer(SYSTEM_TICKS);
        long nanos;
    }

    private final Map<String, Timer> timers = new LinkedHashMap<>();
    private final SampleRingBuffer frames = new SampleRingBuffer(FRAMES);
    private final SampleRingBuffer systems = new SampleRingBuffer(FRAMES);
    private long frameStart;
    private boolean whole;

    @Override
    public void heldUp() {
        whole = false;
    }

    @Override
    public void ran(String system, long nanos) {
        timers.computeIfAbsent(system, name -> new Timer()).nanos += nanos;
    }

    @Override
    public void frameEnded(long tick, boolean ticked) {
        long now = System.nanoTime();
        long total = 0;
        for (Timer timer : timers.values()) {
            if (ticked && whole) {
                timer.ticks.add((double) timer.nanos);
            }
            total += timer.nanos;
            timer.nanos = 0;
        }
        if (ticked && whole) {
            frames.add((double) (now - frameStart));
            systems.add((double) total);
        }
        frameStart = now;
        whole = true;
    }

    /** Copies the timings of these systems, and returns a function that describes them on any thread. */
    Supplier<FrameProfile> read(List<String> names) {
        timers.keySet().retainAll(names);
        List<double[]> times = names.stream()
                .map(name -> timers.computeIfAbsent(name, absent -> new Timer())
                        .ticks
                        .toArray())
                .toList();
        double[] frameNanos = frames.toArray();
        double[] systemNanos = systems.toArray();
        return () -> {
            List<SystemTiming> rows = new ArrayList<>();
            for (int i = 0; i < names.size(); i++) {
                var figures = Arrays.stream(times.get(i)).summaryStatistics();
                rows.add(new SystemTiming(
                        names.get(i), micros(figures.getAverage()), micros(Math.max(0, figures.getMax()))));
            }
            return new FrameProfile(rows, micros(frameNanos), micros(systemNanos));
        };
    }

    private static List<Double> micros(double[] nanos) {
        return Arrays.stream(nanos).mapToObj(SystemTimeMonitor::micros).toList();
    }

    private static double micros(double nanos) {
        return Math.round(nanos / 100) / 10.0;
    }
}
