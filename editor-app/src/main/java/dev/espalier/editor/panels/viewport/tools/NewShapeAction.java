package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.List;
import javafx.geometry.Point2D;

/** The shapes that can be made. One that has no points is a few cells of the grid in size. */
public enum NewShapeAction {
    RECTANGLE("Rectangle", Shape.Kind.RECTANGLE),
    ELLIPSE("Ellipse", Shape.Kind.ELLIPSE),
    POLYGON("Polygon", Shape.Kind.POLYGON),
    PATH("Path", Shape.Kind.POLYLINE),
    POINT("Point", Shape.Kind.POINT);

    public static final String LABEL = "shape";

    public final String title;
    private final Shape.Kind kind;

    NewShapeAction(String title, Shape.Kind kind) {
        this.title = title;
        this.kind = kind;
    }

    /** Whether the user clicks out its points. */
    public boolean hasPoints() {
        return kind == Shape.Kind.POLYGON || kind == Shape.Kind.POLYLINE;
    }

    /**
     * Creates it over everything else that is drawn, at the first of these points of the world. In an imported map it
     * joins a layer of objects.
     */
    public Edit edit(
            String transform,
            String shape,
            FrameLayout drawing,
            List<Point2D> points,
            SnapSettings snap,
            long selected) {
        LevelNode layer = new ObjectLayerChooser(drawing.frame())
                .at(points.get(0).getX(), points.get(0).getY(), selected, title, "");
        Affine2D back = layer == null ? Affine2D.IDENTITY : layer.world().inverse();
        List<Point2D> local = points.stream()
                .map(it -> new Point2D(back.x(it.getX(), it.getY()), back.y(it.getX(), it.getY())))
                .toList();
        Value.Struct.Builder fields = Value.struct().put("kind", kind.name());
        if (hasPoints()) {
            fields.put(
                    "points",
                    Value.items(local.stream()
                            .map(it -> point(it.subtract(local.get(0))))
                            .toList()));
        } else {
            fields.put("width", Value.of((float) (4 * snap.width())))
                    .put("height", Value.of((float) (2 * snap.height())));
        }
        fields.put(
                "strokeWidth", Value.of((float) (1 / drawing.frame().mapping().pixelsPerUnit())));
        fields.put(
                "order",
                drawing.figures().stream().mapToInt(ViewportFigure::order).max().orElse(0));
        return Edit.create(
                LABEL,
                title,
                layer == null ? null : HandleBits.text(layer.entity()),
                Value.struct()
                        .put(transform, point(local.get(0)))
                        .put(shape, fields.build())
                        .build());
    }

    private static Value point(Point2D at) {
        return Value.struct()
                .put("x", Value.of((float) at.getX() + 0f))
                .put("y", Value.of((float) at.getY() + 0f))
                .build();
    }
}
