package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.maps.MapLayer;
import com.badlogic.gdx.maps.MapObject;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.TiledMapTileSet;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntMap;
import dev.espalier.inspector.internal.gdx.maps.TiledMapChange.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out how a game's map follows a new version of its file. What differs between the two versions is written, and all
 * else stays as the game has it. Its layers, tiles and objects stay the same Java objects, since the game may hold them.
 */
@SuppressWarnings("ReferenceEquality") // The parts of a map are told apart by identity.
public final class TiledMapMerge {
    private final MapCounterparts inNext;
    private final MapCounterparts inLive;
    private final MapValueMerge values;
    private final MapCellMerge cells;
    private final TiledMapChange change;

    private TiledMapMerge(TiledMap base, TiledMap next, TiledMap live, boolean flipY) {
        inNext = new MapCounterparts(base, next, true);
        inLive = new MapCounterparts(base, live, false);
        MapCounterparts twins = new MapCounterparts(next, live, false);
        for (MapLayer layer : MapMembers.allLayers(base)) {
            Object renamed = twins.of(inNext.of(layer));
            if (renamed != null && inLive.of(layer) == null && inLive.baseOf(renamed) == null) {
                inLive.link(layer, renamed);
            }
        }
        values = new MapValueMerge(inNext, inLive, twins);
        cells = new MapCellMerge(inNext, values, flipY);
        change = new TiledMapChange(live);
    }

    /**
     * Plans the change, and leaves the game's map alone until that is applied.
     *
     * @param base the version that the game's map came from, with the same textures as {@code next} where the images
     *     are the same; or the game's map itself, to make it like {@code next} in everything
     * @param next the new version, which is used up
     */
    public static TiledMapChange plan(TiledMap base, TiledMap next, TiledMap live) {
        return plan(base, next, live, true);
    }

    static TiledMapChange plan(TiledMap base, TiledMap next, TiledMap live, boolean flipY) {
        TiledMapMerge merge = new TiledMapMerge(base, next, live, flipY);
        merge.mergeValues(Part.PROPERTIES, "the map", base, next, live);
        MapMembers.tilesets(next).forEach(merge::mergeTileset);
        merge.mergeList(Part.TILESETS, "the map", base.getTileSets(), next.getTileSets(), live.getTileSets());
        List<MapLayer> layers = MapMembers.allLayers(next);
        merge.mergeChildren("the map", base, next, live);
        layers.forEach(merge::mergeLayer);
        return merge.change;
    }

    private void mergeValues(Part part, String subject, Object base, Object next, Object live) {
        List<String> changed = values.merge(base, next, live, change);
        if (!changed.isEmpty()) {
            change.describe(part, 1, subject + ": " + String.join(", ", changed));
        }
    }

    /** Merges a part's values, and gives its counterpart in the game's map; null if the game has dropped that. */
    private @Nullable Object mergePart(Part part, Object next) {
        Object base = values.continued(next);
        Object live = values.liveOf(next);
        if (base == null) {
            values.adopt(next);
        } else if (live != null) {
            mergeValues(part, nameOf(next), base, next, live);
        } else if (differs(base, next)) {
            change.warnings.add("The game has removed or renamed " + nameOf(base) + ", so its changes were skipped");
        }
        return live;
    }

    private boolean differs(Object base, Object next) {
        TiledMapChange unused = new TiledMapChange(new TiledMap());
        return !values.merge(base, next, base, unused).isEmpty()
                || !ListOrderMerge.isSame(
                        MapMembers.objectsIn(base),
                        MapMembers.objectsIn(next).stream().map(inNext::baseOf).toList())
                || (base instanceof TiledMapTileLayer before
                        && cells.merge(before, (TiledMapTileLayer) next, before, unused) > 0);
    }

    private void mergeTileset(TiledMapTileSet next) {
        if (!(mergePart(Part.TILESETS, next) instanceof TiledMapTileSet live)) {
            return;
        }
        TiledMapTileSet base = (TiledMapTileSet) values.continued(next);
        int described = change.descriptions.size();
        int total = change.total;
        boolean listChanged = false;
        IntMap<TiledMapTile> tiles = new IntMap<>();
        for (TiledMapTile tile : MapMembers.tiles(live)) {
            if (base != null && inLive.baseOf(tile) == null && !values.hasNewTwin(tile)) {
                tiles.put(tile.getId(), tile);
            } else if (inLive.baseOf(tile) != null && inNext.of(inLive.baseOf(tile)) == null) {
                listChanged = true;
                change.describe(Part.TILESETS, 1, "removed " + nameOf(tile));
            }
        }
        for (TiledMapTile tile : MapMembers.tiles(next)) {
            if (mergePart(Part.TILESETS, tile) instanceof TiledMapTile kept) {
                TiledMapTile before = (TiledMapTile) values.continued(tile);
                mergeObjects(Part.TILESETS, before, tile, kept);
                tiles.put(tile.getId(), kept);
                listChanged |= before == null || before.getId() != tile.getId();
                if (before == null && base != null) {
                    change.describe(Part.TILESETS, 1, "new " + nameOf(tile));
                }
            }
        }
        if (listChanged) {
            change.setField(live, "tiles", tiles);
        }
        // A new image or a new first id changes every tile.
        List<String> ofTiles = change.descriptions.subList(described, change.descriptions.size());
        if (!ofTiles.isEmpty()) {
            String summary = ofTiles.get(0) + (ofTiles.size() == 1 ? "" : ", and " + (ofTiles.size() - 1) + " more");
            ofTiles.clear();
            change.total = total;
            change.describe(Part.TILESETS, 1, nameOf(next) + ": " + summary);
        }
    }

