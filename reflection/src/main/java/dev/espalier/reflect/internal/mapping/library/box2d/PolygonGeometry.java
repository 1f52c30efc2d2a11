package dev.espalier.reflect.internal.mapping.library.box2d;

import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import java.util.List;

/** Tests of a polygon's vertices that decide whether and how Box2D can take them. */
final class PolygonGeometry {
    /** libGDX's Box2D merges vertices that are closer than the root of 0.0025, and asserts that three are left. */
    static final double MIN_VERTEX_DISTANCE = 0.0501;

    private static final double RECTANGLE_TOLERANCE = 1e-4;

    private PolygonGeometry() {}

    /** Twice the area of a triangle, negative if it is clockwise. */
    static double turn(Vec2 a, Vec2 b, Vec2 c) {
        return ((double) b.x() - a.x()) * ((double) c.y() - a.y())
                - ((double) b.y() - a.y()) * ((double) c.x() - a.x());
    }

    /** Whether each vertex is clearly on the same side of each edge, in either winding. */
    static boolean isConvex(List<Vec2> vertices) {
        int count = vertices.size();
        double side = Math.signum(turn(vertices.get(0), vertices.get(1), vertices.get(2)));
        double extent = Math.sqrt(
                vertices.stream().mapToDouble(Vec2::lengthSquared).max().orElse(0));
        for (int edge = 0; edge < count; edge++) {
            Vec2 from = vertices.get(edge);
            Vec2 to = vertices.get((edge + 1) % count);
            for (int other = 2; other < count; other++) {
                Vec2 vertex = vertices.get((edge + other) % count);
                // Box2D works in floats, whose rounding error grows with the distance from the origin.
                if (side * turn(from, to, vertex) <= 1e-6 * Math.max(1, extent * from.distanceTo(to))) {
                    return false;
                }
            }
        }
        return true;
    }

    static boolean hasCloseVertices(List<Vec2> vertices) {
        for (int i = 0; i < vertices.size(); i++) {
            for (int j = 0; j < i; j++) {
                if (vertices.get(i).distanceTo(vertices.get(j)) < MIN_VERTEX_DISTANCE) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether Box2D would keep the vertices in this order. It starts a hull at the lowest of the rightmost. */
    static boolean startsAsHull(List<Vec2> vertices) {
        Vec2 first = vertices.get(0);
        return vertices.stream()
                .noneMatch(other -> other.x() > first.x() || (other.x() == first.x() && other.y() < first.y()));
    }

    /** Whether these are the corners of a rectangle, anticlockwise. */
    static boolean isRectangle(List<Vec2> corners) {
        if (corners.size() != 4 || turn(corners.get(0), corners.get(1), corners.get(2)) < 0) {
            return false;
        }
        Vec2 a = corners.get(0);
        Vec2 b = corners.get(1);
        Vec2 c = corners.get(2);
        Vec2 d = corners.get(3);
        double diagonal = a.distanceTo(c);
        double tolerance = RECTANGLE_TOLERANCE * diagonal + 4 * Math.ulp((float) Math.sqrt(a.lengthSquared()));
        return Math.abs(diagonal - b.distanceTo(d)) <= tolerance
                && Math.hypot((double) a.x() + c.x() - b.x() - d.x(), (double) a.y() + c.y() - b.y() - d.y())
                        <= tolerance;
    }
}
