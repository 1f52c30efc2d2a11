package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.scene.tiled.document.GidGrid;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Converts one layer's tiles to global ids. Tiles that a Tiled layer cannot hold together go into several. */
final class TiledCellExporter {
    private static final double TOLERANCE = 1e-3;
    private static final int MAX_SHEETS = 64;

    /**
     * What the tiles of one Tiled layer share.
     *
     * @param depth the place in a cell's stack, from the bottom
     * @param opacity in thousandths
     */
    record Variant(int depth, float right, float down, int opacity) {
        static final Variant PLAIN = new Variant(0, 0, 0, CellContent.Part.SOLID);
    }

    private final TiledExportContext context;
    private final TiledTilesetTable tilesets;
    private final ExportedEntity layer;
    private final TiledProjection projection;
    private final TileGrid own;
    private final TileGrid.Cell shift;
    private final CellBox inside;
    private final boolean orthogonal;
    private final Affine2D place;
    private final Map<CellContent.Part, Integer> gids = new HashMap<>();
    private final NavigableMap<Variant, GidGrid> grids = new TreeMap<>(Comparator.comparingInt(Variant::depth)
            .thenComparing(it -> !it.equals(Variant.PLAIN))
            .thenComparing(Variant::down)
            .thenComparing(Variant::right)
            .thenComparing(Variant::opacity));
    private int outside;

    /** Takes where the Tiled layer's first cell lies in the map. */
    TiledCellExporter(
            TiledExportContext context,
            TiledMapFrame frame,
            TiledTilesetTable tilesets,
            ExportedEntity layer,
            double layerX,
            double layerY) {
        this.context = context;
        this.tilesets = tilesets;
        this.layer = layer;
        projection = frame.projection();
        own = Objects.requireNonNullElse(Objects.requireNonNull(layer.tiles).grid, projection.grid());
        shift = frame.shift();
        inside = frame.cells();
        orthogonal =
                own.kind == TileGrid.Kind.ORTHOGONAL && projection.grid().kind == own.kind && !projection.isOblique();
        Affine2D at = frame.place(layer).shifted(-layerX, -layerY);
        boolean square = Math.abs(at.yx()) + Math.abs(at.xy()) < TOLERANCE
                && Math.abs(Math.abs(at.xx()) - Math.abs(at.yy())) < TOLERANCE;
        boolean fitted = tilesets.ofLayer(layer).stream()
                .allMatch(it -> it == null || it.data.tileset().fit != Tileset.Fit.ORIGINAL);
        boolean unscaled = Math.abs(Math.abs(at.xx()) - 1) < TOLERANCE || (fitted && frame.placesCellsItself());
        boolean usable = square && unscaled && (orthogonal || (at.xx() > 0 && at.yy() > 0));
        place = usable ? at : Affine2D.IDENTITY.shifted(at.tx(), at.ty());
        if (!usable) {
            context.lost(layer, "a tile layer can be moved, but not turned or scaled");
        }
        if (!orthogonal && !TiledMapFrame.same(own, projection.grid())) {
            context.lost(layer, "a map has one grid, so its tiles lie on that of the map");
        }
    }

    /** From the bottom up; at least one. */
    NavigableMap<Variant, GidGrid> export() {
        LayerCells.cellsOf(Objects.requireNonNull(layer.tiles)).forEach((x, y, content) -> {
            for (int depth = 0; depth < content.parts().size(); depth++) {
                add(x, y, content.parts().get(depth), depth);
            }
        });
        if (outside > 0) {
            context.lost(
                    layer,
                    (outside == 1 ? "a tile lies" : outside + " tiles lie") + " outside the map's "
                            + (inside.right() + 1) + " × " + (inside.bottom() + 1)
                            + " cells; enlarge the map to keep them");
        }
        if (grids.isEmpty()) {
            grids.put(Variant.PLAIN, new GidGrid());
        }
        if (grids.size() > 1) {
            context.note(
                    layer,
                    "a Tiled layer has one tile in a cell, and one offset and opacity, so it is split into several");
        }
        return grids;
    }

