package dev.espalier.ecs.draw;

/** A rectangle of the world, along its axes. The y axis points down, so {@code top} is the smaller. */
public record Area(double left, double top, double right, double bottom) {
    /** For drawing a whole level. */
    public static final Area EVERYWHERE = around(0, 0, 1e18, 1e18);

    /** What a camera at this point sees. */
    public static Area around(double x, double y, double width, double height) {
        return new Area(x - width / 2, y - height / 2, x + width / 2, y + height / 2);
    }
}
