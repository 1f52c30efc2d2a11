package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import java.util.Map;
import java.util.Set;

/**
 * Tiles of one tileset that were placed by hand, to learn a terrain from. Rows run down, as they are seen.
 *
 * @param filled the cells that have the terrain: those of the tiles, and any around them
 */
public record TileExample(Map<TileGrid.Cell, Tile> tiles, Set<TileGrid.Cell> filled) {}
