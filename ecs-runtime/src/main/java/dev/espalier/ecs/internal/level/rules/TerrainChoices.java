package dev.espalier.ecs.internal.level.rules;

import static dev.espalier.ecs.internal.level.rules.TerrainMarks.MIDDLE;
import static dev.espalier.ecs.internal.level.rules.TerrainMarks.PLACES;

import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.TilesetData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the tiles of a terrain set that fit given marks, or else come nearest. For one thread. */
final class TerrainChoices {
    private static final int MAX_REMEMBERED = 1 << 14;

    /** What a wrong terrain costs at each place. The top shows most, and a corner least. */
    private static final int[] COSTS = {16, 64, 16, 48, 1024, 48, 16, 48, 16};

    /** A tile in one of the ways that it may be flipped. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Candidate(Part tile, int[] marks, double weight) {
        boolean isTurned() {
            return tile.flipX() || tile.flipY() || tile.diagonal();
        }
    }

    /** Tiles that serve equally well. */
    static final class Choice {
        /** False if they are only the nearest. */
        final boolean fits;

        private final Part[] tiles;
        private final double[] totals;

        private Choice(List<Candidate> candidates, boolean fits) {
            this.fits = fits;
            tiles = candidates.stream().map(Candidate::tile).toArray(Part[]::new);
            totals = candidates.stream().mapToDouble(Candidate::weight).toArray();
            for (int i = 1; i < totals.length; i++) {
                totals[i] += totals[i - 1];
            }
        }

        /** Takes a number from 0 to 1. If no tile has a weight, the first is used. */
        Part pick(double fraction) {
            double drawn = fraction * totals[totals.length - 1];
            for (int i = 0; i < totals.length; i++) {
                if (drawn < totals[i]) {
                    return tiles[i];
                }
            }
            return tiles[0];
        }
    }

    final TerrainGraph graph;

    private final TerrainSet set;
    private final List<Candidate> candidates = new ArrayList<>();
    private final Map<Long, Choice> remembered = new HashMap<>();

    /** The tiles get this position of a tileset, and this offset. */
    TerrainChoices(TilesetData data, TerrainSet set, int tileset, int dx, int dy) {
        this.set = set;
        Map<Integer, Float> weights = new HashMap<>();
        for (TerrainType terrain : set.terrains()) {
            weights.put(terrain.id(), Math.max(0, terrain.weight()));
        }
        // The order in the file must not matter, as a merge may change it.
        List<TerrainTile> marked = data.terrainTiles(set.name()).stream()
                .filter(tile -> tile.id() >= 0 && !tile.isBlank())
                .sorted(Comparator.comparingInt(TerrainTile::id))
                .toList();
        for (TerrainTile tile : marked) {
            for (int flips = 0; flips < 8; flips++) {
                Part part = new Part(
                        tileset,
                        tile.id(),
                        (flips & 1) != 0,
                        (flips & 2) != 0,
                        (flips & 4) != 0,
                        0,
                        dx,
                        dy,
                        Part.SOLID);
                if (set.allows(part.flipX(), part.flipY(), part.diagonal())) {
                    int[] marks = TerrainMarks.of(tile, set.kind(), part);
                    double weight = Math.max(0, data.weight(tile.id()));
                    for (int mark : marks) {
                        weight *= weights.getOrDefault(mark, 1f);
                    }
                    candidates.add(new Candidate(part, marks, weight));
                }
            }
        }
        graph = new TerrainGraph(
                set.kind(), candidates.stream().map(Candidate::marks).toList());
    }

    boolean isEmpty() {
        return candidates.isEmpty();
    }

    List<Part> tiles() {
        return candidates.stream()
                .filter(it -> !it.isTurned())
                .map(it -> Part.of(it.tile.tileset(), it.tile.id()))
                .toList();
    }

    /** There must be a tile in the set. */
    Choice choose(int[] wanted) {
        long key = TerrainMarks.hash(wanted);
        Choice choice = remembered.get(key);
        if (choice == null) {
            if (remembered.size() == MAX_REMEMBERED) {
                remembered.clear();
            }
            choice = search(wanted);
            remembered.put(key, choice);
        }
        return choice;
    }

    private Choice search(int[] wanted) {
        List<Candidate> best = new ArrayList<>();
        int least = Integer.MAX_VALUE;
        for (Candidate candidate : candidates) {
            int cost = cost(candidate.marks, wanted);
            if (cost < least) {
                least = cost;
                best.clear();
            }
            // Tiles that are wrong in different ways would make a ragged line.
            if (cost == least && (cost == 0 || best.isEmpty() || Arrays.equals(best.get(0).marks, candidate.marks))) {
                best.add(candidate);
            }
        }
        if (set.preferUnturned() && best.stream().anyMatch(it -> !it.isTurned() && it.weight > 0)) {
            best.removeIf(Candidate::isTurned);
        }
        return new Choice(best, least < COSTS[0]);
    }

    private int cost(int[] marks, int[] wanted) {
        int own = wanted[MIDDLE];
        boolean showsOwn = own == 0 || (marks[MIDDLE] == 0 ? contains(marks, own) : marks[MIDDLE] == own);
        int cost = showsOwn ? 0 : COSTS[MIDDLE];
        for (int place = 0; place < PLACES; place++) {
            int terrain = graph.orBase(wanted[place]);
            if (TerrainMarks.isShared(set.kind(), place) && marks[place] != terrain) {
                // A terrain's border against nothing also serves against a terrain that it lies on.
                boolean border = marks[place] == 0 && own != 0 && terrain != own;
                cost += border ? 1 : COSTS[place] * Math.min(3, graph.distance(marks[place], terrain));
            }
        }
        return cost;
    }

    private static boolean contains(int[] marks, int terrain) {
        return Arrays.stream(marks).anyMatch(mark -> mark == terrain);
    }
}
