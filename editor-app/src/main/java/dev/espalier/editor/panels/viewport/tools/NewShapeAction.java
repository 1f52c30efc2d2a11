package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import dev.espalier.reflect.value.Value;
import java.util.List;
import javafx.geometry.Point2D;

/** The shapes that can be made in the middle of the view, each a few cells of the grid in size. */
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

    /** Creates it over everything else that is drawn. */
    public Edit edit(String transform, String shape, FrameLayout drawing, Point2D near, SnapSettings snap) {
        Point2D at = snap.corner(near.getX(), near.getY());
        double w = 2 * snap.width();
        double h = 2 * snap.height();
        Value.Struct.Builder fields = Value.struct().put("kind", kind.name());
        switch (kind) {
            case POLYGON -> fields.put("points", Value.items(List.of(point(0, -h), point(w, h), point(-w, h))));
            case POLYLINE -> fields.put("points", Value.items(List.of(point(-w, 0), point(0, -h), point(w, 0))));
            default -> fields.put("width", Value.of((float) (2 * w))).put("height", Value.of((float) h));
        }
        fields.put(
                "strokeWidth", Value.of((float) (1 / drawing.frame().mapping().pixelsPerUnit())));
        fields.put(
                "order",
                drawing.figures().stream().mapToInt(ViewportFigure::order).max().orElse(0));
        return Edit.create(
                LABEL,
                title,
                null,
                Value.struct()
                        .put(transform, point(at.getX(), at.getY()))
                        .put(shape, fields.build())
                        .build());
    }

    private static Value point(double x, double y) {
        return Value.struct()
                .put("x", Value.of((float) x))
                .put("y", Value.of((float) y))
                .build();
    }
}
