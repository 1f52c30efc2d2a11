package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.tiled.document.TiledElement;
import dev.espalier.reflect.internal.io.ResourceLimit;
import java.math.BigInteger;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Chooses a map's grid and size, and where the scene lies in it. */
final class TiledMapFrame {
    private static final int CHUNK = 16;
    private static final double TOLERANCE = 1e-3;

    private final TiledExportContext context;
    private final ImportNode info;
    private final List<ExportedEntity> layers;
    private Affine2D toMap;
    private TileGrid grid = new TileGrid();
    private float originX;
    private float widening;
    private int width;
    private int height;
    private boolean infinite;

    /** How many columns and rows each cell moves. */
    private TileGrid.Cell shift = new TileGrid.Cell(0, 0);

    TiledMapFrame(TiledExportContext context) {
        this.context = context;
        ExportedEntity root = context.scene.root;
        info = root == null ? context.absent() : root.get("TiledMapInfo");
        layers = context.scene
                .written()
                .filter(it -> it.tiles != null && it.tiles.grid != null)
                .toList();
        boolean usable = root != null && root.place.inverse().isFinite();
        toMap = root != null && usable ? root.place.inverse() : Affine2D.IDENTITY;
        if (root == null ? context.yUp : context.isUpsideDown(root) && info.isAbsent()) {
            toMap = Affine2D.of(0, 0, 0, 1, -1).times(toMap);
        }
        if (info.isAbsent()) {
            chooseGrid();
        } else {
            keepGrid();
        }
        if (placesCellsItself()) {
            fitPixels();
        } else {
            fitCells();
        }
        if ((long) width * height * Math.max(1, layers.size()) > ResourceLimit.MAP_CELLS.value() && !infinite) {
            if (context.original != null) {
                throw ImportTextReader.refusal(ResourceLimit.MAP_CELLS.refusal("the map"));
            }
            infinite = true;
            context.note(
                    root,
                    "the map is too large to have a fixed size, so it is an infinite one, which libGDX does not load");
        }
    }

    /** Whether layers get no offsets, and their cells and objects lie where the scene shows them. */
    boolean placesCellsItself() {
        return info.isAbsent() && grid.kind == TileGrid.Kind.ORTHOGONAL;
    }

    private static TileGrid gridOf(ExportedEntity layer) {
        return Objects.requireNonNull(layer.tiles).grid;
    }

    static boolean same(TileGrid a, TileGrid b) {
        boolean staggers = a.kind == TileGrid.Kind.STAGGERED || a.kind == TileGrid.Kind.HEXAGONAL;
        return a.kind == b.kind
                && a.cellWidth == b.cellWidth
                && a.cellHeight == b.cellHeight
                && (!staggers || a.stagger == b.stagger)
                && (a.kind != TileGrid.Kind.HEXAGONAL || a.hexSide == b.hexSide);
    }

    /** A scene that was a map has that map's grid, unless all of its layers have been given another. */
    private void keepGrid() {
        ImportNode map = context.original != null ? context.original.map : info;
        grid = TiledProjection.of(map, new SceneDraft(context.target, () -> false))
                .grid();
        if (!layers.isEmpty() && layers.stream().allMatch(it -> same(gridOf(it), gridOf(layers.get(0))))) {
            grid = gridOf(layers.get(0));
        }
        originX = grid.kind == TileGrid.Kind.ISOMETRIC ? map.count("height", 0) * grid.cellWidth / 2 : 0;
    }

    /** Takes the first layer's grid in the pixels of its tiles, or the largest that also fits the other layers. */
    private void chooseGrid() {
        if (layers.isEmpty()) {
            return;
        }
        ExportedEntity first = layers.get(0);
        TileGrid own = gridOf(first);
        double scale = 1 / toMap.times(first.place).scaleX();
        for (TilesetData data : Scenery.of(context.scene.world).tilesets(first.entity)) {
            if (data != null
                    && data.tileset().fit != Tileset.Fit.ORIGINAL
                    && own.cellWidth < data.tileset().tileWidth) {
                scale *= data.tileset().tileWidth / own.cellWidth;
                break;
            }
        }
        if (Double.isFinite(scale) && Math.abs(scale - 1) > TOLERANCE) {
            toMap = Affine2D.of(0, 0, 0, scale, scale).times(toMap);
            context.note(
                    null,
                    "positions and sizes are multiplied by " + TiledElement.rounded(scale)
                            + ", since a map measures in its tiles' pixels");
        }
        grid = new TileGrid(own.kind, cellSize(true), cellSize(false));
        grid.stagger = own.stagger;
        grid.hexSide = own.hexSide;
    }

    private int cellSize(boolean across) {
        BigInteger size = BigInteger.ZERO;
        for (ExportedEntity layer :
                gridOf(layers.get(0)).kind == TileGrid.Kind.ORTHOGONAL ? layers : layers.subList(0, 1)) {
            double cell = (across ? gridOf(layer).cellWidth : gridOf(layer).cellHeight)
                    * place(layer).scaleX();
            BigInteger common = size.gcd(BigInteger.valueOf(Math.round(cell)));
            size = size.signum() == 0 || common.intValue() >= 4 ? common : size;
        }
        return Math.max(1, size.intValue());
    }

