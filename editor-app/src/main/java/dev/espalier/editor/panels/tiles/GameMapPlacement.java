package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.protocol.MapMessages.LoadedMap;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.panels.viewport.render.BoundingRect;

/** Says where libGDX's map renderers put what Tiled has at some place. */
final class GameMapPlacement {
    private GameMapPlacement() {}

    /** From the pixels of an imported map, with y down and its left edge at 0, to the units of the game's world. */
    static Affine2D of(TileGrid grid, LoadedMap map) {
        double scale = map.unitScale() > 0 ? map.unitScale() : 1;
        int rows = Math.max(1, map.rows());
        double shift = 0;
        double bottom = Math.max(grid.centerY(0, rows - 1), grid.centerY(1, rows - 1)) + grid.cellHeight / 2;
        if (grid.kind == TileGrid.Kind.ISOMETRIC) {
            bottom = (rows + 1) * grid.cellHeight / 2;
        } else if (grid.kind == TileGrid.Kind.STAGGERED) {
            shift = -grid.cellWidth / 2;
        }
        return map.flipY()
                ? new Affine2D(scale, 0, 0, -scale, shift * scale, bottom * scale)
                : new Affine2D(scale, 0, 0, scale, shift * scale, 0);
    }

    /** How far the renderers move a layer with parallax, while the game's camera shows this part of the world. */
    static Affine2D parallaxShift(LayerParallax parallax, BoundingRect view) {
        return Affine2D.IDENTITY.shifted(view.left() * (1 - parallax.factorX), view.top() * (1 - parallax.factorY));
    }
}
