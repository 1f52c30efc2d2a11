package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.draw.Pieces;
import dev.espalier.ecs.draw.TileCollider;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellTraversal;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.effects.ShownFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.model.AnimationClock;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.editor.panels.viewport.render.RasterTexture;
import dev.espalier.editor.panels.viewport.render.TileRasters;
import dev.espalier.editor.panels.viewport.render.ViewportLayer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One tile layer or integer grid as the viewport draws it. */
final class TileLayerView implements ViewportLayer {
    private static final float MIN_PAINTED_OPACITY = 0.4f;

    /** Of a grid that is shown only while it is painted, and whose tiles are what the user wants to see. */
    private static final float FOLLOWED_OPACITY = 0.1f;

    private static final BoundingRect UNIT = new BoundingRect(0, 0, 1, 1);

    final LayerCellCache mirror;

    private final LayerPixelCache pages = new LayerPixelCache();
    private final ZoomedOutTilePainter farView = new ZoomedOutTilePainter(this::farColor);
    private final TileTextureCache textures;
    private final Runnable onChanged;
    private final AnimationClock clock;
    private final Map<Integer, RasterTexture> swatches = new HashMap<>();
    private TileLayerSummary.Layer state;
    private TileLayer tiles = new TileLayer();
    private IntGrid numbers = new IntGrid();
    private List<TilesetResolver.Found> links = List.of();
    private List<@Nullable TilesetData> tilesets = new ArrayList<>();
    private boolean awaitsTileset;

    /** Whether the frames of one animation may differ in size, so that the next can cover more than this one. */
    private boolean unevenFrames;

    private double strength = 1;
    private boolean alone;
    private boolean decoded;
    private boolean painted;
    private boolean drawnYUp;
    private int drawnImages;
    private double tileReach;
    private boolean drew;

    TileLayerView(
            WorldSession session,
            TileLayerSummary.Layer state,
            TileTextureCache textures,
            AnimationClock clock,
            Runnable onChanged) {
        this.clock = clock;
        this.state = state;
        this.textures = textures;
        this.onChanged = onChanged;
        this.mirror = new LayerCellCache(session, state, this::changed);
    }

    /** Says whether anything but its cells changed. */
    boolean follow(TileLayerSummary.Layer latest, TilesetResolver library) {
        boolean fresh = !decoded
                || !latest.held().equals(state.held())
                || !latest.problem().equals(state.problem());
        state = latest;
        decoded = true;
        mirror.follow(latest);
        if (fresh && latest.numbers()) {
            numbers = TileComponentCodec.into(
                    new IntGrid(), IntGrid.class, latest.held().fields());
        } else if (fresh) {
            tiles = TileComponentCodec.into(
                    new TileLayer(), TileLayer.class, latest.held().fields());
        }
        List<TilesetResolver.Found> found = tiles.tilesets.stream()
                .map(link -> library.find(link, latest.held().source()))
                .toList();
        if (!fresh && found.equals(links)) {
            return false;
        }
        links = found;
        awaitsTileset =
                found.stream().anyMatch(it -> it.data() == null && it.problem().isEmpty());
        tilesets = new ArrayList<>();
        found.forEach(each -> tilesets.add(each.data()));
        tileReach = TilesetPictures.reach(
                found.stream()
                        .map(TilesetResolver.Found::tileset)
                        .filter(Objects::nonNull)
                        .toList(),
                grid());
        unevenFrames = tilesets.stream()
                .anyMatch(it ->
                        it != null && it.isAnimated() && !it.tileset().pictures.isEmpty());
        forgetPixels();
        return true;
    }

    private void forgetPixels() {
        swatches.clear();
        farView.forgetColors();
        pages.clear();
    }

    TileLayerSummary.Layer state() {
        return state;
    }

    boolean holdsNumbers() {
        return state.numbers();
    }

    @Override
    public TileGrid grid() {
        return holdsNumbers() ? numbers.grid : tiles.grid;
    }

    @Override
    public List<String> images() {
        return links.stream()
                .map(TilesetResolver.Found::tileset)
                .filter(Objects::nonNull)
                .flatMap(it -> Stream.concat(
                        Stream.of(it.image),
                        it.pictures.stream().filter(Objects::nonNull).map(Tileset.Picture::image)))
                .filter(uri -> uri != null && !uri.isEmpty())
                .toList();
    }

    List<TilesetResolver.Found> links() {
        return links;
    }

    List<IntGrid.Meaning> meanings() {
        return numbers.meanings.stream().filter(meaning -> meaning != null).toList();
    }

