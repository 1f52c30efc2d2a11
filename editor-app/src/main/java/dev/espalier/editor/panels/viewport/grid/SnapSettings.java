package dev.espalier.editor.panels.viewport.grid;

import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/**
 * The grid and the steps that positions, angles and scales snap to.
 *
 * @param width of a cell; 0 to follow the level
 * @param x a place where two lines cross
 * @param middles whether positions go to the middles of cells, and not to their corners
 * @param cells the diamonds or hexagons that take the place of rectangles; null for none
 */
public record SnapSettings(
        double width,
        double height,
        double x,
        double y,
        boolean middles,
        double degrees,
        double scale,
        @Nullable SnapLattice cells) {
    public static final SnapSettings USUAL = new SnapSettings(0, 0, 0, 0, false, 15, 0.25);
    private static final double USUAL_PIXELS = 16;

    public SnapSettings(
            double width, double height, double x, double y, boolean middles, double degrees, double scale) {
        this(width, height, x, y, middles, degrees, scale, null);
    }

    /** Returns these settings with a size and, unless the user gave one, with the shape of the lowest layer's cells. */
    public SnapSettings over(FrameLayout drawing) {
        SnapSettings sized = sizedFor(drawing.frame());
        SnapLattice lattice = width > 0 || height > 0 ? null : SnapLattice.under(drawing, x, y);
        return new SnapSettings(sized.width, sized.height, x, y, middles, degrees, scale, lattice);
    }

    /** Fills in a missing size: that of the first tile layer's cells, or one unit, or 16 where a unit is a pixel. */
    public SnapSettings sizedFor(ViewportFrame frame) {
        Value.Struct grid = frame.tiling().layers().stream()
                .map(layer -> layer.held().fields().get("grid") instanceof Value.Struct it
                        ? it
                        : Value.struct().build())
                .findFirst()
                .orElse(Value.struct().build());
        double usual = frame.mapping().pixelsPerUnit() == 1 ? USUAL_PIXELS : 1;
        return new SnapSettings(
                width > 0 ? width : positive(grid, "cellWidth", usual),
                height > 0 ? height : width > 0 ? width : positive(grid, "cellHeight", usual),
                x,
                y,
                middles,
                degrees,
                scale);
    }

    /** The nearest place for an entity or a point of a path. */
    public Point2D place(double worldX, double worldY) {
        if (cells != null) {
            return middles ? cells.middle(worldX, worldY) : cells.corner(worldX, worldY);
        }
        double half = middles ? 0.5 : 0;
        return new Point2D(nearest(worldX, width, x + half * width), nearest(worldY, height, y + half * height));
    }

    /** The nearest corner of a cell. */
    public Point2D corner(double worldX, double worldY) {
        return cells != null
                ? cells.corner(worldX, worldY)
                : new Point2D(nearest(worldX, width, x), nearest(worldY, height, y));
    }

    public static double nearest(double number, double step, double offset) {
        return Math.floor((number - offset) / step + 0.5) * step + offset;
    }

    /** Accepts any value, and uses the default for each invalid part. */
    public static SnapSettings fromValue(Value value) {
        Value.Struct it =
                value instanceof Value.Struct struct ? struct : Value.struct().build();
        return new SnapSettings(
                positive(it, "width", 0),
                positive(it, "height", 0),
                number(it, "x"),
                number(it, "y"),
                it.get("middles").equals(Value.of(true)),
                positive(it, "degrees", USUAL.degrees),
                positive(it, "scale", USUAL.scale));
    }

    public static double number(Value.Struct holder, String key) {
        return holder.get(key) instanceof Num number && Double.isFinite(number.asDouble()) ? number.asDouble() : 0;
    }

    private static double positive(Value.Struct holder, String key, double otherwise) {
        return number(holder, key) > 0 ? number(holder, key) : otherwise;
    }

    public Value toValue() {
        return Value.struct()
                .put("width", Value.of(width))
                .put("height", Value.of(height))
                .put("x", Value.of(x))
                .put("y", Value.of(y))
                .put("middles", middles)
                .put("degrees", Value.of(degrees))
                .put("scale", Value.of(scale))
                .build();
    }
}