    private void fitCells() {
        LevelBounds bounds = context.scene.root == null ? null : context.scene.root.find(LevelBounds.class);
        infinite = info.get("infinite").flag(false);
        width = info.count("width", 0);
        height = info.count("height", 0);
        if (bounds != null && !info.isAbsent()) {
            resize(bounds);
        }
        if (context.original != null) {
            return;
        }
        CellBox painted = layers.stream()
                .map(it -> LayerCells.cellsOf(Objects.requireNonNull(it.tiles)).bounds())
                .reduce(CellBox.EMPTY, CellBox::union);
        CellBox box = new CellBox(0, 0, Math.max(1, width) - 1, Math.max(1, height) - 1).union(painted);
        if (infinite && !painted.isEmpty()) {
            box = new CellBox(
                    painted.left() & -CHUNK,
                    painted.top() & -CHUNK,
                    painted.right() | (CHUNK - 1),
                    painted.bottom() | (CHUNK - 1));
        }
        // An even shift keeps staggered rows and columns as they are.
        shift = new TileGrid.Cell(-(box.left() & -2), -(box.top() & -2));
        width = box.right() + 1 + shift.x();
        height = box.bottom() + 1 + shift.y();
        if (infinite) {
            context.note(context.scene.root, "the infinite map gets a fixed size, since libGDX loads no other");
            infinite = false;
        }
        widening = (grid.kind == TileGrid.Kind.ISOMETRIC ? height * grid.cellWidth / 2 : 0) - originX;
        originX += widening;
        move(shiftX() + widening, shiftY());
    }

    /** The level's rectangle counts where it differs from what the map's size in cells gave. */
    private void resize(LevelBounds bounds) {
        ImportNode map = context.original != null ? context.original.map : info;
        ExportedEntity before = context.scene.root == null ? null : context.before(context.scene.root);
        LevelBounds old = before == null ? null : before.find(LevelBounds.class);
        Area area = projection().areaOf(0, 0, map.count("width", 0), map.count("height", 0));
        double wider = bounds.width - (old != null ? old.width : area.right() - area.left());
        double higher = bounds.height - (old != null ? old.height : area.bottom() - area.top());
        boolean moved = old != null && (bounds.x != old.x || bounds.y != old.y);
        boolean resized = Math.abs(wider) > TOLERANCE || Math.abs(higher) > TOLERANCE;
        if (infinite) {
            if (old != null && (moved || resized)) {
                context.lost(context.scene.root, "an infinite map has no size; its bounds follow its tiles");
            }
            return;
        }
        if (moved || (resized && grid.kind == TileGrid.Kind.ISOMETRIC)) {
            context.lost(
                    context.scene.root,
                    "a map starts at its first cell, and an isometric one takes its size from TiledMapInfo, not LevelBounds");
        }
        if (resized && grid.kind != TileGrid.Kind.ISOMETRIC) {
            double across = (grid.centerX(2, 0) - grid.centerX(0, 0)) / 2;
            double down = (grid.centerY(0, 2) - grid.centerY(0, 0)) / 2;
            width = wider == 0
                    ? width
                    : Math.max(1, map.count("width", 0) + (int) Math.ceil(wider / across - TOLERANCE));
            height = higher == 0
                    ? height
                    : Math.max(1, map.count("height", 0) + (int) Math.ceil(higher / down - TOLERANCE));
        }
    }

    private void fitPixels() {
        DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
        DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
        BiConsumer<ExportedEntity, Area> span = (entity, area) -> {
            Affine2D place = place(entity);
            DoubleStream.of(place.x(area.left(), area.top()), place.x(area.right(), area.bottom()))
                    .filter(Double::isFinite)
                    .forEach(xs);
            DoubleStream.of(place.y(area.left(), area.top()), place.y(area.right(), area.bottom()))
                    .filter(Double::isFinite)
                    .forEach(ys);
        };
        Stream.concat(Stream.ofNullable(context.scene.root), context.scene.written())
                .forEach(entity -> levelArea(entity).ifPresent(area -> span.accept(entity, area)));
        if (xs.getCount() == 0) {
            xs.accept(0);
            ys.accept(0);
            context.scene
                    .written()
                    .filter(it -> it.role == ExportedEntity.Role.OBJECT)
                    .forEach(object -> span.accept(object, new Area(0, 0, 0, 0)));
        }
        for (ExportedEntity layer : layers) {
            CellBox box =
                    LayerCells.cellsOf(Objects.requireNonNull(layer.tiles)).bounds();
            double across = gridOf(layer).cellWidth;
            double down = gridOf(layer).cellHeight;
            if (!box.isEmpty()) {
                span.accept(
                        layer,
                        new Area(
                                box.left() * across,
                                box.top() * down,
                                (box.right() + 1.0) * across,
                                (box.bottom() + 1.0) * down));
            }
        }
        double left = Math.floor(xs.getMin() / grid.cellWidth + TOLERANCE) * grid.cellWidth;
        double top = Math.floor(ys.getMin() / grid.cellHeight + TOLERANCE) * grid.cellHeight;
        width = (int) Math.max(1, Math.ceil((xs.getMax() - left) / grid.cellWidth - TOLERANCE));
        height = (int) Math.max(1, Math.ceil((ys.getMax() - top) / grid.cellHeight - TOLERANCE));
        move(-left, -top);
    }

