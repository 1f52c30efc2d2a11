package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTile;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.renderers.BatchTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.OrthoCachedTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.renderers.OrthogonalTiledMapRenderer;
import com.badlogic.gdx.maps.tiled.tiles.StaticTiledMapTile;
import com.badlogic.gdx.math.Rectangle;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Numbers the tile layers that the game draws, and notices when their cells change. It keeps none alive. */
final class TileLayerCatalog {
    /** How many cells of a layer are checked in one captured frame. A change to a larger layer shows a little later. */
    private static final int CELLS_PER_CHECK = 2048;

    private final Map<Object, Entry> entries = new WeakHashMap<>();
    private int lastId;

    /** One layer, and how it was last drawn. */
    static final class Entry {
        final int id;
        private final WeakReference<TiledMapTileLayer> layer;
        private WeakReference<TiledMap> map = new WeakReference<>(null);
        private Class<?> renderer = Object.class;
        private float unitScale;
        private float viewX;
        private float viewY;
        private int revision;

        /** Of each run of cells, as a client last got them; empty if none has this revision. */
        private int[] hashes = {};

        private int nextCheck;

        Entry(int id, TiledMapTileLayer layer) {
            this.id = id;
            this.layer = new WeakReference<>(layer);
        }

        private Entry drawnBy(Class<?> type, TiledMap drawnMap, float scale, Rectangle view) {
            if (type != renderer || scale != unitScale) {
                outdate();
            }
            map = map.refersTo(drawnMap) ? map : new WeakReference<>(drawnMap);
            renderer = type;
            unitScale = scale;
            viewX = view.x;
            viewY = view.y;
            return this;
        }

        private void outdate() {
            revision++;
            hashes = new int[0];
        }

        FrameRecording.LayerMark mark(int draw, GlDrawState state, Affine2D projection, Color batchColor) {
            TiledMapTileLayer cells = Objects.requireNonNull(layer.get());
            if (hashes.length > 0) {
                nextCheck = (nextCheck + 1) % hashes.length;
                if (hashes[nextCheck] != hash(cells, nextCheck)) {
                    outdate();
                }
            }
            Affine2D shift = Affine2D.IDENTITY.shifted(
                    TileLayerStyle.offsetX(cells, unitScale, viewX), TileLayerStyle.offsetY(cells, unitScale, viewY));
            return new FrameRecording.LayerMark(
                    draw,
                    id,
                    revision,
                    Objects.requireNonNullElse(cells.getName(), ""),
                    state,
                    projection.times(shift),
                    GlDrawState.argbOf(TileLayerStyle.tint(cells).mul(batchColor)));
        }

        /** Null once the game has let go of the layer or its map. */
        @Nullable
        WholeLayerReader read() {
            TiledMapTileLayer cells = layer.get();
            TiledMap whole = map.get();
            if (cells == null || whole == null) {
                return null;
            }
            int[] now = new int[(int) ((long) cells.getWidth() * cells.getHeight() / CELLS_PER_CHECK) + 1];
            Arrays.setAll(now, run -> hash(cells, run));
            if (hashes.length > 0 && !Arrays.equals(hashes, now)) {
                outdate();
            }
            hashes = now;
            return new WholeLayerReader(renderer, whole, unitScale, cells);
        }

        private static int hash(TiledMapTileLayer layer, int run) {
            int height = layer.getHeight();
            long first = (long) run * CELLS_PER_CHECK;
            int hash = 0;
            int x = height == 0 ? layer.getWidth() : (int) (first / height);
            int y = (int) (first - (long) x * height);
            for (int left = CELLS_PER_CHECK; left > 0 && x < layer.getWidth(); left--) {
                TiledMapTileLayer.Cell cell = layer.getCell(x, y);
                TiledMapTile tile = cell == null ? null : cell.getTile();
                hash *= 31;
                if (cell != null && tile != null) {
                    int flips = (cell.getFlipHorizontally() ? 4 : 0) + (cell.getFlipVertically() ? 8 : 0);
                    // The region of an animated tile changes all the time.
                    Object look = tile instanceof StaticTiledMapTile ? tile.getTextureRegion() : tile;
                    hash += System.identityHashCode(look) + 0x9e3779b1 * (flips + cell.getRotation());
                }
                if (++y == height) {
                    y = 0;
                    x++;
                }
            }
            return hash;
        }
    }

    Entry of(BatchTiledMapRenderer renderer, TiledMapTileLayer layer) {
        return entryOf(layer)
                .drawnBy(renderer.getClass(), renderer.getMap(), renderer.getUnitScale(), renderer.getViewBounds());
    }

    /** The cached renderer has a cache for each of its map's layers, in order. Null if that one has no tiles. */
    @Nullable
    Entry ofCache(Object renderer, int cache) {
        TiledMap map = (TiledMap) EngineReflection.get(CachedRenderer.MAP, renderer);
        if (!(map.getLayers().get(cache) instanceof TiledMapTileLayer layer)) {
            return null;
        }
        return entryOf(layer)
                .drawnBy(
                        OrthogonalTiledMapRenderer.class,
                        map,
                        (Float) EngineReflection.get(CachedRenderer.UNIT_SCALE, renderer),
                        (Rectangle) EngineReflection.get(CachedRenderer.VIEW, renderer));
    }

    private static final class CachedRenderer {
        static final Field MAP = EngineReflection.field(OrthoCachedTiledMapRenderer.class, "map");
        static final Field UNIT_SCALE = EngineReflection.field(OrthoCachedTiledMapRenderer.class, "unitScale");
        static final Field VIEW = EngineReflection.field(OrthoCachedTiledMapRenderer.class, "viewBounds");
    }

    private Entry entryOf(TiledMapTileLayer layer) {
        return entries.computeIfAbsent(layer, first -> new Entry(++lastId, layer));
    }

    @Nullable
    Entry find(int id) {
        return entries.values().stream()
                .filter(entry -> entry.id == id)
                .findFirst()
                .orElse(null);
    }
}