    boolean isHidden() {
        return !holdsNumbers() && !tiles.visible;
    }

    boolean isStoredVisible() {
        return holdsNumbers() ? numbers.visible : tiles.visible;
    }

    float opacity() {
        return holdsNumbers() ? numbers.opacity : tiles.opacity;
    }

    /** Multiplies its opacity for this user. A layer that is shown alone is drawn even if it is set to be invisible. */
    void setEmphasis(double newStrength, boolean nowAlone) {
        if (strength != newStrength || alone != nowAlone) {
            strength = newStrength;
            alone = nowAlone;
            forgetPixels();
            onChanged.run();
        }
    }

    /** Whether another layer's solo keeps it out of sight. */
    boolean isSuppressed() {
        return strength == 0;
    }

    private int opacityOf(Piece piece) {
        return (int) Math.round((piece.color() >>> 24) * strength);
    }

    /** An integer grid is shown while it is being painted, even if it is set to be invisible. */
    void setPainted(boolean now) {
        if (painted != now && holdsNumbers()) {
            forgetPixels();
            onChanged.run();
        }
        painted = now;
    }

    int colorOf(int value) {
        return TileRasters.colorOf(numbers, value);
    }

    /** Marks the cached cells in this box as changed since they were drawn. */
    void changed(CellBox cells) {
        if (!cells.isEmpty()) {
            pages.invalidate(boxOf(cells).grown(reach()));
        }
        onChanged.run();
    }

    private double reach() {
        return tileReach + (double) Math.max(state.reach(), mirror.cells.reach());
    }

    /** The part of its entity's space that these cells cover. */
    BoundingRect boxOf(CellBox cells) {
        TileGrid grid = grid();
        BoundingRect middles = BoundingRect.EMPTY;
        for (int corner = 0; corner < 8; corner++) {
            // The neighbour of each corner counts too, as it may be the one that is staggered.
            int inset = GridGeometry.isStaggered(grid) ? corner >> 2 : 0;
            int x = (corner & 1) == 0
                    ? Math.min(cells.right(), cells.left() + inset)
                    : Math.max(cells.left(), cells.right() - inset);
            int y = (corner & 2) == 0
                    ? Math.min(cells.bottom(), cells.top() + inset)
                    : Math.max(cells.top(), cells.bottom() - inset);
            for (int[] cell : new int[][] {
                {x, (corner & 2) == 0 ? cells.top() : cells.bottom()},
                {(corner & 1) == 0 ? cells.left() : cells.right(), y}
            }) {
                middles =
                        middles.union(BoundingRect.at(grid.centerX(cell[0], cell[1]), grid.centerY(cell[0], cell[1])));
            }
        }
        return new BoundingRect(
                middles.left() - grid.cellWidth / 2,
                middles.top() - grid.cellHeight / 2,
                middles.right() + grid.cellWidth / 2,
                middles.bottom() + grid.cellHeight / 2);
    }

    @Override
    public long entity() {
        return state.held().entity();
    }

    @Override
    public int order() {
        return holdsNumbers() ? numbers.order : tiles.order;
    }

    @Override
    public BoundingRect extent() {
        return state.bounds().isEmpty() ? BoundingRect.at(0, 0) : boxOf(state.bounds());
    }

    @Override
    public boolean isVisible() {
        return strength > 0
                && (alone || (holdsNumbers() ? painted || numbers.visible : tiles.visible && tiles.opacity > 0));
    }

    @Override
    public void paint(PixelRaster raster, Affine2D toPixels, boolean yUp) {
        mirror.show(GridGeometry.cellsNear(grid(), toPixels, 0, 0, raster.width(), raster.height(), reach()));
        if (yUp != drawnYUp || textures.version() != drawnImages) {
            drawnYUp = yUp;
            drawnImages = textures.version();
            forgetPixels();
        }
        CellBox bounds = mirror.cells.bounds();
        // The tiles of a tileset that is still being read would be crossed out as missing.
        if (bounds.isEmpty() || awaitsTileset) {
            pages.clear();
        } else {
            clock.redrawAt(
                    pages.paint(raster, toPixels, boxOf(bounds).grown(reach()), clock.millis(), this::paintPart));
        }
    }

    /** Whether its rows last ran up the screen, so that each picture was mirrored in place. */
    boolean isDrawnYUp() {
        return drawnYUp;
    }

