package dev.espalier.editor.panels.tiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.renderers.BatchTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.HexagonalTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.IsometricStaggeredTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.IsometricTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.OrthogonalTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.tiles.StaticTiledMapTile;
import com.badlogic.gdx.math.Matrix4;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.LoadedMap;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.scene.LevelImporter;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GameMapPlacementTest {
    private static final float SCALE = 0.25f;

    @ParameterizedTest
    @CsvSource({
        "orthogonal, y, odd, 5",
        "isometric, y, odd, 5",
        "isometric, y, odd, 6",
        "staggered, y, odd, 6",
        "hexagonal, y, odd, 5",
        "hexagonal, y, odd, 6",
        "hexagonal, y, even, 5",
        "hexagonal, y, even, 6",
        "hexagonal, x, odd, 5",
        "hexagonal, x, even, 6"
    })
    void aCellOfAnImportedMapLiesWhereLibGdxDrawsIt(
            String orientation, String axis, String index, int rows, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(
                folder.resolve("map.tmx"), """
                <map orientation="%s" staggeraxis="%s" staggerindex="%s" hexsidelength="8" tilewidth="32" tileheight="16"
                 width="9" height="%d"><layer id="1" width="9" height="%<d"><data encoding="csv">%s0</data></layer></map>
                """.formatted(orientation, axis, index, rows, "0,".repeat(9 * rows - 1)));
        TiledMap map = new TiledMap();
        map.getProperties().put("staggeraxis", axis);
        map.getProperties().put("staggerindex", index);
        map.getProperties().put("hexsidelength", 8);
        map.getProperties().put("height", rows);
        List<TileLayer> layers = new ArrayList<>();
        List<Transform2D> places = new ArrayList<>();
        try (World world = LevelImporter.read(file).open("map", List.of()).world()) {
            world.each(TileLayer.class, Transform2D.class, (layer, place) -> {
                layers.add(layer);
                places.add(place);
            });
        }
        TileGrid grid = layers.get(0).grid;
        Affine2D toGame = GameMapPlacement.of(grid, new LoadedMap("", "", false, true, rows, SCALE));

        for (int cell = 0; cell < 4; cell++) {
            int column = 2 + cell % 2;
            int row = 1 + cell / 2;
            float[] drawn = drawnCorners(orientation, map, rows, column, row);
            double x = places.get(0).x + grid.centerX(column, row);
            double y = places.get(0).y + grid.centerY(column, row);
            assertThat(toGame.x(x, y)).isCloseTo((drawn[Batch.X1] + drawn[Batch.X3]) / 2, within(1e-4));
            assertThat(toGame.y(x, y)).isCloseTo((drawn[Batch.Y1] + drawn[Batch.Y3]) / 2, within(1e-4));
        }
    }

    private static float[] drawnCorners(String orientation, TiledMap map, int rows, int column, int row) {
        List<float[]> drawn = new ArrayList<>();
        Batch batch = (Batch) Proxy.newProxyInstance(
                Batch.class.getClassLoader(), new Class<?>[] {Batch.class}, (self, method, arguments) -> {
                    if (method.getName().equals("draw")) {
                        drawn.add(((float[]) arguments[1]).clone());
                    }
                    return method.getName().equals("getColor") ? Color.WHITE : null;
                });
        BatchTiledMapRenderer renderer = switch (orientation) {
            case "isometric" -> new IsometricTiledMapRenderer(map, SCALE, batch);
            case "staggered" -> new IsometricStaggeredTiledMapRenderer(map, SCALE, batch);
            case "hexagonal" -> new HexagonalTiledMapRenderer(map, SCALE, batch);
            default -> new OrthogonalTiledMapRenderer(map, SCALE, batch);
        };
        TiledMapTileLayer layer = new TiledMapTileLayer(9, rows, 32, 16);
        layer.setCell(
                column,
                rows - 1 - row,
                new TiledMapTileLayer.Cell().setTile(new StaticTiledMapTile(new CellSizedRegion())));
        renderer.setView(new Matrix4(), -200, -200, 400, 400);
        renderer.renderTileLayer(layer);
        assertThat(drawn).hasSize(1);
        return drawn.get(0);
    }

    /** It needs no texture, and so no OpenGL. */
    private static final class CellSizedRegion extends TextureRegion {
        @Override
        public int getRegionWidth() {
            return 32;
        }

        @Override
        public int getRegionHeight() {
            return 16;
        }
    }
}
