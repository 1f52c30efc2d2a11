package dev.espalier.inspector.games.painting;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapRenderer;
import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.renderers.HexagonalTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.IsometricStaggeredTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.IsometricTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.OrthoCachedTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.OrthogonalTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.tiles.StaticTiledMapTile;

/** A map of 60 by 50 tiles, of which the camera sees a few, under each of libGDX's renderers. */
final class PaintedMaps {
    private final PaintingKit kit;
    private final TiledMap map = new TiledMap();
    private final TiledMapTileLayer ground = new TiledMapTileLayer(60, 50, 2, 2);

    PaintedMaps(PaintingKit kit) {
        this.kit = kit;
        ground.setName("ground");
        map.getLayers().add(ground);
        map.getProperties().put("hexsidelength", 1);
        TiledMapTile tile = new StaticTiledMapTile(new TextureRegion(kit.sheet));
        for (int cell = 0; cell < 60 * 50; cell++) {
            TiledMapTileLayer.Cell made = new TiledMapTileLayer.Cell();
            made.setTile(tile);
            made.setRotation(cell % 4);
            ground.setCell(cell % 60, cell / 60, made);
        }
    }

    void toggle(int x, int y) {
        ground.setCell(x, y, ground.getCell(x, y) == null ? ground.getCell(0, 0) : null);
    }

    Runnable scene(String name) {
        TiledMapRenderer renderer = switch (name) {
            case "isometric" -> new IsometricTiledMapRenderer(map, 1, kit.batch);
            case "staggered" -> new IsometricStaggeredTiledMapRenderer(map, 1, kit.batch);
            case "hexagonal" -> new HexagonalTiledMapRenderer(map, 1, kit.batch);
            case "cached" -> new OrthoCachedTiledMapRenderer(map, 1);
            default -> new OrthogonalTiledMapRenderer(map, 1, kit.batch);
        };
        OrthographicCamera camera = new OrthographicCamera(20, 10);
        camera.position.set(41, 22, 0);
        camera.update();
        return () -> {
            kit.batch.setColor(Color.WHITE);
            renderer.setView(camera);
            renderer.render();
        };
    }
}