    /** Gives these cells the layout that this layer's own would have. */
    void layOut(Cells cells, Affine2D map, BoundingRect part, Consumer<Piece> sink) {
        LayerCells.setCells(tiles, cells);
        double[] matrix = {map.xx(), map.yx(), map.xy(), map.yy(), map.tx(), map.ty()};
        Pieces.ofTiles(
                tiles,
                tilesets,
                matrix,
                new Area(part.left(), part.top(), part.right(), part.bottom()),
                clock.millis(),
                sink);
    }

    /** The collision shapes of the cells that have been in view, in the space that {@code map} leads to. */
    List<TileCollider> colliders(Affine2D map, BoundingRect part) {
        LayerCells.setCells(tiles, mirror.cells);
        double[] matrix = {map.xx(), map.yx(), map.xy(), map.yy(), map.tx(), map.ty()};
        return Pieces.collidersOf(
                tiles, tilesets, matrix, new Area(part.left(), part.top(), part.right(), part.bottom()));
    }

    private boolean paintPart(PixelRaster raster, Affine2D map, BoundingRect part) {
        double side = Math.max(Math.max(grid().cellWidth, grid().cellHeight), reach() / TilesetPictures.TURNED);
        if (side * map.stretch() <= ZoomedOutTilePainter.MAX_TILE_PIXELS) {
            return farView.paint(raster, grid(), mirror.cells, map, part);
        }
        return holdsNumbers() ? paintNumbers(raster, map, part) : paintTiles(raster, map, part);
    }

    /** The average colour of a cell, which fills only a share of the box around it unless it is a rectangle. */
    private int farColor(CellContent content) {
        PixelRaster pixel = new PixelRaster(1, 1);
        if (holdsNumbers()) {
            pixel.draw(
                    TileRasters.cell(new TileGrid(), colorOf(content.top().id())), Affine2D.IDENTITY, numbersOpacity());
            return pixel.pixels()[0];
        }
        layOut(
                TileStamp.of(content).cells(),
                Affine2D.IDENTITY,
                boxOf(CellBox.at(0, 0)).grown(reach()),
                piece -> {
                    RasterTexture texture = textures.of(piece);
                    if (texture != null) {
                        RasterTexture average = texture.average(1 / GridGeometry.coverage(grid()));
                        pixel.draw(average, Affine2D.IDENTITY, opacityOf(piece));
                    }
                });
        return pixel.pixels()[0];
    }

    private int numbersOpacity() {
        float opacity = painted || alone ? Math.max(MIN_PAINTED_OPACITY, numbers.opacity) : numbers.opacity;
        if (!alone && !numbers.visible && !mirror.followers.isEmpty()) {
            // A rule may give a value no tile, but a terrain always has one.
            opacity = mirror.followers.stream().anyMatch(AutoLayer::hasTerrain) ? 0 : FOLLOWED_OPACITY;
        }
        return ArgbColors.faded(ArgbColors.WHITE, strength * opacity) >>> 24;
    }

    private boolean paintTiles(PixelRaster raster, Affine2D map, BoundingRect part) {
        drew = false;
        double margin = unevenFrames ? tileReach * map.stretch() : 0;
        layOut(mirror.cells, map, part.grown(margin), piece -> {
            if (piece.changesAt() != ShownFrame.NEVER) {
                pages.expire(UNIT.through(TileRasters.unit(piece, drawnYUp)).grown(margin), piece.changesAt());
            }
            RasterTexture texture = textures.of(piece);
            if (texture != null) {
                drew = true;
                raster.draw(texture, TileRasters.unit(piece, drawnYUp), opacityOf(piece));
            }
        });
        return drew;
    }

    private boolean paintNumbers(PixelRaster raster, Affine2D map, BoundingRect part) {
        TileGrid grid = grid();
        int opacity = numbersOpacity();
        Affine2D cell = new Affine2D(grid.cellWidth, 0, 0, grid.cellHeight, -grid.cellWidth / 2, -grid.cellHeight / 2);
        drew = false;
        CellBox near = GridGeometry.cellsNear(grid, map, part.left(), part.top(), part.right(), part.bottom(), 0);
        CellTraversal.rows(mirror.cells, near, false, false, (x, y, content) -> {
            RasterTexture swatch =
                    swatches.computeIfAbsent(content.top().id(), value -> TileRasters.cell(grid, colorOf(value)));
            drew = true;
            raster.draw(swatch, map.times(cell.shifted(grid.centerX(x, y), grid.centerY(x, y))), opacity);
        });
        return drew;
    }

    @Override
    public String toString() {
        return state.held().name();
    }
}
