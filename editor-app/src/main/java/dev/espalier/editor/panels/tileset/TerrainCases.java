package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TilesetData;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The cases that painting one terrain can ask for, and those of them that no tile has. They are its borders with
 * nothing, or with each other terrain that shares a tile with it.
 *
 * @param missing as tiles with the marks that are wanted
 */
record TerrainCases(int total, List<TerrainTile> missing) {
    static TerrainCases of(TilesetData data, TerrainSet set, int terrain) {
        boolean middles = TerrainPatterns.hasMiddles(data, set);
        int used = TerrainPatterns.used(set.kind());
        Map<Integer, Set<Integer>> present = new TreeMap<>();
        boolean full = false;
        for (TerrainTile tile : data.terrainTiles(set.name())) {
            int pattern = used & TerrainPatterns.of((dx, dy) -> tile.at(dx, dy) == terrain);
            Set<Integer> others = new HashSet<>();
            TerrainPatterns.of((dx, dy) -> set.kind().uses(dx, dy) && others.add(tile.at(dx, dy)));
            others.remove(terrain);
            if (middles ? tile.at(0, 0) == terrain : pattern != 0) {
                full |= others.isEmpty();
                if (others.size() == 1) {
                    present.computeIfAbsent(others.iterator().next(), first -> new HashSet<>())
                            .addAll(turns(set, pattern));
                }
            }
        }
        if (present.isEmpty()) {
            present.put(0, Set.of());
        }
        TerrainTile blank = TerrainTile.blank(set.name(), SheetLayout.NONE);
        int middle = middles ? terrain : 0;
        List<Integer> partial = TerrainPatterns.all(set.kind(), middles).stream()
                .filter(pattern -> pattern != used)
                .toList();
        List<TerrainTile> missing = new ArrayList<>();
        if (!full) {
            missing.add(TerrainPatterns.marked(blank, set.kind(), used, terrain, 0, middle));
        }
        present.forEach((other, patterns) -> partial.stream()
                .filter(pattern -> !patterns.contains(pattern))
                .forEach(pattern ->
                        missing.add(TerrainPatterns.marked(blank, set.kind(), pattern, terrain, other, middle))));
        return new TerrainCases(1 + present.size() * partial.size(), missing);
    }

    /** The patterns that one tile can show, where its set lets it be mirrored or turned. */
    private static List<Integer> turns(TerrainSet set, int pattern) {
        List<Integer> patterns = new ArrayList<>();
        for (int flips = 0; flips < 8; flips++) {
            boolean x = (flips & 1) != 0;
            boolean y = (flips & 2) != 0;
            boolean diagonal = (flips & 4) != 0;
            if (set.allows(x, y, diagonal)) {
                patterns.add(TerrainPatterns.flipped(pattern, x, y, diagonal));
            }
        }
        return patterns;
    }
}
