package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.draw.Pieces;
import dev.espalier.ecs.internal.level.effects.NineSliceCut;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.List;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Draws one sprite or one shape. */
public record FigurePainter(
        GraphicsContext g,
        ViewportCamera camera,
        double deviceScale,
        ViewportThemeColors palette,
        ViewportImageCache images) {
    /** The software renderer's fixed-point numbers overflow on a huge picture, so only the part in view is drawn. */
    private static final double MAX_WHOLE_PIXELS = 16_000;

    private static final int MAX_RASTER_PIXELS = 512 * 512;

    void paint(ViewportFigure figure) {
        Affine2D onScreen = camera.toScreen().times(figure.world());
        if (figure instanceof ViewportFigure.OfSprite sprite) {
            sprite(sprite, onScreen);
        } else if (figure instanceof ViewportFigure.OfShape shape) {
            ShapePainter.shape(g, shape, onScreen, 1);
            if (shape.text() != null) {
                g.save();
                ShapeDrawing.text(new CanvasSurface(g), shape.text(), shape, onScreen);
                g.restore();
            }
        }
        g.setTransform(1, 0, 0, 1, 0, 0);
        g.setGlobalAlpha(1);
    }

    /** The one colour that stands for a figure when there are too many to draw. */
    Color color(ViewportFigure figure) {
        if (figure instanceof ViewportFigure.OfShape it) {
            return FxColors.parse(it.shape().strokeWidth > 0 ? it.shape().stroke : it.shape().fill);
        }
        Image picture = images.picture((ViewportFigure.OfSprite) figure);
        Color middle = picture == null
                ? Color.TRANSPARENT
                : picture.getPixelReader().getColor((int) picture.getWidth() / 2, (int) picture.getHeight() / 2);
        return middle.getOpacity() > 0 ? middle : palette.get(ColorRole.MARKER);
    }

    private void sprite(ViewportFigure.OfSprite figure, Affine2D onScreen) {
        Image picture = images.picture(figure);
        if (picture == null) {
            placeholder(figure, onScreen);
            return;
        }
        Sprite sprite = figure.sprite();
        Affine2D unit = snapped(unit(figure, onScreen));
        Affine2D map = unit.times(new Affine2D(1 / picture.getWidth(), 0, 0, 1 / picture.getHeight(), 0, 0));
        g.setImageSmoothing(map.stretch() * deviceScale < 0.99);
        g.setGlobalAlpha(Math.min(1, sprite.opacity));
        NineSlice slices = slicesOf(figure);
        if (slices != null) {
            paintSlices(figure, picture, unit, slices);
            return;
        }
        if (unit.stretch() <= MAX_WHOLE_PIXELS || map.stretch() <= 1) {
            ShapePainter.picture(g, picture, unit);
            return;
        }
        BoundingRect whole = new BoundingRect(0, 0, picture.getWidth(), picture.getHeight());
        BoundingRect part = whole.intersection(camera.screen().through(map.inverse()));
        int left = (int) part.left();
        int top = (int) part.top();
        int width = (int) Math.ceil(part.right()) - left;
        int height = (int) Math.ceil(part.bottom()) - top;
        if (!part.isEmpty() && width > 0 && height > 0) {
            ShapePainter.picture(
                    g,
                    new WritableImage(picture.getPixelReader(), left, top, width, height),
                    map.times(new Affine2D(width, 0, 0, height, left, top)));
        }
    }

    /** The entity's own, or those of an atlas's nine-patch. */
    private @Nullable NineSlice slicesOf(ViewportFigure.OfSprite figure) {
        List<Integer> splits = images.splits(figure.image());
        if (figure.slices() != null || splits.isEmpty()) {
            return figure.slices();
        }
        return AtlasRegionLoader.slicesOf(splits, figure.pixelsPerUnit());
    }

    private void paintSlices(ViewportFigure.OfSprite figure, Image picture, Affine2D unit, NineSlice slices) {
        BoundingRect size = figure.local();
        for (NineSliceCut cut : NineSliceCut.of(
                slices, (int) picture.getWidth(), (int) picture.getHeight(), size.width(), size.height())) {
            Affine2D place = snapped(unit.times(cut.place()));
            if (new BoundingRect(0, 0, 1, 1).through(place).touches(camera.screen())) {
                ShapePainter.transform(g, place);
                g.drawImage(picture, cut.x(), cut.y(), cut.width(), cut.height(), 0, 0, 1, 1);
            }
        }
    }

    /** Where the corners of a sprite's picture go. With y up its rectangle is mirrored, and the picture stays upright. */
    private Affine2D unit(ViewportFigure.OfSprite figure, Affine2D map) {
        double[] matrix = {map.xx(), map.yx(), map.xy(), map.yy(), map.tx(), map.ty()};
        Piece piece =
                Pieces.ofSprite(figure.sprite(), matrix, (int) figure.source().right(), (int)
                        figure.source().bottom());
        return ShapePainter.unit(piece, camera.yUp() != figure.mirrored());
    }

    Affine2D toPixels(ViewportFigure figure) {
        return new Affine2D(deviceScale, 0, 0, deviceScale, 0, 0)
                .times(camera.toScreen())
                .times(figure.world());
    }

    /** Draws a small sprite that has its picture on a raster, and says whether it was one. */
    boolean paint(ViewportFigure figure, ViewportRasterPool rasters) {
        if (!(figure instanceof ViewportFigure.OfSprite it)
                || it.source().width() * it.source().height() > MAX_RASTER_PIXELS
                || slicesOf(it) != null) {
            return false;
        }
        Image picture = images.picture(it);
        if (picture != null) {
            Affine2D unit = unit(it, toPixels(it));
            // However far away, a sprite keeps one pixel.
            unit = unit.stretch() < 1 ? new Affine2D(1, 0, 0, 1, unit.tx(), unit.ty()) : unit;
            rasters.current()
                    .draw(
                            images.texture(picture),
                            unit,
                            Math.round(Math.min(1, it.sprite().opacity) * PixelRaster.SOLID));
        }
        return picture != null;
    }

    /** Puts the corners of an upright or quarter-turned square on device pixels, so that tiles meet with no seam. */
    private Affine2D snapped(Affine2D unit) {
        if ((unit.xy() != 0 || unit.yx() != 0) && (unit.xx() != 0 || unit.yy() != 0)) {
            return unit;
        }
        double x = snapped(unit.tx());
        double y = snapped(unit.ty());
        Affine2D exact = new Affine2D(
                snapped(unit.x(1, 0)) - x,
                snapped(unit.y(1, 0)) - y,
                snapped(unit.x(0, 1)) - x,
                snapped(unit.y(0, 1)) - y,
                x,
                y);
        return exact.determinant() == 0 ? unit : exact;
    }

    private double snapped(double coordinate) {
        // The small offset rounds two tiles' coordinates for one edge, which differ in their last bits, the same way.
        return Math.floor(coordinate * deviceScale + 0.501) / deviceScale;
    }

    private void placeholder(ViewportFigure.OfSprite figure, Affine2D onScreen) {
        boolean failed = images.problem(figure) != null;
        ColorRole ink = failed && !figure.sprite().image.isEmpty() ? ColorRole.MISSING : ColorRole.MARKER;
        double[][] corners = figure.outline(onScreen);
        double[] xs = corners[0];
        double[] ys = corners[1];
        g.setFill(palette.get(ink, 0.15));
        ShapePainter.fill(g, corners);
        if (failed) {
            g.setStroke(palette.get(ink, 0.8));
            g.setLineWidth(1);
            ShapePainter.stroke(g, corners, true);
            g.strokeLine(xs[0], ys[0], xs[2], ys[2]);
            g.strokeLine(xs[1], ys[1], xs[3], ys[3]);
        }
    }
}
