package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;

/** The terrains at the nine places of a tile, as an array row by row from its top left corner. */
final class TerrainMarks {
    static final int PLACES = 9;
    static final int MIDDLE = 4;

    private TerrainMarks() {}

    static int dx(int place) {
        return place % 3 - 1;
    }

    static int dy(int place) {
        return place / 3 - 1;
    }

    /** Whether a place is one at which the tiles of a set must agree with their neighbours. */
    static boolean isShared(TerrainSet.Kind kind, int place) {
        return place != MIDDLE && kind.uses(dx(place), dy(place));
    }

    /** What a tile shows once it is flipped as {@code placed} is. Places that its set does not use are 0. */
    static int[] of(TerrainTile tile, TerrainSet.Kind kind, Part placed) {
        int[] marks = new int[PLACES];
        for (int place = 0; place < PLACES; place++) {
            int x = placed.flipX() ? -dx(place) : dx(place);
            int y = placed.flipY() ? -dy(place) : dy(place);
            if (kind.uses(x, y)) {
                marks[place] = placed.diagonal() ? tile.at(y, x) : tile.at(x, y);
            }
        }
        return marks;
    }

    /** Stored files hold part of this number, so it never changes. */
    static long hash(int[] marks) {
        long hash = 0;
        for (int mark : marks) {
            hash = CellRandom.mix(hash + mark);
        }
        return hash;
    }

    /** The negative number that follows the tiles which are kept for these marks. */
    static int checksum(int[] marks) {
        return -1 - (int) Long.remainderUnsigned(hash(marks), 999_999);
    }

    static boolean isBlank(int[] marks) {
        for (int mark : marks) {
            if (mark != 0) {
                return false;
            }
        }
        return true;
    }
}