    private void mergeLayer(MapLayer next) {
        if (!(mergePart(Part.LAYER_SETTINGS, next) instanceof MapLayer live)) {
            return;
        }
        MapLayer base = (MapLayer) values.continued(next);
        mergeObjects(Part.OBJECTS, base, next, live);
        if (MapMembers.has(next, "layers")) {
            mergeChildren(nameOf(next), base, next, live);
        }
        if (next instanceof TiledMapTileLayer tiles && base == null) {
            cells.adopt(tiles);
        } else if (next instanceof TiledMapTileLayer tiles && base instanceof TiledMapTileLayer before) {
            int changed = cells.merge(before, tiles, (TiledMapTileLayer) live, change);
            if (changed > 0) {
                change.describe(
                        Part.TILES, changed, nameOf(next) + ": " + changed + (changed == 1 ? " tile" : " tiles"));
            }
        }
    }

    private void mergeObjects(Part part, @Nullable Object base, Object next, Object live) {
        List<MapObject> objects = MapMembers.objectsIn(next);
        objects.forEach(object -> mergePart(part, object));
        if (objects.isEmpty() && (base == null || MapMembers.objectsIn(base).isEmpty())) {
            return;
        }
        // A tile makes its list when it is first asked for it.
        Object list = live instanceof TiledMapTile tile ? tile.getObjects() : ((MapLayer) live).getObjects();
        mergeList(
                part,
                nameOf(next),
                base == null ? null : MapMembers.find(base, "objects"),
                MapMembers.find(next, "objects"),
                list);
    }

    private void mergeChildren(String subject, @Nullable Object base, Object next, Object live) {
        Object list = Objects.requireNonNull(MapMembers.find(live, "layers"));
        Object parent = live instanceof MapLayer ? live : null;
        for (Object child : mergeList(
                Part.LAYER_LIST,
                subject,
                base == null ? null : MapMembers.find(base, "layers"),
                MapMembers.find(next, "layers"),
                list)) {
            if (MapMembers.has(child, "parent") && MapMembers.find(child, "parent") != parent) {
                change.setField(child, "parent", parent);
            }
        }
    }

    /** Takes three containers of libGDX's, and gives the new items of the game's, or none if it stays as it is. */
    private List<Object> mergeList(
            Part part, String subject, @Nullable Object base, @Nullable Object next, Object live) {
        List<Object> was = new ArrayList<>();
        for (Object item : MapMembers.items(base, Object.class)) {
            Object own = inLive.of(item);
            if (own != null) {
                was.add(values.successorOf(own));
            }
        }
        List<Object> wanted = MapMembers.items(next, Object.class).stream()
                .<Object>mapMulti((item, into) -> {
                    Object own = values.liveOf(item);
                    if (own != null) {
                        into.accept(own);
                    }
                })
                .toList();
        List<Object> held = MapMembers.items(live, Object.class);
        List<Object> merged = live == next
                ? wanted
                : ListOrderMerge.merge(
                        was,
                        wanted,
                        held.stream()
                                .filter(it -> !values.hasNewTwin(it))
                                .map(values::successorOf)
                                .toList());
        if (ListOrderMerge.isSame(merged, held)) {
            return List.of();
        }
        Array<Object> items = new Array<>();
        merged.forEach(items::add);
        change.setField(live, MapMembers.itemsField(live), items);
        if (live != next) {
            describeList(part, subject, held, merged);
        }
        return merged;
    }

    private void describeList(Part part, String subject, List<Object> before, List<Object> after) {
        Set<Object> inBefore = ListOrderMerge.setOf(before);
        Set<Object> inAfter = ListOrderMerge.setOf(after);
        for (Object item : ListOrderMerge.only(before, it -> !inAfter.contains(it))) {
            change.describe(part, 1, subject + ": removed " + nameOf(item));
        }
        for (Object item : ListOrderMerge.only(after, it -> !inBefore.contains(it))) {
            change.describe(part, 1, subject + ": added " + nameOf(item));
        }
        if (!ListOrderMerge.isSame(
                ListOrderMerge.only(before, inAfter::contains), ListOrderMerge.only(after, inBefore::contains))) {
            change.describe(part, 1, subject + ": a new order");
        }
    }

    private static String nameOf(Object part) {
        if (part instanceof TiledMapTile tile) {
            return "tile " + tile.getId();
        }
        String kind = part instanceof MapLayer ? "layer" : part instanceof MapObject ? "object" : "tileset";
        Object id = part instanceof MapObject object ? object.getProperties().get("id") : null;
        return kind
                + (id == null ? "" : " " + id)
                + (MapMembers.find(part, "name") instanceof String name && !name.isEmpty() ? " \"" + name + "\"" : "");
    }
}
