package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.level.Shape;
import java.util.List;

/** Converts a Tiled object's outline to a {@link Shape}. */
final class TiledShapes {
    private static final int CURVE_POINTS = 32;

    private TiledShapes() {}

    static Shape of(ResolvedTiledObject object, TiledProjection projection) {
        Shape shape = new Shape();
        shape.pivotX = 0;
        shape.pivotY = 0;
        shape.width = object.extent("width");
        shape.height = object.extent("height");
        String figure = object.figure();
        boolean ellipse = figure.equals("ellipse");
        if (figure.equals("polygon") || figure.equals("polyline")) {
            shape.kind = figure.equals("polygon") ? Shape.Kind.POLYGON : Shape.Kind.POLYLINE;
            object.get(figure)
                    .items()
                    .forEach(corner -> shape.points.add(projection.project(
                            corner.get("x").number(), corner.get("y").number())));
        } else if (figure.equals("point") || (shape.width == 0 && shape.height == 0)) {
            shape.kind = Shape.Kind.POINT;
        } else if (figure.equals("capsule")) {
            float radius = Math.min(shape.width, shape.height) / 2;
            round(shape, radius, radius, projection);
        } else if (!(projection.isIsometric() || projection.isOblique()) || figure.equals("text")) {
            shape.kind = ellipse ? Shape.Kind.ELLIPSE : Shape.Kind.RECTANGLE;
        } else if (ellipse) {
            round(shape, shape.width / 2, shape.height / 2, projection);
        } else {
            shape.kind = Shape.Kind.POLYGON;
            shape.points.addAll(List.of(
                    projection.project(0, 0),
                    projection.project(shape.width, 0),
                    projection.project(shape.width, shape.height),
                    projection.project(0, shape.height)));
        }
        return shape;
    }

    /** Makes it a polygon around its box, with corners of these radii. */
    private static void round(Shape shape, double radiusX, double radiusY, TiledProjection projection) {
        shape.kind = Shape.Kind.POLYGON;
        for (int i = 0; i < CURVE_POINTS; i++) {
            double angle = 2 * Math.PI * (i + 0.5) / CURVE_POINTS;
            double cos = StrictMath.cos(angle);
            double sin = StrictMath.sin(angle);
            shape.points.add(projection.project(
                    (cos > 0 ? shape.width - radiusX : radiusX) + cos * radiusX,
                    (sin > 0 ? shape.height - radiusY : radiusY) + sin * radiusY));
        }
    }
}
