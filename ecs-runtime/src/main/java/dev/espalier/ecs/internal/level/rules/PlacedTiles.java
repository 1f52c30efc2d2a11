package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import java.util.Arrays;
import java.util.List;

/**
 * The tiles that rules have placed in a box. A tile belongs to the cell that its top left corner is in, and each cell
 * keeps its tiles in a list that is linked through arrays, from the bottom up.
 */
final class PlacedTiles {
    private static final int END = 0;

    private final CellBox box;
    private final int width;
    private final int cellWidth;
    private final int cellHeight;
    private final int shiftY;
    private final int[] bottoms;
    private int[] above = new int[256];
    private int[] orders = new int[256];
    private Part[] tiles = new Part[256];
    private int size = END + 1;

    /** With a cell size of 0, every tile stays in the cell of its rule. */
    PlacedTiles(CellBox box, int cellWidth, int cellHeight, int shiftY) {
        this.box = box;
        this.cellWidth = cellWidth;
        this.cellHeight = cellHeight;
        this.shiftY = shiftY;
        width = box.right() - box.left() + 1;
        bottoms = new int[(int) box.area()];
    }

    /** A tile with a lower order lies above, and of two with one order the later. */
    void add(int x, int y, int dx, int dy, Part tile, boolean flipX, boolean flipY, int order) {
        int right = cellWidth == 0 ? 0 : Math.floorDiv(dx, cellWidth);
        int down = cellHeight == 0 ? 0 : Math.floorDiv(dy, cellHeight);
        if (!box.contains(x + right, y + down)) {
            return;
        }
        if (size == tiles.length) {
            above = Arrays.copyOf(above, 2 * size);
            orders = Arrays.copyOf(orders, 2 * size);
            tiles = Arrays.copyOf(tiles, 2 * size);
        }
        tiles[size] = moved(tile, dx - right * cellWidth, dy - down * cellHeight + shiftY, flipX, flipY);
        orders[size] = order;
        int cell = index(x + right, y + down);
        int below = END;
        int next = bottoms[cell];
        while (next != END && orders[next] >= order) {
            below = next;
            next = above[next];
        }
        above[size] = next;
        if (below == END) {
            bottoms[cell] = size;
        } else {
            above[below] = size;
        }
        size++;
    }

    private static Part moved(Part tile, int dx, int dy, boolean flipX, boolean flipY) {
        return dx == tile.dx() && dy == tile.dy() && !flipX && !flipY
                ? tile
                : new Part(
                        tile.tileset(),
                        tile.id(),
                        tile.flipX() != flipX,
                        tile.flipY() != flipY,
                        tile.diagonal(),
                        flipX == flipY ? tile.rotation() : -tile.rotation(),
                        dx,
                        dy,
                        tile.opacity());
    }

    private int index(int x, int y) {
        return (y - box.top()) * width + x - box.left();
    }

    /** Adds a cell's tiles to a stack. */
    void stack(int x, int y, List<Part> out) {
        for (int at = bottoms[index(x, y)]; at != END; at = above[at]) {
            out.add(tiles[at]);
        }
    }
}
