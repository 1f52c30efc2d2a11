package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.PositionDots;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Draws a frame's figures, markers and dots: each on the canvas while few are in view, and as pixels otherwise.
 *
 * @param picture paints what a running game drew, which covers the level's own sprites and tiles
 */
public record WorldPainter(
        FigurePainter figures,
        ViewportRasterPool rasters,
        PointPixelLayer pixels,
        FrameLayout drawing,
        FrameSelection selected,
        @Nullable Consumer<PixelRaster> picture) {
    /** The most markers or dots that are drawn one by one. */
    private static final int MAX_POINTS = 1_500;

    static final double DOT_RADIUS = 3.5;
    private static final int SAMPLE_STRIDE = 37;
    private static final int MAX_FIGURES = 15_000;

    /** A raster costs a pass over the whole view, which pays for this many sprites in a row, a few times a frame. */
    private static final int RASTER_SPRITES = 200;

    private static final int MAX_SPRITE_RASTERS = 4;

    private static final double MARKER_ARM = 5;
    private static final double MARGIN_PIXELS = 8;

    public void paint() {
        ViewportCamera camera = figures.camera();
        BoundingRect view = camera.visible(MARGIN_PIXELS);
        pixels.begin(camera, figures.deviceScale());
        rasters.begin(camera, figures.deviceScale());
        if (picture == null) {
            paintFigures(camera, view, figure -> true);
        } else {
            paintFigures(
                    camera,
                    view,
                    figure -> figure instanceof ViewportFigure.OfSprite || figure instanceof ViewportFigure.OfLayer);
            picture.accept(rasters.current());
            paintFigures(camera, view, figure -> figure instanceof ViewportFigure.OfShape && !drawing.isUnseen(figure));
        }
        rasters.flush(figures.g());
        paintMarkers(camera, view);
        paintDots(camera, view);
        pixels.end();
    }

    private void paintFigures(ViewportCamera camera, BoundingRect view, Predicate<ViewportFigure> wanted) {
        List<ViewportFigure> inView = drawing.figures().stream()
                .filter(wanted)
                .filter(figure -> figure instanceof ViewportFigure.OfLayer it
                        ? it.layer().isVisible()
                        : reach(figure).touches(view))
                .toList();
        // Among many figures, one that covers a few pixels becomes those pixels, and the large ones are still drawn.
        double least = inView.size() > MAX_FIGURES ? MARGIN_PIXELS : 0;
        int chosen = FxColors.premultiplied(figures.palette().get(ColorRole.SELECTED));
        boolean many = inView.size() >= RASTER_SPRITES;
        for (int i = 0; i < inView.size(); i++) {
            ViewportFigure figure = inView.get(i);
            BoundingRect box = figure.bounds();
            double side = Math.max(box.width(), box.height()) * camera.zoom();
            if (figure instanceof ViewportFigure.OfLayer it) {
                it.layer().paint(rasters.current(), figures.toPixels(it), camera.yUp() != it.mirrored());
            } else if (side >= least) {
                boolean quick =
                        rasters.isOpen() || (many && rasters.used() < MAX_SPRITE_RASTERS && startsRun(inView, i));
                if (!quick || !figures.paint(figure, rasters)) {
                    rasters.flush(figures.g());
                    figures.paint(figure);
                }
            } else {
                int color =
                        selected.nodes().get(figure.node()) ? chosen : FxColors.premultiplied(figures.color(figure));
                int deviceSide = (int) Math.max(1, Math.ceil(side * figures.deviceScale()));
                pixels.plot(camera.screenX(box.centerX()), camera.screenY(box.centerY()), deviceSide, color, color);
            }
        }
    }

    private static boolean startsRun(List<ViewportFigure> figures, int from) {
        int end = from;
        while (end < figures.size()
                && end - from < RASTER_SPRITES
                && figures.get(end) instanceof ViewportFigure.OfSprite) {
            end++;
        }
        return end - from == RASTER_SPRITES;
    }

    private static BoundingRect reach(ViewportFigure figure) {
        return figure instanceof ViewportFigure.OfShape it && it.shape().strokeWidth > 1
                ? figure.bounds().grown(it.shape().strokeWidth * figure.world().stretch())
                : figure.bounds();
    }

    private void paintMarkers(ViewportCamera camera, BoundingRect view) {
        int[] inView = drawing.markers().stream()
                .filter(i -> view.contains(drawing.origin(i)))
                .toArray();
        GraphicsContext g = figures.g();
        Color plain = figures.palette().get(ColorRole.MARKER);
        Color chosen = figures.palette().get(ColorRole.SELECTED);
        int side = pixels.sideFor(inView.length);
        g.setFill(plain);
        for (int i : inView) {
            Affine2D world = drawing.node(i).world();
            double x = Math.floor(camera.screenX(world.tx()));
            double y = Math.floor(camera.screenY(world.ty()));
            if (inView.length > MAX_POINTS) {
                int color = FxColors.premultiplied(selected.nodes().get(i) ? chosen : plain);
                pixels.plot(x, y, side, color, color);
            } else {
                g.fillRect(x - MARKER_ARM, y, 2 * MARKER_ARM + 1, 1);
                g.fillRect(x, y - MARKER_ARM, 1, 2 * MARKER_ARM + 1);
            }
        }
    }

    private void paintDots(ViewportCamera camera, BoundingRect view) {
        PositionDots dots = drawing.frame().dots();
        ViewportThemeColors palette = figures.palette();
        int count = roughCount(dots, view);
        if (count <= MAX_POINTS) {
            GraphicsContext g = figures.g();
            for (int i = 0; i < dots.size(); i++) {
                if (view.contains(dots.x(i), dots.y(i))) {
                    double x = camera.screenX(dots.x(i));
                    double y = camera.screenY(dots.y(i));
                    g.setFill(palette.get(selected.dots().get(i) ? ColorRole.SELECTED : ColorRole.DOT));
                    g.fillOval(x - DOT_RADIUS, y - DOT_RADIUS, 2 * DOT_RADIUS, 2 * DOT_RADIUS);
                }
            }
            return;
        }
        int side = pixels.sideFor(count);
        int alone = FxColors.premultiplied(palette.get(ColorRole.DOT, 0.7));
        int crowded = FxColors.premultiplied(palette.get(ColorRole.DOT).interpolate(palette.get(ColorRole.TEXT), 0.3));
        int chosen = FxColors.premultiplied(palette.get(ColorRole.SELECTED));
        pixels.plotAll(dots, camera, side, alone, crowded);
        selected.dots().stream()
                .filter(i -> view.contains(dots.x(i), dots.y(i)))
                .forEach(i ->
                        pixels.plot(camera.screenX(dots.x(i)), camera.screenY(dots.y(i)), side + 1, chosen, chosen));
    }

    /** How many dots are in view: exactly if they are few enough to draw one by one, and else from a sample. */
    private static int roughCount(PositionDots dots, BoundingRect view) {
        int sampled = dots.size() < SAMPLE_STRIDE * MAX_POINTS ? 0 : count(dots, view, SAMPLE_STRIDE);
        return sampled > MAX_POINTS ? sampled * SAMPLE_STRIDE : count(dots, view, 1);
    }

    private static int count(PositionDots dots, BoundingRect view, int stride) {
        int count = 0;
        for (int i = 0; i < dots.size(); i += stride) {
            count += view.contains(dots.x(i), dots.y(i)) ? 1 : 0;
        }
        return count;
    }
}
