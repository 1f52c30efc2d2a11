package dev.espalier.ecs.level;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about the tiles of one tileset, without searching its lists. It holds the {@link TilesetDetails} as they
 * were when it was made. A tile about which nothing is said has the defaults of {@link TileInfo#of}.
 */
public final class TilesetData {
    private final Tileset tileset;
    private final TilesetDetails details;
    private final int colorKey;
    private final UnaryOperator<String> locate;
    private final Map<Integer, TileInfo> tiles = new HashMap<>();
    private final Map<Integer, TileProperties> properties = new HashMap<>();
    private final Map<String, List<TileProperty>> classes = new HashMap<>();
    private final Map<String, List<TerrainTile>> terrainTiles;
    private final List<TerrainSet> terrainSets;
    private final TileProperties none;
    private final double shapeReach;

    /** The animated tiles in rising order, beside their frames, so that drawing boxes no number. */
    private final int[] animated;

    private final TileFrame[][] frames;

    /** For a tileset with no colour key, whose paths need no resolving. */
    public TilesetData(Tileset tileset, TilesetDetails details) {
        this(tileset, details, 0, UnaryOperator.identity());
    }

    /**
     * Indexes the details.
     *
     * @param colorKey opaque ARGB, or 0
     * @param locate turns a path of the tileset into an absolute URI
     */
    public TilesetData(Tileset tileset, TilesetDetails details, int colorKey, UnaryOperator<String> locate) {
        this.tileset = tileset;
        this.details = details.copy();
        this.colorKey = colorKey;
        this.locate = locate;
        none = new TileProperties(List.of(), List.of(), locate);
        this.details.classes.forEach(it -> classes.put(it.name(), it.properties()));
        for (TileInfo tile : this.details.tiles) {
            tiles.put(tile.id(), tile);
            properties.put(tile.id(), properties(tile.className(), tile.properties()));
        }
        shapeReach = tiles.values().stream()
                .flatMap(tile -> tile.shapes().stream())
                .mapToDouble(shape -> Math.hypot(shape.x(), shape.y())
                        + Math.hypot(shape.width(), shape.height())
                        + shape.points().stream()
                                .mapToDouble(it -> Math.hypot(it.x(), it.y()))
                                .max()
                                .orElse(0))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        terrainSets = List.copyOf(this.details.terrainSets);
        terrainTiles = this.details.terrainTiles.stream()
                .collect(Collectors.groupingBy(TerrainTile::set, Collectors.toUnmodifiableList()));
        animated = tiles.values().stream()
                .filter(tile -> !tile.frames().isEmpty())
                .mapToInt(TileInfo::id)
                .sorted()
                .toArray();
        frames = Arrays.stream(animated)
                .mapToObj(id -> frames(id).toArray(TileFrame[]::new))
                .toArray(TileFrame[][]::new);
    }

    /** How the sheet is cut. This is the component itself, and not a copy. */
    public Tileset tileset() {
        return tileset;
    }

    /** A copy of the details, to change and store. */
    public TilesetDetails details() {
        return details.copy();
    }

    /** The colour that is drawn as transparent, as opaque ARGB; 0 for none. */
    public int colorKey() {
        return colorKey;
    }

    /** The absolute URI of a path in this tileset, such as its image. */
    public String locate(String path) {
        return locate.apply(path);
    }

    /** All that is said about a tile. */
    public TileInfo tile(int id) {
        TileInfo tile = tiles.get(id);
        return tile == null ? TileInfo.of(id) : tile;
    }

    /** How often a tile is chosen among those that fit equally well. */
    public float weight(int id) {
        return tile(id).weight();
    }

    /** A tile's collision shapes. */
    public List<TileShape> shapes(int id) {
        TileInfo tile = tiles.get(id);
        return tile == null ? List.of() : tile.shapes();
    }

    /** No collision shape reaches further than this many pixels from the top left corner of its tile. */
    public double shapeReach() {
        return shapeReach;
    }

    /** A tile's animation; none for a still tile. */
    public List<TileFrame> frames(int id) {
        return tile(id).frames();
    }

    /** Whether any tile has frames. */
    public boolean isAnimated() {
        return animated.length > 0;
    }

    /** The tile that is drawn for this one at a time. The animation repeats, and a still tile gives itself. */
    public int frameAt(int id, long millis) {
        int position = Arrays.binarySearch(animated, id);
        if (position < 0) {
            return id;
        }
        long total = 0;
        for (TileFrame frame : frames[position]) {
            total += Math.max(0, frame.millis());
        }
        long rest = total == 0 ? 0 : Math.floorMod(millis, total);
        for (TileFrame frame : frames[position]) {
            rest -= Math.max(0, frame.millis());
            if (rest < 0) {
                return frame.tile();
            }
        }
        return frames[position][0].tile();
    }

    /** A tile's properties over the defaults of its class. */
    public TileProperties properties(int id) {
        return properties.getOrDefault(id, none);
    }

    /** The properties of a shape or a terrain, over the defaults of its class. */
    public TileProperties properties(String className, List<TileProperty> own) {
        return new TileProperties(classes.getOrDefault(className, List.of()), own, locate);
    }

    public List<TerrainSet> terrainSets() {
        return terrainSets;
    }

    /** The set that has this name, or else had it; null if there is none. */
    public @Nullable TerrainSet terrainSet(String name) {
        return terrainSets.stream()
                .filter(set -> set.name().equals(name) || set.formerNames().contains(name))
                .min(Comparator.comparing(set -> !set.name().equals(name)))
                .orElse(null);
    }

    /** The tiles that are marked in the set of this name. */
    public List<TerrainTile> terrainTiles(String set) {
        TerrainSet found = terrainSet(set);
        return terrainTiles.getOrDefault(found == null ? set : found.name(), List.of());
    }
}
