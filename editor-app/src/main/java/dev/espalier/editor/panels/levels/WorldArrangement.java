package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;

/** Works out where levels go in a world. A grid of no width means that they lie freely. */
public final class WorldArrangement {
    private static final double ROW_SHAPE = 1.6;

    private WorldArrangement() {}

    public static BoundingRect around(Collection<WorldLevel> levels) {
        return levels.stream().map(WorldLevel::box).reduce(BoundingRect.EMPTY, BoundingRect::union);
    }

    /** Lays levels out in rows under an area, with gaps, so that none looks like another's neighbour. */
    static List<WorldLevel> inRows(List<WorldLevel> levels, BoundingRect under, Dimension2D grid) {
        double meanSide = levels.stream()
                .mapToDouble(
                        level -> Math.sqrt(level.box().width() * level.box().height()))
                .average()
                .orElse(0);
        double gap = Math.ceil(meanSide / 8);
        double rowWidth = Math.max(under.width(), meanSide * Math.sqrt(levels.size() * ROW_SHAPE) * 1.2);
        double left = under.isEmpty() ? 0 : next(under.left(), grid.getWidth());
        double x = left;
        double y = under.isEmpty() ? 0 : next(under.bottom() + 4 * gap, grid.getHeight());
        double bottom = y;
        List<WorldLevel> laid = new ArrayList<>();
        for (WorldLevel level : levels) {
            if (x > left && x - left + level.box().width() > rowWidth) {
                x = left;
                y = next(bottom + gap, grid.getHeight());
            }
            laid.add(level.shifted(x - level.box().left(), y - level.box().top()));
            bottom = Math.max(bottom, y + level.box().height());
            x = next(x + level.box().width() + gap, grid.getWidth());
        }
        return laid;
    }

    private static double next(double at, double step) {
        return step > 0 ? Math.ceil(at / step) * step : Math.ceil(at);
    }

    /** Moves a level to the right until it overlaps no other. */
    static WorldLevel inFreePlace(WorldLevel level, List<WorldLevel> others, Dimension2D grid) {
        WorldLevel moved = level;
        while (true) {
            OptionalDouble blocked = others.stream()
                    .filter(moved::overlaps)
                    .mapToDouble(other -> other.box().right())
                    .max();
            if (blocked.isEmpty()) {
                return moved;
            }
            double step =
                    next(blocked.getAsDouble(), grid.getWidth()) - moved.box().left();
            moved = moved.shifted(Math.max(1, step), 0);
        }
    }

    /**
     * Corrects a move of a rectangle, so that it ends on the grid, or else against the nearby edges of other levels.
     *
     * @param reach how near an edge must be
     */
    public static Point2D snapped(
            BoundingRect box, Point2D move, List<WorldLevel> others, Dimension2D grid, double reach) {
        if (grid.getWidth() > 0 && grid.getHeight() > 0) {
            return new Point2D(
                    SnapSettings.nearest(box.left() + move.getX(), grid.getWidth(), 0) - box.left(),
                    SnapSettings.nearest(box.top() + move.getY(), grid.getHeight(), 0) - box.top());
        }
        BoundingRect near =
                box.through(Affine2D.IDENTITY.shifted(move.getX(), move.getY())).grown(reach);
        List<BoundingRect> boxes =
                others.stream().map(WorldLevel::box).filter(near::touches).toList();
        return new Point2D(
                toEdge(move.getX(), box, boxes, BoundingRect::left, BoundingRect::right, reach),
                toEdge(move.getY(), box, boxes, BoundingRect::top, BoundingRect::bottom, reach));
    }

    private static double toEdge(
            double move,
            BoundingRect box,
            List<BoundingRect> others,
            ToDoubleFunction<BoundingRect> low,
            ToDoubleFunction<BoundingRect> high,
            double reach) {
        return others.stream()
                .flatMap(other -> Stream.of(low.applyAsDouble(other), high.applyAsDouble(other)))
                .flatMap(edge -> Stream.of(edge - low.applyAsDouble(box), edge - high.applyAsDouble(box)))
                .filter(exact -> Math.abs(exact - move) <= reach)
                .min(Comparator.comparingDouble(exact -> Math.abs(exact - move)))
                .orElse(Math.rint(move));
    }
}
