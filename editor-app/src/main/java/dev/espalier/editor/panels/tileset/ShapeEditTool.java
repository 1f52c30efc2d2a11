package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.TileShapeOutlines;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** Chooses a collision shape, and moves it or its corners by whole pixels. */
final class ShapeEditTool implements SheetTool {
    private static final int WHOLE_SHAPE = -1;

    private final TilesetEditorModel model;
    private final ShapeChoice choice;
    private final DoubleSupplier zoom;
    private @Nullable TileShape grabbed;
    private Point2D from = Point2D.ZERO;
    private int handle;

    ShapeEditTool(TilesetEditorModel model, ShapeChoice choice, DoubleSupplier zoom) {
        this.model = model;
        this.choice = choice;
        this.zoom = zoom;
    }

    private static Point2D inShape(BoundingRect tile, TileShape shape, At at) {
        Affine2D back = TileShapeOutlines.placeOf(shape).inverse();
        return new Point2D(
                back.x(at.x() - tile.left(), at.y() - tile.top()), back.y(at.x() - tile.left(), at.y() - tile.top()));
    }

    private double slack() {
        return TileShapePainter.HANDLE_PIXELS / zoom.getAsDouble();
    }

    private int handleAt(TileShape shape, Point2D point) {
        List<Shape.Vertex> handles = TileShapePainter.handles(shape);
        return IntStream.range(0, handles.size())
                .boxed()
                .filter(i -> point.distance(handles.get(i).x(), handles.get(i).y()) <= slack())
                .min(Comparator.comparingDouble(
                        i -> point.distance(handles.get(i).x(), handles.get(i).y())))
                .orElse(WHOLE_SHAPE);
    }

    @Override
    public void press(At at) {
        TileShape shape = choice.shape();
        BoundingRect tile = model.layout().box(choice.tile());
        if (shape == null || tile == null || handleAt(shape, inShape(tile, shape, at)) == WHOLE_SHAPE) {
            chooseAt(at);
            shape = choice.shape();
            tile = model.layout().box(choice.tile());
        }
        if (shape != null && tile != null && model.editable.get()) {
            Point2D point = inShape(tile, shape, at);
            handle = handleAt(shape, point);
            if (at.clicks() == 2 && !shape.points().isEmpty()) {
                toggleCorner(shape, point);
            } else {
                grabbed = shape;
                from = new Point2D(at.x(), at.y());
            }
        }
    }

    private void chooseAt(At at) {
        int id = model.layout().idAt(at.x(), at.y());
        BoundingRect tile = model.layout().box(id);
        if (tile == null) {
            choice.choose(ShapeChoice.NONE);
            return;
        }
        List<Integer> others = model.selection.get().contains(id) ? model.selection.get() : List.of();
        model.selection.set(
                Stream.concat(Stream.of(id), others.stream()).distinct().toList());
        List<TileShape> shapes = model.data().shapes(id);
        choice.choose(IntStream.range(0, shapes.size())
                .boxed()
                .filter(i -> boundsOf(shapes.get(i)).grown(slack()).contains(at.x() - tile.left(), at.y() - tile.top()))
                .min(Comparator.comparingDouble(i -> boundsOf(shapes.get(i)).width()
                        + boundsOf(shapes.get(i)).height()))
                .orElse(ShapeChoice.NONE));
    }

    private static BoundingRect boundsOf(TileShape shape) {
        return TileShapeOutlines.of(shape).stream()
                .map(it -> BoundingRect.at(it.x(), it.y()))
                .reduce(BoundingRect.EMPTY, BoundingRect::union);
    }

    /** Removes the corner at a point, or adds one to the side that it lengthens least. */
    private void toggleCorner(TileShape shape, Point2D point) {
        List<Shape.Vertex> points = new ArrayList<>(shape.points());
        boolean closed = shape.kind() == Shape.Kind.POLYGON;
        if (handle == WHOLE_SHAPE) {
            int side = IntStream.range(0, closed ? points.size() : points.size() - 1)
                    .boxed()
                    .min(Comparator.comparingDouble(
                            i -> detour(points.get(i), points.get((i + 1) % points.size()), point)))
                    .orElse(0);
            points.add(side + 1, new Shape.Vertex((float) Math.rint(point.getX()), (float) Math.rint(point.getY())));
        } else if (points.size() > (closed ? 3 : 2)) {
            points.remove(handle);
        }
        choice.edit("Change a collision shape", it -> it.withOutline(it.x(), it.y(), it.width(), it.height(), points));
    }

    private static double detour(Shape.Vertex one, Shape.Vertex other, Point2D via) {
        return via.distance(one.x(), one.y())
                + via.distance(other.x(), other.y())
                - Math.hypot(one.x() - other.x(), one.y() - other.y());
    }

    @Override
    public void drag(At at) {
        TileShape shape = grabbed;
        BoundingRect tile = model.layout().box(choice.tile());
        if (shape != null && tile != null) {
            boolean moved = from.distance(at.x(), at.y()) * zoom.getAsDouble() >= 2;
            TileShape next = moved ? dragged(shape, tile, at) : shape;
            model.preview(choice.change(it -> next));
        }
    }

    private TileShape dragged(TileShape shape, BoundingRect tile, At at) {
        if (handle == WHOLE_SHAPE) {
            return shape.withOutline(
                    shape.x() + (float) Math.rint(at.x() - from.getX()),
                    shape.y() + (float) Math.rint(at.y() - from.getY()),
                    shape.width(),
                    shape.height(),
                    shape.points());
        }
        // The corner lands on a whole pixel of the tile, wherever the shape's own origin is.
        Point2D point = inShape(tile, shape, new At(Math.rint(at.x()), Math.rint(at.y()), false, false, 1));
        Shape.Vertex corner = new Shape.Vertex((float) point.getX(), (float) point.getY());
        if (!shape.points().isEmpty()) {
            List<Shape.Vertex> points = TilesetWidgets.changed(shape.points(), handle, old -> corner);
            return shape.withOutline(shape.x(), shape.y(), shape.width(), shape.height(), points);
        }
        TileShape box = CollisionPreset.between(
                shape.kind(), corner, TileShapePainter.handles(shape).get((handle + 2) % 4));
        Affine2D place = TileShapeOutlines.placeOf(shape);
        return shape.withOutline(
                (float) place.x(box.x(), box.y()),
                (float) place.y(box.x(), box.y()),
                Math.max(1, box.width()),
                Math.max(1, box.height()),
                List.of());
    }

    @Override
    public void release(At at) {
        if (grabbed != null) {
            grabbed = null;
            model.keepPreview("Change a collision shape");
        }
    }

    @Override
    public boolean cancel() {
        boolean dragging = grabbed != null;
        grabbed = null;
        if (dragging) {
            model.dropPreview();
        }
        return dragging;
    }

    @Override
    public boolean key(KeyCode code) {
        boolean deletes = grabbed == null && (code == KeyCode.DELETE || code == KeyCode.BACK_SPACE);
        if (deletes) {
            choice.remove();
        }
        return deletes;
    }

    @Override
    public void paint(SheetPainter painter, @Nullable At pointer) {
        TileShape shape = choice.shape();
        BoundingRect tile = painter.visibleBox(choice.tile());
        if (shape != null && tile != null) {
            TileShapePainter.paintHandles(painter, tile, shape);
        }
    }

    @Override
    public String advice() {
        return "Drag a shape or a corner. A double click adds or removes a polygon's corner, and Delete removes the shape.";
    }

    @Override
    public Cursor cursor() {
        return Cursor.DEFAULT;
    }
}
