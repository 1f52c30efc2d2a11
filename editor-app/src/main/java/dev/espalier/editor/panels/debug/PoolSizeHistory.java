package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PoolRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The sizes of the pools at each of the latest samples. */
final class PoolSizeHistory {
    static final int SAMPLES = 600;

    /** One pool's sizes, oldest first. */
    record Line(String name, List<Double> sizes) {
        long size() {
            return sizes.get(sizes.size() - 1).longValue();
        }

        long growth() {
            return size() - sizes.get(0).longValue();
        }
    }

    private final Map<String, List<Double>> sizes = new HashMap<>();
    private int samples;

    void add(List<PoolRow> pools) {
        Map<String, Integer> now = new HashMap<>();
        for (PoolRow pool : pools) {
            now.put(pool.name(), pool.size());
            sizes.computeIfAbsent(pool.name(), name -> new ArrayList<>(Collections.nCopies(samples, 0.0)));
        }
        sizes.forEach((name, line) -> {
            line.add((double) now.getOrDefault(name, 0));
            if (line.size() > SAMPLES) {
                line.remove(0);
            }
        });
        samples = Math.min(SAMPLES, samples + 1);
    }

    /** The pools that have held anything; those that grew the most come first. */
    List<Line> lines() {
        return sizes.entrySet().stream()
                .filter(pool -> pool.getValue().stream().anyMatch(size -> size > 0))
                .map(pool -> new Line(pool.getKey(), List.copyOf(pool.getValue())))
                .sorted(Comparator.comparingLong(Line::growth).reversed().thenComparing(Line::name))
                .toList();
    }

    void clear() {
        sizes.clear();
        samples = 0;
    }
}
