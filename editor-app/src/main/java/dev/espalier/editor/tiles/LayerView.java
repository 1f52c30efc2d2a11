package dev.espalier.editor.tiles;

import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.draw.Pieces;
import dev.espalier.ecs.internal.cells.CellBox;
import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.ecs.internal.cells.Content;
import dev.espalier.ecs.internal.cells.Layers;
import dev.espalier.ecs.internal.cells.Walks;
import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.internal.geometry.Argb;
import dev.espalier.ecs.internal.tiles.Grids;
import dev.espalier.ecs.internal.tiles.Sheets;
import dev.espalier.ecs.internal.viewport.Tiling;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.raster.Raster;
import dev.espalier.editor.raster.Texture;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.editor.viewport.Box;
import dev.espalier.editor.viewport.Layer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One tile layer or integer grid as the viewport draws it. */
final class LayerView implements Layer {
    private static final List<String> SPARE_COLORS =
            List.of("#8b949e", "#e0434c", "#3d9a50", "#4c9aff", "#ffd95a", "#a371f7", "#f0883e", "#39c5cf");
    private static final float LEAST_PAINTED_OPACITY = 0.4f;

    final Mirror mirror;

    private final Pages pages = new Pages();
    private final FarView farView = new FarView(this::farColor);
    private final Textures textures;
    private final Runnable onChanged;
    private final Map<Integer, Texture> swatches = new HashMap<>();
    private Tiling.Layer state;
    private TileLayer tiles = new TileLayer();
    private IntGrid numbers = new IntGrid();
    private List<Tilesets.Found> links = List.of();
    private List<@Nullable Tileset> tilesets = new ArrayList<>();
    private boolean decoded;
    private boolean painted;
    private boolean drawnYUp;
    private int drawnImages;
    private double tileReach;
    private boolean drew;

    LayerView(WorldSession session, Tiling.Layer state, Textures textures, Runnable onChanged) {
        this.state = state;
        this.textures = textures;
        this.onChanged = onChanged;
        this.mirror = new Mirror(session, state, this::changed);
    }

    /** Says whether anything but its cells changed. */
    boolean follow(Tiling.Layer latest, Tilesets library) {
        boolean fresh = !decoded
                || !latest.held().equals(state.held())
                || !latest.problem().equals(state.problem());
        state = latest;
        decoded = true;
        mirror.follow(latest);
        if (fresh && latest.numbers()) {
            numbers = Decoding.into(new IntGrid(), IntGrid.class, latest.held().fields());
        } else if (fresh) {
            tiles = Decoding.into(
                    new TileLayer(), TileLayer.class, latest.held().fields());
        }
        List<Tilesets.Found> found = tiles.tilesets.stream()
                .map(link -> library.find(link, latest.held().source()))
                .toList();
        if (!fresh && found.equals(links)) {
            return false;
        }
        links = found;
        tilesets = new ArrayList<>();
        found.forEach(each -> tilesets.add(each.tileset()));
        tileReach = Sheets.reach(tilesets, grid());
        forgetPixels();
        return true;
    }

    private void forgetPixels() {
        swatches.clear();
        farView.forgetColors();
        pages.clear();
    }

    Tiling.Layer state() {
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
                .map(Tilesets.Found::tileset)
                .filter(Objects::nonNull)
                .flatMap(it -> Stream.concat(
                        Stream.of(it.image),
                        it.pictures.stream().filter(Objects::nonNull).map(Tileset.Picture::image)))
                .filter(uri -> uri != null && !uri.isEmpty())
                .toList();
    }

    List<Tilesets.Found> links() {
        return links;
    }

    List<IntGrid.Meaning> meanings() {
        return numbers.meanings.stream().filter(meaning -> meaning != null).toList();
    }

    boolean isHidden() {
        return !holdsNumbers() && !tiles.visible;
    }

    /** An integer grid is shown while it is being painted, even if it is set to be invisible. */
    void setPainted(boolean now) {
        if (painted != now && holdsNumbers()) {
            forgetPixels();
            onChanged.run();
        }
        painted = now;
    }

    static String spareColor(int value) {
        return SPARE_COLORS.get(Math.floorMod(value, SPARE_COLORS.size()));
    }

