package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.renderers.BatchTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.HexagonalTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.IsometricStaggeredTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.IsometricTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.OrthogonalTiledMapRenderer;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Blending;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Layer;
import dev.espalier.ecs.internal.inspect.picture.DrawCamera;
import dev.espalier.ecs.internal.inspect.picture.DrawOwner;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes.Kind;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gets every tile of a layer from a new renderer of libGDX's, which draws into a stand-in for a batch. So the tiles lie
 * exactly as that release puts them, and none of the game's own renderer runs. They are white, and have no offset.
 */
final class WholeLayerReader {
    static final List<Class<?>> RENDERERS = List.of(
            OrthogonalTiledMapRenderer.class,
            IsometricTiledMapRenderer.class,
            IsometricStaggeredTiledMapRenderer.class,
            HexagonalTiledMapRenderer.class);

    private static final int TILES_PER_STRIP = 256;

    private record Strip(DrawnTexture texture, RecordedShapes tiles) {}

    private final List<Strip> strips = new ArrayList<>();
    private final float[] vertices = new float[TILES_PER_STRIP * RecordedShapes.SPRITE_FLOATS];
    private final String name;
    private @Nullable Texture texture;
    private int floats;
    private int room = FrameRecording.SHAPES_THAT_FIT;

    /** Reads the layer, on the game's thread. */
    WholeLayerReader(Class<?> gamesRenderer, TiledMap map, float unitScale, TiledMapTileLayer layer) {
        name = Objects.requireNonNullElse(layer.getName(), "");
        int tileWidth = TileLayerStyle.tileWidth(layer);
        int tileHeight = TileLayerStyle.tileHeight(layer);
        BatchTiledMapRenderer renderer = newRenderer(gamesRenderer, map, unitScale);
        float columns = layer.getWidth() + 2;
        float rows = layer.getHeight() + 2;
        float width = tileWidth * unitScale;
        float height = tileHeight * unitScale;
        if (renderer instanceof IsometricTiledMapRenderer) {
            // It culls as if each tile were twice as wide as high.
            float across = (columns + rows) * width / 2;
            renderer.getViewBounds().set(0, -columns * width / 4, across, across / 2);
        } else {
            renderer.getViewBounds().set(-width, -height, (columns + 1) * width, (rows + 1) * height);
        }
        renderer.renderTileLayer(new TiledMapTileLayer(0, 0, tileWidth, tileHeight) {
            @Override
            public int getWidth() {
                return layer.getWidth();
            }

            @Override
            public int getHeight() {
                return layer.getHeight();
            }

            @Override
            public @Nullable Cell getCell(int x, int y) {
                return room < 0 ? null : layer.getCell(x, y);
            }
        });
        endStrip();
    }

    private BatchTiledMapRenderer newRenderer(Class<?> gamesRenderer, TiledMap map, float unitScale) {
        Object batch = Proxy.newProxyInstance(
                WholeLayerReader.class.getClassLoader(), new Class<?>[] {Batch.class}, (self, method, arguments) -> {
                    if (method.getName().equals("draw")) {
                        add((Texture) arguments[0], (float[]) arguments[1]);
                    }
                    return method.getName().equals("getColor") ? new Color(1, 1, 1, 1) : null;
                });
        try {
            return (BatchTiledMapRenderer) RENDERERS.stream()
                    .filter(type -> type.isAssignableFrom(gamesRenderer))
                    .findFirst()
                    .orElseThrow()
                    .getConstructor(TiledMap.class, float.class, Batch.class)
                    .newInstance(map, unitScale, batch);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the map's renderer cannot be made again", e);
        }
    }

    private void add(Texture tileTexture, float[] tile) {
        if (tileTexture != texture || floats == vertices.length) {
            endStrip();
            texture = tileTexture;
        }
        if (--room >= 0) {
            System.arraycopy(tile, 0, vertices, floats, RecordedShapes.SPRITE_FLOATS);
            floats += RecordedShapes.SPRITE_FLOATS;
        }
    }

    private void endStrip() {
        if (texture != null && floats > 0) {
            int count = floats / RecordedShapes.SPRITE_FLOATS;
            float[] copy = Arrays.copyOf(vertices, floats);
            strips.add(new Strip(
                    RecordedDraw.describe(texture),
                    new RecordedShapes(Kind.QUADS, count, RecordedShapes.Layout.SPRITE, copy, 0, null, new int[2])));
            // A strip takes about as much memory as a tile does.
            room--;
        }
        texture = null;
        floats = 0;
    }

    /** For any thread. */
    DrawnFrame toFrame() {
        DrawCamera camera = DrawCamera.ofWindow(0, 0);
        List<DrawBatch> batches = strips.stream()
                .map(strip -> new DrawBatch(
                        "TiledMap",
                        FlushReason.UNBATCHED,
                        Layer.WORLD,
                        camera,
                        Affine2D.IDENTITY,
                        null,
                        Blending.NORMAL,
                        strip.texture,
                        false,
                        false,
                        strip.tiles.convert(Affine2D.IDENTITY)))
                .toList();
        List<String> unreplayed = room >= 0
                ? List.of()
                : List.of("The layer \"" + name + "\" has too many tiles to show whole; about "
                        + FrameRecording.SHAPES_THAT_FIT + " fit in the game's memory.");
        return new DrawnFrame(0, 0, 0, camera, batches, List.of(DrawOwner.NOBODY), List.of(), unreplayed);
    }
}
