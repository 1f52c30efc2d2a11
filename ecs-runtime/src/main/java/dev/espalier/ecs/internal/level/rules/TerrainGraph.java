package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.level.TerrainSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Which terrains of a set can border on each other: those that one tile shows together. For one thread. */
final class TerrainGraph {
    static final int UNREACHABLE = Integer.MAX_VALUE;

    private final Map<Integer, SortedSet<Integer>> borders = new TreeMap<>();
    private final Map<Integer, Map<Integer, Integer>> distances = new HashMap<>();

    /** In a set with no tile that borders on nothing, the terrain that stands in for it; else 0. */
    private final int base;

    TerrainGraph(TerrainSet.Kind kind, List<int[]> tiles) {
        for (int[] marks : tiles) {
            Set<Integer> shown = new TreeSet<>();
            for (int place = 0; place < TerrainMarks.PLACES; place++) {
                if (TerrainMarks.isShared(kind, place)) {
                    shown.add(marks[place]);
                }
            }
            shown.forEach(terrain ->
                    borders.computeIfAbsent(terrain, first -> new TreeSet<>()).addAll(shown));
        }
        int most = 0;
        for (int terrain : borders.keySet()) {
            most = around(terrain).size() > around(most).size() ? terrain : most;
        }
        base = borders.containsKey(0) ? 0 : most;
    }

    private Set<Integer> around(int terrain) {
        Set<Integer> found = borders.get(terrain);
        return found == null ? Set.of() : found;
    }

    int orBase(int terrain) {
        return terrain == 0 ? base : terrain;
    }

    /** Of the terrains of two cells, the one that lies beneath, and so shows where they meet. */
    int lower(int one, int other) {
        if (one == 0 || other == 0) {
            return 0;
        }
        return one == base || other == base ? base : Math.min(one, other);
    }

    /** How many borders lie between two terrains at least. */
    int distance(int from, int to) {
        return distances.computeIfAbsent(to, this::distancesTo).getOrDefault(from, UNREACHABLE);
    }

    private Map<Integer, Integer> distancesTo(int goal) {
        Map<Integer, Integer> found = new HashMap<>(Map.of(goal, 0));
        Deque<Integer> open = new ArrayDeque<>(List.of(goal));
        while (!open.isEmpty()) {
            int terrain = open.remove();
            for (int next : around(terrain)) {
                if (found.putIfAbsent(next, found.getOrDefault(terrain, 0) + 1) == null) {
                    open.add(next);
                }
            }
        }
        return found;
    }

    /** What {@code neighbour} must become to lie beside {@code painted}: itself if it can, or if nothing can. */
    int between(int painted, int neighbour) {
        int goal = orBase(neighbour);
        int distance = distance(orBase(painted), goal);
        if (distance > 1 && distance != UNREACHABLE) {
            for (int next : around(orBase(painted))) {
                if (distance(next, goal) < distance) {
                    return next;
                }
            }
        }
        return neighbour;
    }
}
