package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer.Cell;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Merges the cells of a tile layer. A cell is the same cell if it has the same column and row in the file. */
@SuppressWarnings("ReferenceEquality") // Tiles are told apart by identity.
final class MapCellMerge {
    private final MapCounterparts inNext;
    private final MapValueMerge values;
    private final boolean flipY;

    /** @param flipY whether the file's last row is a layer's row 0 */
    MapCellMerge(MapCounterparts inNext, MapValueMerge values, boolean flipY) {
        this.inNext = inNext;
        this.values = values;
        this.flipY = flipY;
    }

    /** Plans the writes, and gives the number of cells that differ between base and next. */
    int merge(TiledMapTileLayer base, TiledMapTileLayer next, TiledMapTileLayer live, TiledMapChange change) {
        int width = next.getWidth();
        int height = next.getHeight();
        @Nullable
        Cell[][] resized = width == base.getWidth() && height == base.getHeight() ? null : new Cell[width][height];
        int baseShift = flipY ? base.getHeight() - height : 0;
        int shift = flipY ? live.getHeight() - height : 0;
        int changed = 0;
        for (int x = 0; x < width; x++) {
            for (int y = 0; y < height; y++) {
                Cell wanted = next.getCell(x, y);
                Cell held = live.getCell(x, y + shift);
                Cell cell;
                if (same(base.getCell(x, y + baseShift), wanted)) {
                    cell = held == null || held.getTile() == null
                            ? held
                            : showing(held, (TiledMapTile) values.successorOf(held.getTile()));
                } else {
                    cell = adopted(wanted);
                    changed++;
                }
                if (resized != null) {
                    resized[x][y] = cell;
                } else if (cell != held) {
                    change.setCell(live, x, y + shift, cell);
                }
            }
        }
        if (resized != null) {
            change.setField(live, "cells", resized);
            change.setField(live, "width", width);
            change.setField(live, "height", height);
        }
        return changed;
    }

    /** Gives a new layer the game's own tiles. */
    void adopt(TiledMapTileLayer next) {
        for (int x = 0; x < next.getWidth(); x++) {
            for (int y = 0; y < next.getHeight(); y++) {
                next.setCell(x, y, adopted(next.getCell(x, y)));
            }
        }
    }

    private boolean same(@Nullable Cell base, @Nullable Cell next) {
        return (base == null || next == null)
                ? base == next
                : inNext.baseOf(next.getTile()) == base.getTile()
                        && base.getRotation() == next.getRotation()
                        && base.getFlipHorizontally() == next.getFlipHorizontally()
                        && base.getFlipVertically() == next.getFlipVertically();
    }

    private @Nullable Cell adopted(@Nullable Cell cell) {
        if (cell != null && cell.getTile() != null) {
            cell.setTile((TiledMapTile) Objects.requireNonNullElse(values.liveOf(cell.getTile()), cell.getTile()));
        }
        return cell;
    }

    private static Cell showing(Cell cell, TiledMapTile tile) {
        if (tile == cell.getTile()) {
            return cell;
        }
        Cell copy = new Cell();
        copy.setTile(tile);
        copy.setRotation(cell.getRotation());
        copy.setFlipHorizontally(cell.getFlipHorizontally());
        copy.setFlipVertically(cell.getFlipVertically());
        return copy;
    }
}
