package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tiles of one tileset that were placed by hand, to learn a terrain from. Rows run down, as they are seen.
 *
 * @param filled the cells that have the terrain: those of the tiles, and any around them
 */
public record TileExample(Map<TileGrid.Cell, Tile> tiles, Set<TileGrid.Cell> filled) {
    /** The bottom tile of each selected cell, since those above it are decoration, unless it is the background. */
    static Map<TileGrid.Cell, Part> groundIn(Cells cells, Cells selection) {
        Map<TileGrid.Cell, Part> ground = new HashMap<>();
        selection.forEach((x, y, mark) -> {
            CellContent content = cells.get(x, y);
            if (content != null) {
                ground.put(new TileGrid.Cell(x, y), content.parts().get(0));
            }
        });
        Set<TileGrid.Cell> rim = around(ground.keySet());
        rim.removeAll(ground.keySet());
        Map<Part, Integer> counts = new HashMap<>();
        for (TileGrid.Cell cell : rim) {
            Part tile = unflippedAt(cells, cell);
            if (tile == null) {
                return ground;
            }
            counts.merge(tile, 1, Integer::sum);
        }
        // No cell is empty, so the example lies on something, as an island does on water: the tile that surrounds it.
        ground.keySet().removeIf(cell -> 2 * counts.getOrDefault(unflippedAt(cells, cell), 0) > rim.size());
        return ground;
    }

    /** Takes the tiles from {@link #groundIn}, which must be of one tileset. */
    static TileExample of(Cells cells, Map<TileGrid.Cell, Part> ground, boolean yUp) {
        int down = yUp ? -1 : 1;
        Map<TileGrid.Cell, Tile> tiles = new HashMap<>();
        Set<Part> used = new HashSet<>();
        ground.forEach((cell, part) -> {
            used.add(Part.of(part.tileset(), part.id()));
            tiles.put(
                    new TileGrid.Cell(cell.x(), down * cell.y()),
                    Tile.of(0, part.id()).withFlips(part.flipX(), part.flipY(), part.diagonal()));
        });
        // Where the selection cuts through the ground, the same tiles go on outside it.
        return new TileExample(
                tiles,
                around(ground.keySet()).stream()
                        .filter(cell -> used.contains(unflippedAt(cells, cell)))
                        .map(cell -> new TileGrid.Cell(cell.x(), down * cell.y()))
                        .collect(Collectors.toSet()));
    }

    private static @Nullable Part unflippedAt(Cells cells, TileGrid.Cell cell) {
        CellContent content = cells.get(cell.x(), cell.y());
        return content == null
                ? null
                : Part.of(
                        content.parts().get(0).tileset(), content.parts().get(0).id());
    }

    /** These cells and their neighbours. */
    private static Set<TileGrid.Cell> around(Set<TileGrid.Cell> cells) {
        Set<TileGrid.Cell> near = new HashSet<>();
        for (TileGrid.Cell cell : cells) {
            for (int place = 0; place < 9; place++) {
                near.add(new TileGrid.Cell(cell.x() + place % 3 - 1, cell.y() + place / 3 - 1));
            }
        }
        return near;
    }
}