    private static Optional<Area> levelArea(ExportedEntity entity) {
        LevelBounds bounds = entity.find(LevelBounds.class);
        if (bounds != null) {
            return Optional.of(new Area(bounds.x, bounds.y, bounds.x + bounds.width, bounds.y + bounds.height));
        }
        return entity.shape != null && entity.isBackdrop()
                ? Optional.of(new Area(0, 0, entity.shape.width, entity.shape.height))
                : Optional.empty();
    }

    private void move(double right, double down) {
        toMap = toMap.shifted(right, down);
        if (right != 0 || (down != 0 && !context.yUp)) {
            context.note(
                    context.scene.root,
                    "a map starts at 0, 0, so everything moves by " + TiledElement.rounded(right) + ", "
                            + TiledElement.rounded(down));
        }
    }

    /** From an entity's space to the map's pixels. */
    Affine2D place(ExportedEntity entity) {
        return toMap.times(entity.place);
    }

    TileGrid.Cell shift() {
        return shift;
    }

    /** How far the shift of the cells moves them, in pixels. */
    double shiftX() {
        return grid.centerX(shift.x(), shift.y()) - grid.centerX(0, 0);
    }

    double shiftY() {
        return grid.centerY(shift.x(), shift.y()) - grid.centerY(0, 0);
    }

    /** How much further right an isometric grid starts than it did in the scene. */
    double widening() {
        return widening;
    }

    TiledProjection projection() {
        return new TiledProjection(grid, originX, (int) info.number("skewx", 0), (int) info.number("skewy", 0));
    }

    /** The cells that the map has. */
    CellBox cells() {
        return infinite ? CellBox.ALL : new CellBox(0, 0, width - 1, height - 1);
    }

    void describe(TiledElement map) {
        TiledProjection projection = projection();
        boolean staggers = grid.kind == TileGrid.Kind.STAGGERED || grid.kind == TileGrid.Kind.HEXAGONAL;
        map.put(
                        "orientation",
                        projection.isOblique() ? "oblique" : grid.kind.name().toLowerCase(Locale.ROOT))
                .put("width", width)
                .put("height", height)
                .put("tilewidth", pixels(grid.cellWidth, "tilewidth", staggers))
                .put("tileheight", pixels(grid.cellHeight, "tileheight", staggers))
                .put("infinite", infinite)
                .put("skewx", projection.skewX())
                .put("skewy", projection.skewY())
                .put("parallaxoriginx", info.number("parallaxoriginx", 0))
                .put("parallaxoriginy", info.number("parallaxoriginy", 0));
        if (staggers) {
            map.put("staggeraxis", grid.stagger.name().endsWith("COLUMNS") ? "x" : "y")
                    .put("staggerindex", grid.stagger.name().startsWith("EVEN") ? "even" : "odd");
        }
        if (grid.kind == TileGrid.Kind.HEXAGONAL) {
            map.put("hexsidelength", Math.round(grid.hexSide));
        }
        for (String key : info.isAbsent() ? List.<String>of() : List.of("orientation", "tilewidth", "tileheight")) {
            if (!ImportNode.root(context.target, map.get(key)).text().equals(info.text(key))
                    && context.original != null
                    && !info.text(key).equals(context.original.map.text(key))) {
                context.lost(
                        context.scene.root,
                        "a map takes its orientation and cell size from the grid of its tile layers, not from TiledMapInfo");
            }
        }
    }

    /** The import makes a staggered cell's size even, and an odd one is given back. */
    private long pixels(float cell, String key, boolean staggers) {
        int recorded = info.count(key, 0);
        return staggers && recorded > 0 && Math.abs(recorded - cell) <= 1 ? recorded : Math.max(1, Math.round(cell));
    }

    /** Turns a place on the screen into an object's coordinates, which {@link TiledProjection#project} turns back. */
    static double[] unproject(TiledProjection projection, double x, double y) {
        TileGrid cell = projection.grid();
        if (projection.isIsometric()) {
            double across = x * cell.cellHeight / cell.cellWidth;
            return new double[] {y + across, y - across};
        }
        double right = projection.skewX() / (double) cell.cellHeight;
        double down = projection.skewY() / (double) cell.cellWidth;
        return new double[] {(x - y * right) / (1 - right * down), (y - x * down) / (1 - right * down)};
    }
}
