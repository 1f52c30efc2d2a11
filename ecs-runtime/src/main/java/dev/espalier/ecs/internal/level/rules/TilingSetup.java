package dev.espalier.ecs.internal.level.rules;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.TilesetData;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An automatic layer's settings, with what they link to.
 *
 * @param rules null if it names none, or they cannot be found
 * @param tilesets by their position in the layer; null for one that cannot be found
 * @param missing a sentence for each link that leads nowhere, apart from the tilesets
 */
public record TilingSetup(
        AutoTiles settings,
        TileGrid grid,
        @Nullable TileRules rules,
        List<@Nullable TilesetData> tilesets,
        List<String> missing) {
    public static final String NO_TILES = "it has AutoTiles, but no TileLayer";
    public static final String UNREADABLE_RULES = "its rule file cannot be read: ";
    public static final String NO_SOURCE = "its source has no IntGrid";
    public static final String NO_RULES = "the entity that it names as its rules has no TileRules";
    public static final String NO_MASK = "its mask is not a TileLayer that is painted by hand";

    /** The cells of the map; all of them if it has no edges. */
    static CellBox mapOf(AutoTiles settings) {
        return settings.columns > 0 && settings.rows > 0
                ? new CellBox(0, 0, settings.columns - 1, settings.rows - 1).intersection(CellBox.ALL)
                : CellBox.ALL;
    }

    /** The same layer with other rules, as for a preview. */
    public TilingSetup withRules(TileRules other) {
        return new TilingSetup(settings, grid, other, tilesets, missing);
    }

    /** The set that the layer follows; null if it follows none, or that one is missing. */
    public @Nullable TerrainSet terrainSet() {
        TilesetData data = tileset(settings.terrainTileset);
        return data == null || settings.terrainSet == null || settings.terrainSet.isEmpty()
                ? null
                : data.terrainSet(settings.terrainSet);
    }

    @Nullable
    TilesetData tileset(int position) {
        return position >= 0 && position < tilesets.size() ? tilesets.get(position) : null;
    }
}
