package dev.espalier.ecs.level;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A whole number in each cell of a grid with no fixed size, at the entity's {@link WorldTransform}: walls, water, costs.
 * An empty cell is 0. The editor shows it in colours; a game only looks it up. Use it on the world's thread.
 */
@Tooltip("A whole number in each cell, for collision and the like")
public final class IntGrid {
    /** The name and colour that the editor shows for a number. */
    public record Meaning(int value, String name, @Color String color) {}

    @Tooltip("The shape and size of the cells")
    public TileGrid grid = new TileGrid();

    /** Cells may hold other numbers too. */
    @Tooltip("The numbers that the palette offers")
    public List<Meaning> meanings = new ArrayList<>();

    /** From 0 to 1. */
    @Range(min = 0, max = 1)
    @Tooltip("Of its colours in the editor")
    public float opacity = 0.5f;

    /** Shares one scale with {@link Sprite#order}. */
    @Tooltip("Higher is drawn on top; equal orders follow the hierarchy")
    public int order;

    /** Whether the editor shows the grid. A look-up works either way. */
    @Tooltip("Whether the editor shows it while it is not being painted")
    public boolean visible = true;

    /** Null if an edit made it so. */
    @Hidden
    private @Nullable Cells cells = new Cells();

    /** All 0, with square cells of 16 units. */
    public IntGrid() {}

    private Cells cells() {
        if (cells == null) {
            cells = new Cells();
        }
        return cells;
    }

    /** The number in a cell, in constant time. */
    public int get(int x, int y) {
        CellContent content = cells().get(x, y);
        return content == null ? 0 : content.top().id();
    }

    /** Writes a cell; 0 empties it. Columns and rows reach a billion either side of 0. */
    public void set(int x, int y, int value) {
        cells().set(x, y, value == 0 ? null : CellContent.of(value));
    }

    /** The number of cells that are not empty. */
    public int size() {
        return cells().size();
    }

    /** Visits the cells that were not empty when it was called, row by row. */
    public void each(ObjIntConsumer<TileGrid.Cell> action) {
        cells().copy()
                .forEach((x, y, content) ->
                        action.accept(new TileGrid.Cell(x, y), content.top().id()));
    }
}
