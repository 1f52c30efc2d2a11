package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.MapLayer;
import com.badlogic.gdx.maps.MapProperties;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the tile layers of a scene into a {@link TiledMap}, in pixels and with y up, as libGDX's own loader would give
 * it. The map's property {@code unitScale} is the scale for its renderer. The map owns no texture.
 */
public final class SceneTiledMapBuilder {
    /** A layer of libGDX has an array entry for each cell of its rectangle, empty or not. */
    private static final long MAX_CELLS = 16_000_000;

    /** Gives the whole picture of an image file. */
    public interface Images {
        /**
         * Null if there is no such image.
         *
         * @param colorKey the colour to leave out, as opaque ARGB; 0 for none
         */
        @Nullable
        TextureRegion find(String uri, int colorKey);
    }

    /** A layer with the box of its cells, and the place of its origin in pixels, with y up. */
    private record PlacedLayer(
            Entity entity, TileLayer layer, TileGrid grid, CellBox box, double x, double y, boolean rowsRise) {}

    private final World scene;
    private final Scenery scenery;
    private final TiledMap map = new TiledMap();
    private final SceneTiles tiles;
    private final Set<String> warnings = new LinkedHashSet<>();

    private SceneTiledMapBuilder(World scene, Scenery scenery, Images images) {
        this.scene = scene;
        this.scenery = scenery;
        tiles = new SceneTiles(map, images, warnings::add);
    }

    /**
     * Builds a layer for each {@link TileLayer} from the bottom up, with its entity's name, and one more of that name
     * for each level of its stacked tiles.
     *
     * @param yUp whether the scene's y axis points up, so that the map has the scene's origin; otherwise the map's
     *     origin is at the bottom left corner of all its tiles
     * @param warnings is told once of each thing that a {@code TiledMap} cannot hold
     * @throws EcsException if a layer is too large for libGDX
     */
    public static TiledMap build(World scene, Scenery scenery, boolean yUp, Images images, Consumer<String> warnings) {
        SceneTiledMapBuilder builder = new SceneTiledMapBuilder(scene, scenery, images);
        builder.addLayers(yUp);
        builder.warnings.forEach(warnings);
        return builder.map;
    }

    /** Whether a map came from here, and so from no Tiled file, even if another copy of this class has built it. */
    static boolean hasBuilt(TiledMap map) {
        return map.getProperties().containsKey("unitScale")
                && MapMembers.tilesets(map).stream()
                        .noneMatch(tileset -> tileset.getProperties().containsKey("imagesource"));
    }

    private void addLayers(boolean yUp) {
        List<Entity> entities = new ArrayList<>();
        scene.each(TileLayer.class, (entity, layer) -> entities.add(entity));
        entities.sort(Comparator.<Entity>comparingInt(entity -> scene.get(entity, TileLayer.class).order)
                .thenComparing(this::pathOf, Arrays::compare));
        if (entities.isEmpty()) {
            return;
        }
        float scale = WorldTransform.of(scene, entities.get(0)).scaleX();
        List<PlacedLayer> layers =
                entities.stream().map(entity -> place(entity, scale, yUp)).toList();
        TileGrid grid = layers.get(0).grid;
        CellBox all = layers.stream().map(PlacedLayer::box).reduce(CellBox.at(0, 0), CellBox::union);
        double lift = yUp
                ? 0
                : layers.stream()
                        .mapToDouble(it -> (it.box.bottom() + 1.0) * it.grid.cellHeight - it.y)
                        .reduce(0, Math::max);
        int columns = 0;
        int rows = 0;
        for (PlacedLayer placed : layers) {
            TiledMapTileLayer bottom = placed.grid.kind == TileGrid.Kind.ORTHOGONAL
                    ? addOrthogonal(placed, lift)
                    : addSlanted(placed, all);
            columns = Math.max(columns, bottom.getWidth());
            rows = Math.max(rows, bottom.getHeight());
        }
        MapProperties properties = map.getProperties();
        properties.put("orientation", grid.kind.name().toLowerCase(Locale.ROOT));
        properties.put("width", columns);
        properties.put("height", rows);
        properties.put("tilewidth", Math.round(grid.cellWidth));
        properties.put("tileheight", Math.round(grid.cellHeight));
        properties.put("hexsidelength", Math.round(grid.hexSide));
        properties.put("unitScale", scale);
        if (GridGeometry.isStaggered(grid)) {
            properties.put("staggeraxis", GridGeometry.inColumns(grid) ? "x" : "y");
            properties.put("staggerindex", grid.stagger.name().startsWith("ODD") ? "odd" : "even");
        }
    }

