package dev.espalier.ecs.autotile;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.LinkResolver;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.rules.HandTiles;
import dev.espalier.ecs.internal.level.rules.WorldTiling;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import java.util.List;

/**
 * Keeps the layers that have {@link AutoTiles} up to date with the integer grids that they follow, just as the editor
 * does. A layer with a broken rule or link is left as it is; {@link #problems} says why. It caches the rule and tileset
 * files that it has read, so keep one. Use it on the world's thread.
 */
public final class AutoTiler {
    private final World world;
    private final WorldTiling tiling;

    private AutoTiler(World world, LinkResolver files) {
        this.world = world;
        tiling = new WorldTiling(world, files);
    }

    /** Reads rule and tileset files from this machine's folders and jars. The world learns the standard components. */
    public static AutoTiler of(World world) {
        return new AutoTiler(world, WorldTiling.LOCAL_FILES);
    }

    /**
     * As {@link #of(World)}, for a game that keeps its files in another way. The resolver is given an absolute URI, or
     * the path as written if the level was not loaded from a file or a resource.
     */
    public static AutoTiler of(World world, LinkResolver files) {
        return new AutoTiler(world, files);
    }

    /** Writes a cell of an entity's {@link IntGrid} and retiles around it, and returns how many cells of tiles changed. */
    public int set(Entity grid, int x, int y, int value) {
        world.get(grid, IntGrid.class).set(x, y, value);
        return retile(grid, x, y, x, y);
    }

    /**
     * Retiles after the values in a box of an entity's {@link IntGrid} were written, and returns how many cells of
     * tiles changed. Both ends of the box count. The cost depends on the box and the rules, and not on the map, so one
     * call for many cells is cheaper than a {@link #set} for each.
     */
    public int retile(Entity grid, int left, int top, int right, int bottom) {
        CellBox box = new CellBox(left, top, right, bottom).intersection(CellBox.ALL);
        int changed = 0;
        for (Entity layer : tiling.layers()) {
            changed += tiling.sourceOf(layer).equals(grid) ? tiling.retile(layer, box) : 0;
        }
        return changed;
    }

    /**
     * Replaces the tiles that are set by hand in a cell of an automatic layer. They lie above the others and outlast
     * retiling, as tiles that are written straight into its {@link TileLayer} do not.
     */
    public void setByHand(Entity layer, int x, int y, Tile... tiles) {
        TileLayer stack = new TileLayer();
        stack.set(x, y, tiles);
        Cells hand = LayerCells.cellsOf(world.get(layer, AutoTiles.class));
        hand.set(
                x,
                y,
                HandTiles.painted(hand.get(x, y), LayerCells.cellsOf(stack).get(x, y)));
        tiling.retileCell(layer, x, y);
    }

    /** Retiles all of every automatic layer, as after a change of seed, and returns how many cells changed. */
    public int retileAll() {
        return tiling.layers().stream().mapToInt(tiling::retile).sum();
    }

    /** A sentence for each broken rule or link, and each painted case that has no tile. It looks at every cell. */
    public List<String> problems() {
        return tiling.problems((data, id) -> TilesetPictures.picture(data.tileset(), id) != null);
    }

    /** Makes the next call read the rule and tileset files again. */
    public void reload() {
        tiling.reload();
    }
}
