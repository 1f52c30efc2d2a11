package dev.espalier.editor.panels.viewport.arrange;

import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Point2D;

/** A place on a polygon or a path where a point can be added, with the index that the new point gets. */
public record OutlineGap(Point2D at, int index) {
    private static final double MIN_PIXELS = 28;
    private static final double BEYOND_PIXELS = 28;

    /** The middle of each side that has room, and a place beyond the end of an open line. Takes the size of a pixel. */
    public static List<OutlineGap> in(List<Point2D> points, boolean polygon, double pixel) {
        int count = points.size();
        boolean closed = polygon && count > 2;
        List<OutlineGap> gaps = new ArrayList<>();
        for (int i = 1; i < count + (closed ? 1 : 0); i++) {
            if (points.get(i - 1).distance(points.get(i % count)) >= MIN_PIXELS * pixel) {
                gaps.add(new OutlineGap(points.get(i - 1).midpoint(points.get(i % count)), i));
            }
        }
        if (!closed) {
            Point2D last = count == 0 ? Point2D.ZERO : points.get(count - 1);
            Point2D way = count < 2 || last.equals(points.get(count - 2))
                    ? new Point2D(1, 0)
                    : last.subtract(points.get(count - 2)).normalize();
            gaps.add(new OutlineGap(last.add(way.multiply(BEYOND_PIXELS * pixel)), count));
        }
        return gaps;
    }
}