    private int[] pathOf(Entity entity) {
        int[] path = new int[scene.hierarchy().depth(entity) + 1];
        int depth = path.length;
        for (Entity at = entity; at != null; at = scene.hierarchy().parent(at)) {
            path[--depth] = scene.hierarchy().indexOf(at);
        }
        return path;
    }

    private PlacedLayer place(Entity entity, float scale, boolean yUp) {
        TileLayer layer = scene.get(entity, TileLayer.class);
        WorldTransform at = WorldTransform.of(scene, entity);
        if (at.rotation() != 0 || at.scaleX() != scale || Math.abs(at.scaleY()) != scale) {
            warn(entity, "a TiledMap cannot rotate a layer, or scale it apart from the others");
        }
        double perUnit = scale > 0 ? 1.0 / scale : 1;
        CellBox box = LayerCells.cellsOf(layer).bounds();
        return new PlacedLayer(
                entity,
                layer,
                Objects.requireNonNullElseGet(layer.grid, TileGrid::new),
                box.isEmpty() ? CellBox.at(0, 0) : box,
                at.x() * perUnit,
                (yUp ? at.y() : -at.y()) * perUnit,
                at.scaleY() > 0 == yUp);
    }

    /** Empty cells stand in for as much of the offset as they can, so that a cell's place follows from its index. */
    private TiledMapTileLayer addOrthogonal(PlacedLayer placed, double lift) {
        CellBox box = placed.box;
        double width = placed.grid.cellWidth;
        double height = placed.grid.cellHeight;
        double left = placed.x + box.left() * width;
        double bottom = placed.y + lift + (placed.rowsRise ? box.top() : -(box.bottom() + 1.0)) * height;
        long before = Math.max(0, Math.round(left / width));
        long below = Math.max(0, Math.round(bottom / height));
        boolean fits =
                (before + 1.0 + box.right() - box.left()) * (below + 1.0 + box.bottom() - box.top()) <= MAX_CELLS;
        int columns = fits ? (int) before : 0;
        int rows = fits ? (int) below : 0;
        return add(
                placed,
                new CellBox(
                        box.left() - columns,
                        box.top() - (placed.rowsRise ? rows : 0),
                        box.right(),
                        box.bottom() + (placed.rowsRise ? 0 : rows)),
                left - columns * width,
                bottom - rows * height);
    }

    /** These renderers place a cell by the layer's size, so all layers share one box, which keeps the stagger. */
    private TiledMapTileLayer addSlanted(PlacedLayer placed, CellBox all) {
        Entity parent = scene.hierarchy().parent(placed.entity);
        WorldTransform own = WorldTransform.of(scene, placed.entity);
        WorldTransform above = parent == null ? own : WorldTransform.of(scene, parent);
        if (own.x() != above.x() || own.y() != above.y()) {
            warn(placed.entity, "the offset of a layer that is not orthogonal is left out");
        }
        return add(placed, new CellBox(all.left() & ~1, all.top() & ~1, all.right(), all.bottom()), 0, 0);
    }

