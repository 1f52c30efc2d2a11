package dev.espalier.ecs.draw;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellTraversal;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.internal.level.tiles.TilePlacement;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileLayer.RenderOrder;
import dev.espalier.ecs.level.Tileset;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** One pass over a layer. Each distinct content is laid out once, and only shifted for each cell that holds it. */
final class TileLayout {
    private static final Piece.Look NONE = new Piece.Look("", 0, 0, 0, 0, false, false, false, 0, 0, Affine2D.IDENTITY);

    private final TileLayer layer;
    private final TileGrid grid;
    private final List<? extends @Nullable Tileset> tilesets;
    private final BiFunction<Integer, String, String> locate;
    private final IntUnaryOperator colorKeys;
    private final Affine2D world;
    private final IdentityHashMap<CellContent, Piece.Look[]> looks = new IdentityHashMap<>();

    /** {@code locate} turns an image path of the tileset at some position into the one that pieces carry. */
    TileLayout(
            TileLayer layer,
            List<? extends @Nullable Tileset> tilesets,
            BiFunction<Integer, String, String> locate,
            IntUnaryOperator colorKeys,
            Affine2D world) {
        this.layer = layer;
        this.grid = Objects.requireNonNullElseGet(layer.grid, TileGrid::new);
        this.tilesets = tilesets;
        this.locate = locate;
        this.colorKeys = colorKeys;
        this.world = world;
    }

    void visit(Area area, Consumer<Piece> sink) {
        Cells cells = LayerCells.cellsOf(layer);
        double reach = TilesetPictures.reach(tilesets, grid) + (double) cells.reach();
        CellBox box = GridGeometry.cellsNear(grid, world, area.left(), area.top(), area.right(), area.bottom(), reach);
        Piece piece = new Piece(NONE);
        Cells.Visitor visitor = (x, y, content) -> {
            double u = grid.centerX(x, y);
            double v = grid.centerY(x, y);
            for (Piece.Look look : looksOf(content)) {
                if (piece.set(look, world.x(u, v), world.y(u, v)).touches(area)) {
                    sink.accept(piece);
                }
            }
        };
        if (grid.kind == TileGrid.Kind.ISOMETRIC) {
            CellTraversal.diagonals(cells, box, visitor);
        } else if (GridGeometry.inColumns(grid)) {
            CellTraversal.zigzags(cells, box, grid.stagger == TileGrid.Stagger.ODD_COLUMNS ? 0 : 1, visitor);
        } else {
            RenderOrder order = grid.kind == TileGrid.Kind.ORTHOGONAL ? layer.renderOrder : RenderOrder.RIGHT_DOWN;
            boolean leftwards = order == RenderOrder.LEFT_DOWN || order == RenderOrder.LEFT_UP;
            CellTraversal.rows(
                    cells, box, leftwards, order == RenderOrder.RIGHT_UP || order == RenderOrder.LEFT_UP, visitor);
        }
    }

    private Piece.Look[] looksOf(CellContent content) {
        Piece.Look[] known = looks.get(content);
        if (known == null) {
            known = content.parts().stream().map(this::look).toArray(Piece.Look[]::new);
            looks.put(content, known);
        }
        return known;
    }

    private Piece.Look look(CellContent.Part tile) {
        Tileset tileset = tile.tileset() < tilesets.size() ? tilesets.get(tile.tileset()) : null;
        Tileset.Picture picture = tileset == null ? null : TilesetPictures.picture(tileset, tile.id());
        int color = ArgbColors.faded(
                ArgbColors.parse(layer.tint), (double) layer.opacity * tile.opacity() / CellContent.Part.SOLID);
        Affine2D turn = new Affine2D(world.xx(), world.yx(), world.xy(), world.yy(), 0, 0);
        if (tileset == null || picture == null) {
            Affine2D cell =
                    new Affine2D(grid.cellWidth, 0, 0, grid.cellHeight, -grid.cellWidth / 2, -grid.cellHeight / 2);
            return new Piece.Look("", 0, 0, 0, 0, false, false, false, color, 0, turn.times(cell));
        }
        return new Piece.Look(
                locate.apply(tile.tileset(), picture.image()),
                picture.sourceX(),
                picture.sourceY(),
                picture.sourceWidth(),
                picture.sourceHeight(),
                tile.flipX(),
                tile.flipY(),
                tile.diagonal(),
                color,
                colorKeys.applyAsInt(tile.tileset()),
                turn.times(TilePlacement.of(tile, tileset, picture, grid)));
    }
}
