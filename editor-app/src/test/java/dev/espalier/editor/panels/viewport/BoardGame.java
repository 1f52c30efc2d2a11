package dev.espalier.editor.panels.viewport;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.PolygonRegion;
import com.badlogic.gdx.graphics.g2d.PolygonSpriteBatch;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.renderers.OrthogonalTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.tiles.StaticTiledMapTile;
import com.badlogic.gdx.utils.ScreenUtils;

/**
 * A still Ashley game with y down. Its tokens stand on cells of 20 units, in fields whose names tell nothing, and its
 * board is drawn with each renderer, wrapping and blending.
 */
final class BoardGame {

    static final class Cell implements Component {
        int column;
        int row;
    }

    private BoardGame() {}

    public static void main(String[] args) {
        Lwjgl3ApplicationConfiguration configuration = new Lwjgl3ApplicationConfiguration();
        configuration.setWindowedMode(320, 200);
        configuration.setForegroundFPS(20);
        configuration.setIdleFPS(20);
        configuration.disableAudio(true);
        var unused = new Lwjgl3Application(new Application(), configuration);
    }

    static final class Application extends ApplicationAdapter {
        private final Engine engine = new Engine();

        @Override
        public void create() {
            for (int i = 0; i < 3; i++) {
                Cell cell = new Cell();
                cell.column = 3 + 4 * i;
                cell.row = 8 - i;
                engine.addEntity(new Entity().add(cell));
            }
            engine.addSystem(new BoardSystem());
        }

        @Override
        public void render() {
            engine.update(0);
        }
    }

    static final class BoardSystem extends EntitySystem {
        private final SpriteBatch sprites = new SpriteBatch();
        private final PolygonSpriteBatch polygons = new PolygonSpriteBatch();
        private final ShapeRenderer shapes = new ShapeRenderer();
        private final OrthographicCamera camera = new OrthographicCamera();
        private final Texture sharp = checks(Texture.TextureWrap.Repeat, Texture.TextureFilter.Nearest);
        private final Texture smooth = checks(Texture.TextureWrap.MirroredRepeat, Texture.TextureFilter.Linear);

        private final OrthogonalTiledMapRenderer tiles = new OrthogonalTiledMapRenderer(map(sharp), sprites);

        /** One tile, far outside the window. */
        private static TiledMap map(Texture texture) {
            TiledMapTileLayer layer = new TiledMapTileLayer(500, 4, 2, 2);
            layer.setCell(
                    400, 1, new TiledMapTileLayer.Cell().setTile(new StaticTiledMapTile(new TextureRegion(texture))));
            TiledMap map = new TiledMap();
            map.getLayers().add(layer);
            return map;
        }

        private static Texture checks(Texture.TextureWrap wrap, Texture.TextureFilter filter) {
            Pixmap pixels = new Pixmap(2, 2, Pixmap.Format.RGBA8888);
            pixels.setBlending(Pixmap.Blending.None);
            int[] colors = {0xff4020ff, 0x20c040ff, 0x3050ffff, 0xffffff80};
            for (int i = 0; i < colors.length; i++) {
                pixels.drawPixel(i % 2, i / 2, colors[i]);
            }
            Texture texture = new Texture(pixels);
            texture.setWrap(wrap, wrap);
            texture.setFilter(filter, filter);
            return texture;
        }

        @Override
        public void update(float seconds) {
            ScreenUtils.clear(0.2f, 0.3f, 0.4f, 1);
            camera.setToOrtho(true, 320, 200);
            tiles.setView(camera);
            tiles.render();
            drawBoard();
            sprites.begin();
            for (Entity token : getEngine().getEntities()) {
                Cell cell = token.getComponent(Cell.class);
                sprites.draw(sharp, 20 * cell.column, 20 * cell.row, 20, 20);
            }
            sprites.end();
        }

        private void drawBoard() {
            shapes.setProjectionMatrix(camera.combined);
            shapes.begin(ShapeRenderer.ShapeType.Filled);
            shapes.rect(10, 10, 300, 30, Color.RED, Color.GREEN, Color.BLUE, Color.WHITE);
            shapes.end();
            polygons.setProjectionMatrix(camera.combined);
            polygons.begin();
            polygons.draw(
                    new PolygonRegion(new TextureRegion(sharp), new float[] {0, 0, 8, 0, 0, 8}, new short[] {0, 1, 2}),
                    250,
                    50,
                    12,
                    12);
            polygons.end();
            sprites.setProjectionMatrix(camera.combined);
            sprites.begin();
            sprites.draw(sharp, 10, 50, 60, 60, -1, -1, 2, 2);
            sprites.draw(smooth, 80, 50, 60, 60, -1, -1, 2, 2);
            sprites.setColor(1, 0.5f, 0.25f, 0.5f);
            sprites.draw(sharp, 150, 20, 40, 60);
            sprites.setBlendFunction(GL20.GL_SRC_ALPHA, GL20.GL_ONE);
            sprites.draw(sharp, 200, 20, 40, 60);
            sprites.setBlendFunction(GL20.GL_DST_COLOR, GL20.GL_ZERO);
            sprites.draw(sharp, 40, 20, 60, 40);
            sprites.setBlendFunction(GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA);
            sprites.setColor(Color.WHITE);
            sprites.flush();
            Gdx.gl.glEnable(GL20.GL_SCISSOR_TEST);
            Gdx.gl.glScissor(280, 10, 20, 30);
            sprites.draw(sharp, 260, 140, 60, 60);
            sprites.end();
            Gdx.gl.glDisable(GL20.GL_SCISSOR_TEST);
        }
    }
}
