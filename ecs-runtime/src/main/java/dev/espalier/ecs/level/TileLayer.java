package dev.espalier.ecs.level;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Tiles on a grid with no fixed size, at the entity's {@link WorldTransform}. Columns and rows reach a billion either
 * side of 0. A cell takes about four bytes, and constant time to read or write. Use it on the world's thread.
 */
@Tooltip("Tiles on a grid with no fixed size")
public final class TileLayer {
    /** Which tiles of an orthogonal grid are drawn later, and so on top: along a row, and then from row to row. */
    public enum RenderOrder {
        RIGHT_DOWN,
        RIGHT_UP,
        LEFT_DOWN,
        LEFT_UP
    }

    /** Where a {@link Tileset} is: on an entity, or failing that in a file. */
    public record TilesetLink(
            @AssetPath @Tooltip("A tileset file, relative to the scene file")
            String file,

            @Tooltip("An entity with a Tileset, which counts instead of the file") @Nullable
            Entity entity) {
        /** A scene file whose first {@code Tileset} is meant, relative to the layer's own scene file. */
        public static TilesetLink of(String file) {
            return new TilesetLink(file, null);
        }

        /** The {@code Tileset} of an entity in the layer's world. */
        public static TilesetLink of(Entity entity) {
            return new TilesetLink("", entity);
        }
    }

    @Tooltip("The shape and size of the cells")
    public TileGrid grid = new TileGrid();

    /** Tiles name these by position, so add to the end. */
    @Tooltip("Tiles name these by position, so add to the end")
    public List<TilesetLink> tilesets = new ArrayList<>();

    @Tooltip("Which overlapping tiles are on top, on an orthogonal grid")
    public RenderOrder renderOrder = RenderOrder.RIGHT_DOWN;

    /** {@code #rrggbb} or {@code #rrggbbaa}, which multiplies each pixel. */
    @Color
    @Tooltip("Multiplies each pixel; white changes nothing")
    public String tint = "#ffffff";

    /** From 0 to 1. Children do not inherit it. */
    @Range(min = 0, max = 1)
    @Tooltip("0 is invisible, 1 is solid")
    public float opacity = 1;

    /** Shares one scale with {@link Sprite#order}. On one entity, at one order, the tiles are under the sprite. */
    @Tooltip("Higher is drawn on top; equal orders follow the hierarchy")
    public int order;

    /** Children do not inherit it. */
    @Tooltip("Whether it is drawn")
    public boolean visible = true;

    /** Null if an edit made it so. */
    @Hidden
    private @Nullable Cells cells = new Cells();

    /** Empty, with square cells of 16 units. */
    public TileLayer() {}

    private Cells cells() {
        if (cells == null) {
            cells = new Cells();
        }
        return cells;
    }

    /** The tiles in a cell, from the bottom up: none, one, or a stack. */
    public List<Tile> get(int x, int y) {
        CellContent content = cells().get(x, y);
        return content == null ? List.of() : tiles(content);
    }

    private static List<Tile> tiles(CellContent content) {
        return content.parts().stream().map(Tile::new).toList();
    }

    /** Replaces what a cell holds with these tiles, from the bottom up. With none, it empties the cell. */
    public void set(int x, int y, Tile... tiles) {
        List<CellContent.Part> parts = new ArrayList<>(tiles.length);
        for (Tile tile : tiles) {
            parts.add(tile.part);
        }
        cells().set(x, y, parts.isEmpty() ? null : new CellContent(parts));
    }

    /** The number of cells that are not empty. */
    public int size() {
        return cells().size();
    }

    /** Visits the cells that were not empty when it was called, row by row. */
    public void each(BiConsumer<TileGrid.Cell, List<Tile>> action) {
        cells().copy().forEach((x, y, content) -> action.accept(new TileGrid.Cell(x, y), tiles(content)));
    }
}
