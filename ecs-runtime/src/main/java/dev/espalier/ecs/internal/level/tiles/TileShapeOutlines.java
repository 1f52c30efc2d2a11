package dev.espalier.ecs.internal.level.tiles;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileShape;
import java.util.ArrayList;
import java.util.List;

/** Gives the corners of a collision shape, in the pixels of its tile. */
public final class TileShapeOutlines {
    private static final int ELLIPSE_CORNERS = 24;

    private TileShapeOutlines() {}

    /** A rectangle's run clockwise from its top left corner. */
    public static List<Shape.Vertex> of(TileShape shape) {
        Affine2D place = placeOf(shape);
        List<Shape.Vertex> corners = new ArrayList<>();
        float width = shape.width();
        float height = shape.height();
        switch (shape.kind()) {
            case RECTANGLE -> {
                corners.add(at(place, 0, 0));
                corners.add(at(place, width, 0));
                corners.add(at(place, width, height));
                corners.add(at(place, 0, height));
            }
            case ELLIPSE -> {
                for (int i = 0; i < ELLIPSE_CORNERS; i++) {
                    Affine2D turn = Affine2D.of(0, 0, 360.0 * i / ELLIPSE_CORNERS, 1, 1);
                    corners.add(at(place, (1 + turn.xx()) * width / 2, (1 + turn.yx()) * height / 2));
                }
            }
            case POINT -> corners.add(at(place, 0, 0));
            case POLYGON, POLYLINE -> shape.points().forEach(it -> corners.add(at(place, it.x(), it.y())));
        }
        return corners;
    }

    /** From the shape's own space to its tile's. */
    public static Affine2D placeOf(TileShape shape) {
        return Affine2D.of(shape.x(), shape.y(), shape.rotation(), 1, 1);
    }

    private static Shape.Vertex at(Affine2D place, double x, double y) {
        return new Shape.Vertex((float) place.x(x, y), (float) place.y(x, y));
    }
}
