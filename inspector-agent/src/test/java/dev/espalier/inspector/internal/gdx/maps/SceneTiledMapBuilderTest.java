package dev.espalier.inspector.internal.gdx.maps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.objects.RectangleMapObject;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.TmxMapLoader;
import com.badlogic.gdx.maps.tiled.tiles.AnimatedTiledMapTile;
import com.badlogic.gdx.math.Rectangle;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.level.Transform2D;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SceneTiledMapBuilderTest {
    private final World scene = new World();
    private final TilesetDetails details = new TilesetDetails();
    private final TileLayer layer = new TileLayer();
    private final Transform2D place = new Transform2D();
    private final List<String> warnings = new ArrayList<>();

    private TiledMap build(boolean yUp) {
        Entity tileset = scene.create(new Tileset("cave.png", 16, 16, 4), details);
        layer.tilesets.add(TileLayer.TilesetLink.of(tileset));
        scene.create(layer, place);
        Texture sheet = BlankTextures.of(64, 64);
        return SceneTiledMapBuilder.build(
                scene, Scenery.of(scene), yUp, (uri, key) -> new TextureRegion(sheet), warnings::add);
    }

    private static TiledMapTileLayer layerAt(TiledMap map, int index) {
        return (TiledMapTileLayer) map.getLayers().get(index);
    }

    @Test
    void rowsAreTurnedOverAndAStackGetsMoreLayers() {
        layer.set(1, 0, Tile.of(0, 5));
        layer.set(0, 2, Tile.of(0, 1), Tile.of(0, 2));

        TiledMap map = build(false);

        TextureRegion top = layerAt(map, 0).getCell(1, 2).getTile().getTextureRegion();
        assertThat(List.of(top.getRegionX(), top.getRegionY())).containsExactly(16, 16);
        assertThat(layerAt(map, 0).getCell(0, 0).getTile().getId()).isEqualTo(2);
        assertThat(layerAt(map, 1).getCell(0, 0).getTile().getId()).isEqualTo(3);
        assertThat(map.getProperties().get("height")).isEqualTo(3);
        assertThat(warnings).isEmpty();
    }

    @Test
    void withYUpATileIsWhereTheSceneHasIt() {
        place.x = 16;
        place.y = -20;
        layer.set(2, 0, Tile.of(0, 0));

        TiledMapTileLayer built = layerAt(build(true), 0);

        assertThat(built.getCell(3, 0)).isNotNull();
        assertThat(List.of(built.getOffsetX(), built.getOffsetY())).containsExactly(0f, 20f);
    }

    @Test
    void everyFlipShowsAsItDoesFromLibGdxsLoader() {
        for (int flips = 0; flips < 8; flips++) {
            layer.set(flips, 0, Tile.of(0, 0).withFlips((flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0));
        }
        TiledMapTileLayer built = layerAt(build(false), 0);

        var unused = new TmxMapLoader() {
            {
                for (int flips = 0; flips < 8; flips++) {
                    assertThat(look(built.getCell(flips, 0)))
                            .isEqualTo(look(createTileLayerCell((flips & 1) != 0, (flips & 2) != 0, (flips & 4) != 0)));
                }
            }
        };
    }

    /** A vertical flip is a horizontal one and half a turn. */
    private static List<Object> look(TiledMapTileLayer.Cell cell) {
        return List.of(
                cell.getFlipHorizontally() != cell.getFlipVertically(),
                (cell.getRotation() + (cell.getFlipVertically() ? 2 : 0)) % 4);
    }

    @Test
    void aTileHasItsFramesPropertiesAndShapes() {
        details.tiles.add(TileInfo.of(3)
                .withClass("Spikes", List.of(new TileProperty.OfInt("damage", 2)))
                .withFrames(List.of(new TileFrame(3, 100), new TileFrame(4, 50)))
                .withShapes(List.of(TileShape.box(Shape.Kind.RECTANGLE, 0, 12, 16, 4))));
        layer.set(0, 0, Tile.of(0, 3));

        TiledMapTile tile = layerAt(build(false), 0).getCell(0, 0).getTile();

        assertThat(((AnimatedTiledMapTile) tile).getAnimationIntervals()).containsExactly(100, 50);
        assertThat(tile.getProperties().get("damage")).isEqualTo(2);
        assertThat(((RectangleMapObject) tile.getObjects().get(0)).getRectangle())
                .isEqualTo(new Rectangle(0, 0, 16, 4));
    }

    @Test
    void aLayerThatWouldFillTheHeapIsRefused() {
        layer.set(0, 0, Tile.of(0, 0));
        layer.set(100_000, 100_000, Tile.of(0, 0));

        assertThatThrownBy(() -> build(false)).hasMessageContaining("at most 16000000");
    }
}
