package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TilesetData;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Patterns say which corners and edges of a tile have a terrain. Their bits run clockwise from the top edge, which is
 * 1, to the top left corner, which is 128.
 */
final class TerrainPatterns {
    static final int EDGES = 0b01010101;
    static final int CORNERS = 0b10101010;

    private static final int[] DX = {0, 1, 1, 1, 0, -1, -1, -1};
    private static final int[] DY = {-1, -1, 0, 1, 1, 1, 0, -1};

    private TerrainPatterns() {}

    /** Says whether a place around the middle is part of a pattern. */
    interface PlaceTest {
        boolean test(int dx, int dy);
    }

    static int of(PlaceTest has) {
        int pattern = 0;
        for (int bit = 0; bit < DX.length; bit++) {
            pattern |= has.test(DX[bit], DY[bit]) ? 1 << bit : 0;
        }
        return pattern;
    }

    static boolean has(int pattern, int dx, int dy) {
        return (pattern & of((x, y) -> x == dx && y == dy)) != 0;
    }

    /** Its edges, and each corner that lies between two of them. */
    static int filled(int pattern) {
        return of((dx, dy) -> (dx == 0 || has(pattern, dx, 0)) && (dy == 0 || has(pattern, 0, dy)));
    }

    /** Without the corners that do not lie between two of its edges, which leaves one of 47. */
    static int reduced(int pattern) {
        return pattern & filled(pattern);
    }

    /** The places that count in a set. */
    static int used(TerrainSet.Kind kind) {
        return of(kind::uses);
    }

    /** Every pattern that painting can ask of a set. Only a tile with a middle can show the empty one. */
    static List<Integer> all(TerrainSet.Kind kind, boolean middle) {
        return IntStream.range(middle ? 0 : 1, 256)
                .filter(it -> (it & ~used(kind)) == 0 && (kind != TerrainSet.Kind.MIXED || reduced(it) == it))
                .boxed()
                .toList();
    }

    /** What a tile shows once it is flipped: first diagonally, then left to right, then top to bottom. */
    static int flipped(int pattern, boolean x, boolean y, boolean diagonal) {
        return of((dx, dy) -> {
            int u = x ? -dx : dx;
            int v = y ? -dy : dy;
            return diagonal ? has(pattern, v, u) : has(pattern, u, v);
        });
    }

    /** A tile with one terrain in a pattern, and another or none at the other places that count. */
    static TerrainTile marked(TerrainTile tile, TerrainSet.Kind kind, int pattern, int terrain, int other, int middle) {
        List<Integer> marks = new ArrayList<>();
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                marks.add(
                        dx == 0 && dy == 0 ? middle : !kind.uses(dx, dy) ? 0 : has(pattern, dx, dy) ? terrain : other);
            }
        }
        return new TerrainTile(tile.set(), tile.id(), marks);
    }

    /** Whether the tiles of a set name a terrain as their own. Those of a new edge or mixed set do, and Tiled's do not. */
    static boolean hasMiddles(TilesetData data, TerrainSet set) {
        List<TerrainTile> tiles = data.terrainTiles(set.name());
        return set.kind() != TerrainSet.Kind.CORNER
                && (tiles.isEmpty() || tiles.stream().anyMatch(tile -> tile.at(0, 0) != 0));
    }
}
