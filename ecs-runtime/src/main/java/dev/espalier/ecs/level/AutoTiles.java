package dev.espalier.ecs.level;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.Range;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says that the tiles of this entity's {@link TileLayer} follow from the values of an {@link IntGrid}. A cell shows its
 * terrain tile, then the tiles of the rules, then the tiles that were set by hand, which this component holds. The layer
 * stores the result, so a game that only draws it can ignore this. Write the fields freely on the world's thread.
 */
@Tooltip("Makes this entity's tiles follow the values of an integer grid")
public final class AutoTiles {
    /** Which part of a tile one painted value gives its terrain to. Later releases may add more. */
    public enum Painted {
        /** The whole tile of the same column and row. */
        CELLS,
        /** The top left corner of the tile of the same column and row; the top corner of a diamond. */
        CORNERS,
        /** A corner, a side or the middle: the middle of tile x, y is the value at 2x + 1, 2y + 1. */
        HALF_CELLS
    }

    @Tooltip("The entity whose integer grid is painted; none for this entity")
    public @Nullable Entity source;

    /** The name of a terrain set in one of the layer's tilesets, whose terrains the values are; empty for none. */
    @Tooltip("A terrain set in one of the layer's tilesets; empty for none")
    public String terrainSet = "";

    /** A position in {@link TileLayer#tilesets}. */
    @Range(min = 0)
    @Tooltip("Which of the layer's tilesets has the terrain set")
    public int terrainTileset;

    @Tooltip("Which part of a tile a painted terrain stands for")
    public Painted painted = Painted.CELLS;

    /** A scene file whose first {@link TileRules} is meant, relative to the layer's own scene file; empty for none. */
    @AssetPath
    @Tooltip("A rule file, relative to the scene file")
    public String rulesFile = "";

    @Tooltip("An entity with TileRules, which counts instead of the file")
    public @Nullable Entity rules;

    /** The names of the {@link TileRules.Group#optional} groups that run here. */
    @Tooltip("The names of the optional groups of rules that run here")
    public List<String> optionalGroups = new ArrayList<>();

    /** See {@link TileRules.Group#biomes}. */
    @Tooltip("This layer's biomes, which groups of rules may ask for")
    public List<String> biomes = new ArrayList<>();

    @Tooltip("Another seed gives other random choices")
    public int seed;

    /** With {@link #rows}, the size of the map from cell 0, 0, for {@link TileRule#outside}; 0 if it has no edges. */
    @Range(min = 0)
    @Tooltip("The width of the map in cells; 0 if it has no edges")
    public int columns;

    @Range(min = 0)
    @Tooltip("The height of the map in cells; 0 if it has no edges")
    public int rows;

    @Tooltip("A tile layer; no rule runs in a cell where that has a tile")
    public @Nullable Entity mask;

    /** The tiles that were set by hand. Null if an edit made it so. */
    @Hidden
    @SuppressWarnings("UnusedVariable") // Read as a layer's cells are, by reflection.
    private @Nullable Cells cells = new Cells();

    /** With no terrain set and no rules. */
    public AutoTiles() {}
}
