package dev.espalier.ecs.internal.level.effects;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.LayerParallax;

/** Works out where a {@link LayerParallax} draws its entity. */
public final class ParallaxShift {
    private ParallaxShift() {}

    /** The transform of the world from stored places to drawn ones, given the parent's space and the view's middle. */
    public static Affine2D of(LayerParallax parallax, Affine2D parent, double viewX, double viewY) {
        Affine2D back = parent.inverse();
        double x = (1.0 - parallax.factorX) * (back.x(viewX, viewY) - parallax.originX);
        double y = (1.0 - parallax.factorY) * (back.y(viewX, viewY) - parallax.originY);
        x += (1.0 - parallax.scale) * parallax.originX;
        y += (1.0 - parallax.scale) * parallax.originY;
        // Composed by hand, so that the linear part is exact and cached pixels stay valid while the view moves.
        Affine2D shift = Affine2D.of(
                parent.x(x, y) - parallax.scale * parent.tx(),
                parent.y(x, y) - parallax.scale * parent.ty(),
                0,
                parallax.scale,
                parallax.scale);
        return shift.isFinite() ? shift : Affine2D.IDENTITY;
    }
}
