package dev.espalier.ecs.level;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * The terrains that one tile shows in one {@link TerrainSet}.
 *
 * @param set the set's name
 * @param id the tile's number
 * @param marks nine {@link TerrainType#id}s or zeros, row by row from the top left corner. The middle one names the terrain
 *     that the tile itself belongs to, or is 0 in a set that matches only corners and edges.
 */
public record TerrainTile(String set, int id, List<Integer> marks) {
    private static final int PLACES = 9;

    public TerrainTile {
        set = RecordDefaults.text(set);
        marks = marks == null
                ? List.of()
                : marks.stream().map(it -> Objects.requireNonNullElse(it, 0)).toList();
    }

    /** A tile with no terrain anywhere. */
    public static TerrainTile blank(String set, int id) {
        return new TerrainTile(set, id, Collections.nCopies(PLACES, 0));
    }

    /** The terrain at a corner, an edge or the middle, each axis from -1 to 1; 0 for none. */
    public int at(int dx, int dy) {
        int place = place(dx, dy);
        return place < marks.size() ? marks.get(place) : 0;
    }

    /** This tile with a terrain, or 0, at one place. */
    public TerrainTile with(int dx, int dy, int terrain) {
        List<Integer> changed = new ArrayList<>(marks);
        changed.addAll(Collections.nCopies(Math.max(0, PLACES - marks.size()), 0));
        changed.set(place(dx, dy), terrain);
        return new TerrainTile(set, id, changed);
    }

    /** Whether it has no terrain anywhere. */
    public boolean isBlank() {
        return marks.stream().allMatch(mark -> mark == 0);
    }

    private static int place(int dx, int dy) {
        return Objects.checkIndex(dy + 1, 3) * 3 + Objects.checkIndex(dx + 1, 3);
    }
}
