package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.PositionDots;
import dev.espalier.ecs.internal.inspect.viewport.ReferenceArrow;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;

/** Draws references and relations as faint arrows. Those that start or end at the selection are stronger, and named. */
public final class ArrowPainter {
    private static final double GAP = 7;
    private static final double MIN_PIXELS = 8;
    private static final double NAMED_PIXELS = 70;
    private static final double NAME_HEIGHT = 20;
    private static final int MAX_NAMED = 12;
    private static final int MAX_FAINT = 300;

    private final HandlePainter pen;
    private FrameLayout measured = FrameLayout.EMPTY;
    private Map<Long, BoundingRect> bounds = Map.of();

    public ArrowPainter(GraphicsContext g, ViewportThemeColors palette) {
        pen = new HandlePainter(g, palette);
    }

    public void paint(ViewportCamera camera, FrameLayout drawing, LongPredicate selected) {
        List<ReferenceArrow> arrows = drawing.frame().arrows();
        measure(drawing);
        Map<List<Long>, String> names = new LinkedHashMap<>();
        int faint = 0;
        for (ReferenceArrow arrow : arrows) {
            if (selected.test(arrow.from()) || selected.test(arrow.to())) {
                names.merge(
                        List.of(arrow.from(), arrow.to()),
                        arrow.label(),
                        (first, more) -> first.endsWith("…") ? first : first + ", …");
            } else if (faint < MAX_FAINT) {
                List<Point2D> ends = ends(camera, arrow.from(), arrow.to());
                if (!ends.isEmpty()) {
                    faint++;
                    pen.arrow(ends.get(0), ends.get(1), pen.palette().get(ColorRole.ARROW, 0.55), 1);
                }
            }
        }
        // Many arrows of one name, such as every monster's to the hero, are named once.
        Map<String, Point2D> written = new HashMap<>();
        names.forEach((pair, name) -> {
            List<Point2D> ends = ends(camera, pair.get(0), pair.get(1));
            if (!ends.isEmpty()) {
                pen.arrow(ends.get(0), ends.get(1), pen.palette().get(ColorRole.ARROW), 2);
                // Off the middle, so that the arrow back has room for its own name.
                Point2D at = ends.get(0).interpolate(ends.get(1), 0.38);
                boolean room = written.values().stream()
                        .noneMatch(other -> Math.abs(other.getY() - at.getY()) < NAME_HEIGHT
                                && Math.abs(other.getX() - at.getX()) < 2 * NAMED_PIXELS);
                if (room && written.size() < MAX_NAMED && ends.get(0).distance(ends.get(1)) >= NAMED_PIXELS) {
                    written.putIfAbsent(name, at);
                }
            }
        });
        written.forEach((name, at) -> pen.words(at, name, pen.palette().get(ColorRole.ARROW)));
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the contents would cost more than measuring again.
    private void measure(FrameLayout drawing) {
        if (drawing == measured) {
            return;
        }
        measured = drawing;
        Set<Long> ends = new HashSet<>();
        drawing.frame().arrows().forEach(arrow -> ends.addAll(List.of(arrow.from(), arrow.to())));
        bounds = boundsOf(drawing, ends);
    }

    /** Where those of these entities are that have a figure, a marker or a dot. */
    static Map<Long, BoundingRect> boundsOf(FrameLayout drawing, Set<Long> ends) {
        Map<Long, BoundingRect> bounds = ends.isEmpty() ? new HashMap<>() : drawing.boundsOf(ends::contains);
        PositionDots dots = drawing.frame().dots();
        for (long entity : ends) {
            int dot = dots.find(entity);
            if (dot >= 0 && ViewportCamera.REACH.contains(dots.x(dot), dots.y(dot))) {
                bounds.putIfAbsent(entity, BoundingRect.at(dots.x(dot), dots.y(dot)));
            }
        }
        return bounds;
    }

    /** From the edge of one to the edge of the other, cut to the view; empty where there is nothing to draw. */
    private List<Point2D> ends(ViewportCamera camera, long from, long to) {
        BoundingRect source = bounds.get(from);
        BoundingRect target = bounds.get(to);
        if (source == null || target == null) {
            return List.of();
        }
        BoundingRect a = source.through(camera.toScreen()).grown(source.width() == 0 ? GAP : 1);
        BoundingRect b = target.through(camera.toScreen()).grown(target.width() == 0 ? 2 * GAP : 1);
        Point2D start = new Point2D(a.centerX(), a.centerY());
        Point2D way = new Point2D(b.centerX(), b.centerY()).subtract(start);
        double[] inView = crossing(camera.screen().grown(4 * GAP), start, way);
        // Between things that overlap, such as a room and what is in it, the arrow joins their middles.
        boolean apart = !a.touches(b);
        double first = Math.max(inView[0], apart ? crossing(a, start, way)[1] : 0);
        double last = Math.min(inView[1], apart ? crossing(b, start, way)[0] : 1);
        return (last - first) * way.magnitude() >= MIN_PIXELS
                ? List.of(start.add(way.multiply(first)), start.add(way.multiply(last)))
                : List.of();
    }

    /** How far along a line it enters a box, and how far it leaves. */
    private static double[] crossing(BoundingRect box, Point2D start, Point2D way) {
        double left = (box.left() - start.getX()) / way.getX();
        double right = (box.right() - start.getX()) / way.getX();
        double top = (box.top() - start.getY()) / way.getY();
        double bottom = (box.bottom() - start.getY()) / way.getY();
        return new double[] {
            Math.max(Math.min(left, right), Math.min(top, bottom)),
            Math.min(Math.max(left, right), Math.max(top, bottom))
        };
    }
}
