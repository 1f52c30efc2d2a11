package dev.espalier.ecs.internal.level.geometry;

/** The affine transform {@code (x, y) -> (xx * x + xy * y + tx, yx * x + yy * y + ty)}. */
public record Affine2D(double xx, double yx, double xy, double yy, double tx, double ty) {
    public static final Affine2D IDENTITY = new Affine2D(1, 0, 0, 1, 0, 0);

    /** Scales, then turns from the x axis towards the y axis, then moves. */
    public static Affine2D of(double x, double y, double degrees, double scaleX, double scaleY) {
        double cos = 1;
        double sin = 0;
        if (degrees != 0) {
            double radians = Math.toRadians(degrees % 360);
            // Quarter turns are exact, so that a turned tile stays on the grid.
            boolean quarter = degrees % 90 == 0;
            cos = quarter ? Math.rint(Math.cos(radians)) : Math.cos(radians);
            sin = quarter ? Math.rint(Math.sin(radians)) : Math.sin(radians);
        }
        return new Affine2D(cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y);
    }

    /** The map that applies {@code inner} first and then this one. */
    public Affine2D times(Affine2D inner) {
        return new Affine2D(
                xx * inner.xx + xy * inner.yx,
                yx * inner.xx + yy * inner.yx,
                xx * inner.xy + xy * inner.yy,
                yx * inner.xy + yy * inner.yy,
                x(inner.tx, inner.ty),
                y(inner.tx, inner.ty));
    }

    /** The map that undoes this one; not {@link #isFinite finite} if this one flattens the plane. */
    public Affine2D inverse() {
        double det = determinant();
        return new Affine2D(
                yy / det, -yx / det, -xy / det, xx / det, (xy * ty - yy * tx) / det, (yx * tx - xx * ty) / det);
    }

    /** This map, followed by a move. */
    public Affine2D shifted(double dx, double dy) {
        return new Affine2D(xx, yx, xy, yy, tx + dx, ty + dy);
    }

    public double x(double x, double y) {
        return xx * x + xy * y + tx;
    }

    public double y(double x, double y) {
        return yx * x + yy * y + ty;
    }

    public double determinant() {
        return xx * yy - xy * yx;
    }

    /** The most that it stretches either axis. */
    public double stretch() {
        return Math.sqrt(Math.max(xx * xx + yx * yx, xy * xy + yy * yy));
    }

    public boolean isFinite() {
        return Double.isFinite(xx + yx + xy + yy + tx + ty);
    }

    /** The direction of the x axis, in degrees. */
    public double rotation() {
        return Math.toDegrees(Math.atan2(yx, xx));
    }

    public double scaleX() {
        return Math.hypot(xx, yx);
    }

    /** Negative for a mirror. */
    public double scaleY() {
        return Math.copySign(Math.hypot(xy, yy), determinant());
    }
}
