package dev.espalier.ecs.level;

import dev.espalier.reflect.annotation.Tooltip;
import java.util.ArrayList;
import java.util.List;

/**
 * The terrains, collision shapes, properties and animations of this entity's {@link Tileset}. {@link TilesetData} looks
 * them up. Write the fields freely on the world's thread.
 */
@Tooltip("The terrains, collision shapes, properties and animations of this entity's tileset")
public final class TilesetDetails {
    @Tooltip("Classes of tiles, with their default properties")
    public List<TileClass> classes = new ArrayList<>();

    @Tooltip("The tiles that have more than a picture")
    public List<TileInfo> tiles = new ArrayList<>();

    @Tooltip("Groups of terrains that can border on each other")
    public List<TerrainSet> terrainSets = new ArrayList<>();

    @Tooltip("Where each tile shows which terrain")
    public List<TerrainTile> terrainTiles = new ArrayList<>();

    /** Creates details with nothing in them. */
    public TilesetDetails() {}

    /** A copy with lists of its own, and no nulls. */
    public TilesetDetails copy() {
        TilesetDetails copy = new TilesetDetails();
        copy.classes.addAll(RecordDefaults.items(classes));
        copy.tiles.addAll(RecordDefaults.items(tiles));
        copy.terrainSets.addAll(RecordDefaults.items(terrainSets));
        copy.terrainTiles.addAll(RecordDefaults.items(terrainTiles));
        return copy;
    }

    /** Whether every list is empty. */
    public boolean isEmpty() {
        return RecordDefaults.items(classes).isEmpty()
                && RecordDefaults.items(tiles).isEmpty()
                && RecordDefaults.items(terrainSets).isEmpty()
                && RecordDefaults.items(terrainTiles).isEmpty();
    }
}
