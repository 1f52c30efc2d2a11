package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.MapObject;
import com.badlogic.gdx.maps.MapProperties;
import com.badlogic.gdx.maps.objects.PolygonMapObject;
import com.badlogic.gdx.maps.objects.PolylineMapObject;
import com.badlogic.gdx.maps.objects.RectangleMapObject;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.TiledMapTileSet;
import com.badlogic.gdx.maps.tiled.tiles.AnimatedTiledMapTile;
import com.badlogic.gdx.maps.tiled.tiles.StaticTiledMapTile;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntArray;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.internal.level.tiles.TileShapeOutlines;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes libGDX's tile for each tile of a scene when it is first used, with its frames, properties and shapes. */
final class SceneTiles {
    /** The ids of one tileset begin this far after those of the one before. */
    private static final int IDS_PER_TILESET = 1 << 20;

    private static final boolean HAS_SHAPES = MapMembers.method(TiledMapTile.class, "getObjects") != null;

    private record NumberedTileset(TiledMapTileSet tiles, int firstId) {}

    private final TiledMap map;
    private final SceneTiledMapBuilder.Images images;
    private final Consumer<String> warnings;
    private final IdentityHashMap<TilesetData, NumberedTileset> tilesets = new IdentityHashMap<>();

    SceneTiles(TiledMap map, SceneTiledMapBuilder.Images images, Consumer<String> warnings) {
        this.map = map;
        this.images = images;
        this.warnings = warnings;
    }

    /** Null if it has no picture. */
    @Nullable
    TiledMapTile find(TilesetData data, int id) {
        NumberedTileset set = tilesets.get(data);
        if (set == null) {
            set = add(data);
        }
        TiledMapTile tile = set.tiles.getTile(set.firstId + id);
        if (tile == null) {
            tile = create(data, id);
            if (tile != null) {
                tile.setId(set.firstId + id);
                set.tiles.putTile(tile.getId(), tile);
            }
        }
        return tile;
    }

    private NumberedTileset add(TilesetData data) {
        NumberedTileset set = new NumberedTileset(new TiledMapTileSet(), 1 + tilesets.size() * IDS_PER_TILESET);
        set.tiles.setName(String.valueOf(data.tileset().image).replaceAll("^.*/|\\.\\w+$", ""));
        set.tiles.getProperties().put("firstgid", set.firstId);
        map.getTileSets().addTileSet(set.tiles);
        tilesets.put(data, set);
        if (data.tileset().fit != Tileset.Fit.ORIGINAL) {
            warnings.accept("tileset " + set.tiles.getName() + ": a TiledMap draws tiles at their own size");
        }
        return set;
    }

    private @Nullable TiledMapTile create(TilesetData data, int id) {
        StaticTiledMapTile still = still(data, id);
        if (still == null) {
            return null;
        }
        Array<StaticTiledMapTile> frames = new Array<>();
        IntArray millis = new IntArray();
        for (TileFrame frame : data.frames(id)) {
            StaticTiledMapTile shown = still(data, frame.tile());
            if (shown != null && frame.millis() > 0) {
                frames.add(shown);
                millis.add(frame.millis());
            }
        }
        TiledMapTile tile = frames.size == 0 ? still : new AnimatedTiledMapTile(millis, frames);
        put(tile.getProperties(), data.tile(id).className(), data.properties(id).all());
        if (HAS_SHAPES) {
            for (TileShape shape : data.shapes(id)) {
                MapObject object = objectOf(shape, still.getTextureRegion().getRegionHeight());
                object.setName(shape.name());
                put(
                        object.getProperties(),
                        shape.className(),
                        data.properties(shape.className(), shape.properties()).all());
                tile.getObjects().add(object);
            }
        }
        return tile;
    }

    private @Nullable StaticTiledMapTile still(TilesetData data, int id) {
        Tileset.Picture picture = TilesetPictures.picture(data.tileset(), id);
        TextureRegion image = picture == null ? null : images.find(data.locate(picture.image()), data.colorKey());
        if (picture == null || image == null) {
            return null;
        }
        StaticTiledMapTile tile = new StaticTiledMapTile(new TextureRegion(
                image, picture.sourceX(), picture.sourceY(), picture.sourceWidth(), picture.sourceHeight()));
        tile.setOffsetX(data.tileset().offsetX);
        tile.setOffsetY(0 - data.tileset().offsetY);
        return tile;
    }

    private static MapObject objectOf(TileShape shape, int tileHeight) {
        if ((shape.kind() == Shape.Kind.RECTANGLE && shape.rotation() == 0) || shape.kind() == Shape.Kind.POINT) {
            return new RectangleMapObject(
                    shape.x(), tileHeight - shape.y() - shape.height(), shape.width(), shape.height());
        }
        List<Shape.Vertex> outline = TileShapeOutlines.of(shape);
        Affine2D place = TileShapeOutlines.placeOf(shape);
        float[] vertices = new float[2 * outline.size()];
        for (int i = 0; i < outline.size(); i++) {
            Shape.Vertex corner = outline.get(i);
            vertices[2 * i] = (float) place.x(corner.x(), corner.y());
            vertices[2 * i + 1] = tileHeight - (float) place.y(corner.x(), corner.y());
        }
        if (outline.size() < 2) {
            return new RectangleMapObject(shape.x(), tileHeight - shape.y(), 0, 0);
        }
        return shape.kind() == Shape.Kind.POLYLINE || outline.size() < 3
                ? new PolylineMapObject(vertices)
                : new PolygonMapObject(vertices);
    }

    /** With the types that libGDX's loader gives. */
    private static void put(MapProperties target, String className, List<TileProperty> properties) {
        if (!className.isEmpty()) {
            target.put("type", className);
        }
        for (TileProperty property : properties) {
            if (property instanceof TileProperty.OfBoolean flag) {
                target.put(flag.name(), flag.value());
            } else if (property instanceof TileProperty.OfInt whole) {
                long number = whole.value();
                target.put(whole.name(), number == (int) number ? (Object) (int) number : (Object) number);
            } else if (property instanceof TileProperty.OfFloat decimal) {
                target.put(decimal.name(), (float) decimal.value());
            } else if (property instanceof TileProperty.OfString text) {
                target.put(text.name(), text.value());
            } else if (property instanceof TileProperty.OfFile file) {
                target.put(file.name(), file.value());
            } else if (property instanceof TileProperty.OfColor text) {
                Color color = new Color();
                Color.argb8888ToColor(color, ArgbColors.parse(text.value()));
                target.put(text.name(), color);
            } else if (property instanceof TileProperty.OfGroup group) {
                MapProperties members = new MapProperties();
                put(members, "", group.value());
                target.put(group.name(), members);
            }
        }
    }
}