    int colorOf(int value) {
        return Argb.parse(meanings().stream()
                .filter(it -> it.value() == value && it.color() != null)
                .findFirst()
                .map(IntGrid.Meaning::color)
                .orElse(spareColor(value)));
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
    Box boxOf(CellBox cells) {
        TileGrid grid = grid();
        Box middles = Box.EMPTY;
        for (int corner = 0; corner < 8; corner++) {
            // The neighbour of each corner counts too, as it may be the one that is staggered.
            int inset = Grids.isStaggered(grid) ? corner >> 2 : 0;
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
                middles = middles.union(Box.at(grid.centerX(cell[0], cell[1]), grid.centerY(cell[0], cell[1])));
            }
        }
        return new Box(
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
    public Box extent() {
        return state.bounds().isEmpty() ? Box.at(0, 0) : boxOf(state.bounds());
    }

    @Override
    public boolean isVisible() {
        return holdsNumbers() ? painted || numbers.visible : tiles.visible && tiles.opacity > 0;
    }

    @Override
    public void paint(Raster raster, Affine toPixels, boolean yUp) {
        mirror.show(Grids.cellsNear(grid(), toPixels, 0, 0, raster.width(), raster.height(), reach()));
        if (yUp != drawnYUp || textures.version() != drawnImages) {
            drawnYUp = yUp;
            drawnImages = textures.version();
            forgetPixels();
        }
        CellBox bounds = mirror.cells.bounds();
        if (bounds.isEmpty()) {
            pages.clear();
        } else {
            pages.paint(raster, toPixels, boxOf(bounds).grown(reach()), this::paintPart);
        }
    }

    /** Whether its rows last ran up the screen, so that each picture was mirrored in place. */
    boolean isDrawnYUp() {
        return drawnYUp;
    }

    /** Gives these cells the layout that this layer's own would have. */
    void layOut(Cells cells, Affine map, Box part, Consumer<Piece> sink) {
        Layers.lend(tiles, cells);
        double[] matrix = {map.xx(), map.yx(), map.xy(), map.yy(), map.tx(), map.ty()};
        Pieces.ofTiles(tiles, tilesets, matrix, new Area(part.left(), part.top(), part.right(), part.bottom()), sink);
    }

    private boolean paintPart(Raster raster, Affine map, Box part) {
        double side = Math.max(Math.max(grid().cellWidth, grid().cellHeight), reach() / Sheets.TURNED);
        if (side * map.stretch() <= FarView.LARGEST_TILE) {
            return farView.paint(raster, grid(), mirror.cells, map, part);
        }
        return holdsNumbers() ? paintNumbers(raster, map, part) : paintTiles(raster, map, part);
    }

    /** The average colour of a cell, which fills only a share of the box around it unless it is a rectangle. */
    private int farColor(Content content) {
        Raster pixel = new Raster(1, 1);
        if (holdsNumbers()) {
            pixel.draw(Textures.cell(new TileGrid(), colorOf(content.top().id())), Affine.IDENTITY, numbersOpacity());
            return pixel.pixels()[0];
        }
        layOut(
                Stamp.of(content).cells(),
                Affine.IDENTITY,
                boxOf(CellBox.at(0, 0)).grown(reach()),
                piece -> {
                    Texture texture = textures.of(piece);
                    if (texture != null) {
                        Texture average = texture.average(1 / Grids.coverage(grid()));
                        pixel.draw(average, Affine.IDENTITY, piece.color() >>> 24);
                    }
                });
        return pixel.pixels()[0];
    }

    private int numbersOpacity() {
        return Argb.faded(Argb.WHITE, painted ? Math.max(LEAST_PAINTED_OPACITY, numbers.opacity) : numbers.opacity)
                >>> 24;
    }

    private boolean paintTiles(Raster raster, Affine map, Box part) {
        drew = false;
        layOut(mirror.cells, map, part, piece -> {
            Texture texture = textures.of(piece);
            if (texture != null) {
                drew = true;
                raster.draw(texture, Textures.unit(piece, drawnYUp), piece.color() >>> 24);
            }
        });
        return drew;
    }

    private boolean paintNumbers(Raster raster, Affine map, Box part) {
        TileGrid grid = grid();
        int opacity = numbersOpacity();
        Affine cell = new Affine(grid.cellWidth, 0, 0, grid.cellHeight, -grid.cellWidth / 2, -grid.cellHeight / 2);
        drew = false;
        CellBox near = Grids.cellsNear(grid, map, part.left(), part.top(), part.right(), part.bottom(), 0);
        Walks.rows(mirror.cells, near, false, false, (x, y, content) -> {
            Texture swatch = swatches.computeIfAbsent(content.top().id(), value -> Textures.cell(grid, colorOf(value)));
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
