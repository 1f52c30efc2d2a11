package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.DrawingSurface;
import dev.espalier.editor.panels.viewport.render.ShapeDrawing;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;

/** Draws a Tiled map's shapes as that program's pictures have them: thick lines with a shadow, and pins for points. */
final class TiledObjectDrawing {
    /** How many pixels the drawing may reach beyond a shape. */
    static final double REACH = 33;

    private static final double LINE = 2;
    private static final double PIN_HEAD = 10;
    private static final double PIN_ARC = Math.toRadians(235);
    private static final int PIN_CORNERS = 48;
    private static final String SHADOW = "#000000";
    private static final String CLEAR = "#00000000";

    private TiledObjectDrawing() {}

    /** The figure's world is the picture. An isometric map has its lines straight above their shadows. */
    static void draw(DrawingSurface surface, ViewportFigure.OfShape figure, boolean isometric) {
        Shape shape = figure.shape();
        double pixel = 1 / figure.world().stretch();
        boolean below = isometric && !figure.isPoint();
        for (boolean shadow : new boolean[] {true, false}) {
            double dx = shadow && !below ? LINE / 2 : 0;
            double dy = below ? shadow ? 0 : -LINE : dx;
            Affine2D inPixels = figure.world().times(Affine2D.of(dx * pixel, dy * pixel, 0, pixel, pixel));
            String ink = shadow ? SHADOW : shape.stroke;
            surface.setColors(shadow ? CLEAR : shape.fill, ink, shape.opacity);
            if (figure.isPoint()) {
                surface.setTransform(inPixels);
                surface.setLine(LINE, true);
                surface.drawPolygon(pin(), true);
                if (!shadow) {
                    surface.setColors(ink, ink, shape.opacity);
                    surface.drawEllipse(BoundingRect.at(0, -2 * PIN_HEAD).grown(PIN_HEAD / 3));
                }
                continue;
            }
            surface.setTransform(figure.world().times(Affine2D.IDENTITY.shifted(dx * pixel, dy * pixel)));
            surface.setLine(LINE * pixel, true);
            ShapeDrawing.outline(surface, figure);
            if (shape.kind == Shape.Kind.POLYLINE || (shape.kind == Shape.Kind.POLYGON && !isometric)) {
                Shape.Vertex first = shape.points.get(0);
                surface.setColors(ink, ink, shape.opacity);
                surface.setLine(0, true);
                surface.drawEllipse(BoundingRect.at(first.x(), first.y()).grown(2 * LINE * pixel));
            }
        }
    }

    /** A round head above a tip at the origin. */
    private static double[][] pin() {
        double[][] corners = new double[2][PIN_CORNERS + 2];
        for (int i = 0; i <= PIN_CORNERS; i++) {
            double fromTop = PIN_ARC * ((double) i / PIN_CORNERS - 0.5);
            corners[0][i] = PIN_HEAD * Math.sin(fromTop);
            corners[1][i] = -PIN_HEAD * (2 + Math.cos(fromTop));
        }
        return corners;
    }
}
