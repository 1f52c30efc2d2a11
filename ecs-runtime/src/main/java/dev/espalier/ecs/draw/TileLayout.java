package dev.espalier.ecs.draw;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellTraversal;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.effects.ShownFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.internal.level.tiles.TilePlacement;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.TileBorders;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileLayer.RenderOrder;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass over a layer. Each distinct content is laid out once, and only shifted for each cell that holds it. */
final class TileLayout {
    private static final Piece.Look NONE =
            new Piece.Look("", 0, 0, 0, 0, false, false, false, 0, 0, ShownFrame.NEVER, Affine2D.IDENTITY);

    private final TileLayer layer;
    private final TileGrid grid;
    private final List<? extends @Nullable TilesetData> tilesets;
    private final boolean resolved;
    private final Affine2D world;
    private final long millis;
    private final IdentityHashMap<CellContent, Piece.Look[]> looks = new IdentityHashMap<>();

    /** With {@code resolved}, the pieces carry absolute images and their colour keys. */
    TileLayout(
            TileLayer layer,
            List<? extends @Nullable TilesetData> tilesets,
            boolean resolved,
            Affine2D world,
            long millis) {
        this.layer = layer;
        this.grid = Objects.requireNonNullElseGet(layer.grid, TileGrid::new);
        this.tilesets = tilesets;
        this.resolved = resolved;
        this.world = world;
        this.millis = millis;
    }

    void visit(Area area, Consumer<Piece> sink) {
        Cells cells = LayerCells.cellsOf(layer);
        List<@Nullable Tileset> sheets = new ArrayList<>();
        tilesets.forEach(it -> sheets.add(it == null ? null : it.tileset()));
        double reach = TilesetPictures.reach(sheets, grid) + (double) cells.reach();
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
            List<Piece.Look> all = new ArrayList<>();
            for (CellContent.Part tile : content.parts()) {
                all.addAll(looksOf(tile));
            }
            known = all.toArray(new Piece.Look[0]);
            looks.put(content, known);
        }
        return known;
    }

    private List<Piece.Look> looksOf(CellContent.Part tile) {
        TilesetData data = tile.tileset() < tilesets.size() ? tilesets.get(tile.tileset()) : null;
        ShownFrame<TileFrame> shown = data == null || !data.isAnimated()
                ? null
                : ShownFrame.at(data.frames(tile.id()), TileFrame::millis, 0, millis);
        long changesAt = shown == null ? ShownFrame.NEVER : shown.until();
        Tileset.Picture picture = data == null
                ? null
                : TilesetPictures.picture(
                        data.tileset(),
                        shown == null ? tile.id() : shown.frame().tile());
        int color = ArgbColors.faded(
                ArgbColors.parse(layer.tint), (double) layer.opacity * tile.opacity() / CellContent.Part.SOLID);
        Affine2D turn = new Affine2D(world.xx(), world.yx(), world.xy(), world.yy(), 0, 0);
        if (data == null || picture == null) {
            Affine2D cell =
                    new Affine2D(grid.cellWidth, 0, 0, grid.cellHeight, -grid.cellWidth / 2, -grid.cellHeight / 2);
            return List.of(new Piece.Look("", 0, 0, 0, 0, false, false, false, color, 0, changesAt, turn.times(cell)));
        }
        Affine2D place = TilePlacement.of(tile, data.tileset(), picture, grid);
        Piece.Look look = new Piece.Look(
                resolved ? data.locate(picture.image()) : picture.image(),
                picture.sourceX(),
                picture.sourceY(),
                picture.sourceWidth(),
                picture.sourceHeight(),
                tile.flipX(),
                tile.flipY(),
                tile.diagonal(),
                color,
                resolved ? data.colorKey() : 0,
                changesAt,
                turn.times(place));
        TileBorders borders =
                data.tileset().fit == Tileset.Fit.STRETCH ? data.tile(tile.id()).borders() : null;
        return borders == null
                ? List.of(look)
                : look.sliced(
                        new NineSlice(borders.left(), borders.top(), borders.right(), borders.bottom()),
                        place.scaleX(),
                        Math.abs(place.scaleY()));
    }
}
