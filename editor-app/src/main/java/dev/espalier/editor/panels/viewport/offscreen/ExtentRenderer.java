package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.draw.Renderer;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ShapeDrawing;
import dev.espalier.editor.panels.viewport.render.TileRasters;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import java.util.HashMap;
import java.util.Map;

/** Finds the box around what each entity draws. */
final class ExtentRenderer implements Renderer {
    private static final BoundingRect UNIT = new BoundingRect(0, 0, 1, 1);

    private final DrawableLevel level;
    private final Map<Entity, BoundingRect> extents = new HashMap<>();
    private Entity entity = Entity.NONE;

    private ExtentRenderer(DrawableLevel level) {
        this.level = level;
    }

    static Map<Entity, BoundingRect> measure(DrawableLevel level) {
        ExtentRenderer renderer = new ExtentRenderer(level);
        level.scenery.draw(Area.EVERYWHERE, renderer);
        return renderer.extents;
    }

    @Override
    public void startEntity(Entity next) {
        entity = next;
    }

    @Override
    public int imageWidth(String image) {
        return level.textures.width(image);
    }

    @Override
    public int imageHeight(String image) {
        return level.textures.height(image);
    }

    @Override
    public void draw(Piece piece) {
        add(UNIT.through(TileRasters.unit(piece, false)));
    }

    @Override
    public void draw(Shape shape, WorldTransform place) {
        Affine2D map = DrawableLevel.affine(place);
        IntGrid numbers = level.gridOf(entity);
        if (numbers != null) {
            DrawableLevel.eachCell(numbers, CellBox.ALL, (cell, value) -> add(UNIT.through(map.times(cell))));
            return;
        }
        ViewportFigure.OfShape figure = ViewportFigure.OfShape.of(0, map, shape);
        double outline = shape.strokeWidth > 0 ? shape.strokeWidth * map.stretch() / 2 : 0;
        add(figure.bounds().grown(figure.isPoint() ? ShapeDrawing.PIN_RADIUS + 1 : outline));
    }

    private void add(BoundingRect box) {
        if (Double.isFinite(box.width() + box.height())) {
            extents.merge(entity, box, BoundingRect::union);
        }
    }
}