    private TiledMapTileLayer add(PlacedLayer placed, CellBox box, double x, double y) {
        if (box.area() > MAX_CELLS) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE,
                    "the layer " + nameOf(placed.entity) + " spans " + box.area() + " cells, and at most " + MAX_CELLS
                            + " fit in a layer of a TiledMap");
        }
        List<@Nullable TilesetData> tilesets = scenery.tilesets(placed.entity);
        List<TiledMapTileLayer> stack = new ArrayList<>(List.of(addEmpty(placed, box, x, y)));
        LayerCells.cellsOf(placed.layer).forEach((column, row, content) -> {
            for (int level = 0; level < content.parts().size(); level++) {
                if (level == stack.size()) {
                    stack.add(addEmpty(placed, box, x, y));
                }
                stack.get(level)
                        .setCell(
                                column - box.left(),
                                placed.rowsRise ? row - box.top() : box.bottom() - row,
                                cellOf(placed, content.parts().get(level), tilesets));
            }
        });
        return stack.get(0);
    }

    private TiledMapTileLayer addEmpty(PlacedLayer placed, CellBox box, double x, double y) {
        TiledMapTileLayer layer = new TiledMapTileLayer(
                box.right() - box.left() + 1,
                box.bottom() - box.top() + 1,
                Math.round(placed.grid.cellWidth),
                Math.round(placed.grid.cellHeight));
        layer.setName(nameOf(placed.entity));
        layer.setVisible(placed.layer.visible);
        layer.setOpacity(placed.layer.opacity);
        Color tint = new Color();
        Color.argb8888ToColor(tint, ArgbColors.parse(placed.layer.tint));
        setIfSupported(placed, layer, "TintColor", tint, Color.WHITE);
        // Adding 0 turns a negative zero into the default.
        setIfSupported(placed, layer, "OffsetX", (float) x + 0f, 0f);
        setIfSupported(placed, layer, "OffsetY", (float) -y + 0f, 0f);
        for (Entity at = placed.entity; at != null; at = scene.hierarchy().parent(at)) {
            LayerParallax parallax = scene.find(at, LayerParallax.class);
            if (parallax != null) {
                setIfSupported(placed, layer, "ParallaxX", parallax.factorX, 1f);
                setIfSupported(placed, layer, "ParallaxY", parallax.factorY, 1f);
                break;
            }
        }
        map.getLayers().add(layer);
        return layer;
    }

    private void setIfSupported(PlacedLayer placed, MapLayer layer, String property, Object value, Object usual) {
        if (value.equals(usual)) {
            return;
        }
        Method setter = MapMembers.method(MapLayer.class, "set" + property);
        if (setter == null) {
            warn(placed.entity, "this release of libGDX has no MapLayer.set" + property);
        } else {
            var unused = EngineReflection.call(setter, layer, value);
        }
    }

    private TiledMapTileLayer.@Nullable Cell cellOf(
            PlacedLayer placed, CellContent.Part part, List<@Nullable TilesetData> tilesets) {
        TilesetData tileset = part.tileset() < tilesets.size() ? tilesets.get(part.tileset()) : null;
        TiledMapTile tile = tileset == null ? null : tiles.find(tileset, part.id());
        if (tile == null) {
            warn(placed.entity, "tiles that have no picture are left out");
            return null;
        }
        if (part.rotation() % 90 != 0 || part.dx() != 0 || part.dy() != 0 || part.opacity() != CellContent.Part.SOLID) {
            warn(placed.entity, "a TiledMap has no offset, opacity or free rotation for one cell");
        }
        TiledMapTileLayer.Cell cell = new TiledMapTileLayer.Cell();
        cell.setTile(tile);
        // libGDX flips a picture and then turns it anticlockwise. A diagonal flip is a vertical one and three turns.
        cell.setFlipHorizontally(part.diagonal() ? part.flipY() : part.flipX());
        cell.setFlipVertically(part.diagonal() ? !part.flipX() : part.flipY());
        cell.setRotation(Math.floorMod((part.diagonal() ? 3 : 0) - part.rotation() / 90, 4));
        return cell;
    }

    private String nameOf(Entity entity) {
        return Objects.requireNonNullElse(scene.hierarchy().name(entity), "");
    }

    private void warn(Entity layer, String problem) {
        warnings.add("layer " + nameOf(layer) + ": " + problem);
    }
}