    private void add(int x, int y, CellContent.Part part, int depth) {
        int gid = gids.computeIfAbsent(part, this::gid);
        if (gid == 0) {
            return;
        }
        int column = x + shift.x();
        int row = y + shift.y();
        double right = part.dx() - (double) projection.skewX() * (y + 1);
        double down = part.dy() - (double) projection.skewY() * x;
        if (orthogonal) {
            // A tile stands on the bottom left corner of its cell.
            TileGrid grid = projection.grid();
            double left = place.x((x + (place.xx() < 0 ? 1.0 : 0)) * own.cellWidth, 0);
            double bottom = place.y(0, (y + (place.yy() < 0 ? 0 : 1.0)) * own.cellHeight);
            column = (int) Math.floor(left / grid.cellWidth + TOLERANCE);
            row = (int) Math.floor(bottom / grid.cellHeight + TOLERANCE) - 1;
            right = left - column * (double) grid.cellWidth + part.dx() * place.xx();
            down = bottom - (row + 1.0) * grid.cellHeight + part.dy() * place.yy();
        }
        if (!inside.contains(column, row)) {
            outside++;
            return;
        }
        Variant variant = new Variant(depth, snapped(right), snapped(down), part.opacity());
        if (grids.size() >= MAX_SHEETS && !grids.containsKey(variant)) {
            context.lost(
                    layer,
                    "its tiles have over " + MAX_SHEETS
                            + " different offsets and opacities, and the rest are put squarely in their cells");
            variant = new Variant(depth, 0, 0, CellContent.Part.SOLID);
        }
        if (!grids.computeIfAbsent(variant, absent -> new GidGrid()).fill(column, row, gid)) {
            context.lost(layer, "its cells are smaller than the map's, so some tiles are left out");
        }
    }

    private static float snapped(double offset) {
        return Math.round(offset * 100) / 100f;
    }

    private int gid(CellContent.Part part) {
        List<TiledTilesetTable.@Nullable Entry> linked = tilesets.ofLayer(layer);
        TiledTilesetTable.Entry entry = part.tileset() < linked.size() ? linked.get(part.tileset()) : null;
        int gid = entry == null ? 0 : tilesets.gid(entry, part.id());
        if (gid == 0) {
            context.lost(layer, "tiles whose tileset is missing, or that its sheet does not hold whole, are left out");
            return 0;
        }
        boolean hexagonal = projection.grid().kind == TileGrid.Kind.HEXAGONAL;
        boolean flipX = part.flipX();
        boolean flipY = part.flipY();
        boolean diagonal = part.diagonal();
        if (part.rotation() % (hexagonal ? 60 : 90) != 0 || (hexagonal && diagonal)) {
            context.lost(
                    layer, "a tile turns only by " + (hexagonal ? "60 degrees, with no diagonal flip" : "90 degrees"));
        }
        if (hexagonal) {
            int sixths = part.rotation() / 60;
            boolean halfTurn = sixths > 3;
            flipX ^= halfTurn;
            flipY ^= halfTurn;
            diagonal = ((halfTurn ? sixths - 3 : sixths) & 1) != 0;
            gid |= ((halfTurn ? sixths - 3 : sixths) & 2) != 0 ? TiledTilesetIndex.TURN_120 : 0;
        }
        for (int quarter = 0; !hexagonal && quarter < part.rotation() / 90; quarter++) {
            boolean before = flipX;
            flipX = !flipY;
            flipY = before;
            diagonal = !diagonal;
        }
        flipX ^= place.xx() < 0;
        flipY ^= place.yy() < 0 ^ context.isUpsideDown(layer);
        return gid
                | (flipX ? TiledTilesetIndex.FLIP_X : 0)
                | (flipY ? TiledTilesetIndex.FLIP_Y : 0)
                | (diagonal ? TiledTilesetIndex.DIAGONAL : 0);
    }
}
