package dev.espalier.ecs.draw;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellTraversal;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.internal.level.tiles.TilePlacement;
import dev.espalier.ecs.internal.level.tiles.TilesetPictures;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the collision shapes of a layer's tiles in an area. */
final class TileColliderLayout {
    private final TileGrid grid;
    private final List<? extends @Nullable TilesetData> tilesets;
    private final Affine2D world;
    private final Area area;
    private final List<TileCollider> found = new ArrayList<>();

    private TileColliderLayout(
            TileGrid grid, List<? extends @Nullable TilesetData> tilesets, Affine2D world, Area area) {
        this.grid = grid;
        this.tilesets = tilesets;
        this.world = world;
        this.area = area;
    }

    static List<TileCollider> of(
            TileLayer layer, List<? extends @Nullable TilesetData> tilesets, Affine2D world, Area area) {
        TileGrid grid = Objects.requireNonNullElseGet(layer.grid, TileGrid::new);
        TileColliderLayout layout = new TileColliderLayout(grid, tilesets, world, area);
        Cells cells = LayerCells.cellsOf(layer);
        double reach = layout.reach() + (double) cells.reach();
        CellBox box = GridGeometry.cellsNear(grid, world, area.left(), area.top(), area.right(), area.bottom(), reach);
        CellTraversal.rows(cells, box, false, false, (x, y, content) -> {
            for (CellContent.Part tile : content.parts()) {
                layout.add(x, y, tile);
            }
        });
        return layout.found;
    }

    /** A shape may lie outside its tile's picture. */
    private double reach() {
        double reach = 0;
        for (TilesetData data : tilesets) {
            if (data != null) {
                Tileset tileset = data.tileset();
                reach = Math.max(
                        reach,
                        TilesetPictures.reach(List.of(tileset), grid)
                                + data.shapeReach() * TilesetPictures.largestScale(tileset, grid));
            }
        }
        return reach;
    }

    private void add(int x, int y, CellContent.Part tile) {
        TilesetData data = tile.tileset() < tilesets.size() ? tilesets.get(tile.tileset()) : null;
        List<TileShape> shapes = data == null ? List.of() : data.shapes(tile.id());
        Tileset.Picture picture =
                data == null || shapes.isEmpty() ? null : TilesetPictures.picture(data.tileset(), tile.id());
        if (data == null || picture == null) {
            return;
        }
        Affine2D unit = world.times(
                TilePlacement.of(tile, data.tileset(), picture, grid).shifted(grid.centerX(x, y), grid.centerY(x, y)));
        double width = picture.sourceWidth();
        double height = picture.sourceHeight();
        Affine2D place = new Affine2D(
                unit.xx() / width, unit.yx() / width, unit.xy() / height, unit.yy() / height, unit.tx(), unit.ty());
        for (TileShape shape : shapes) {
            TileCollider collider =
                    new TileCollider(new TileGrid.Cell(x, y), data, tile.id(), shape, place, unit.y(0.5, 0.5));
            Area box = collider.bounds();
            if (box.left() <= area.right()
                    && box.right() >= area.left()
                    && box.top() <= area.bottom()
                    && box.bottom() >= area.top()) {
                found.add(collider);
            }
        }
    }
}
