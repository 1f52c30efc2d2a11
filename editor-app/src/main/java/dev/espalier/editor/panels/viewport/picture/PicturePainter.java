package dev.espalier.editor.panels.viewport.picture;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.WindowBox;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.render.BlendFunction;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.editor.panels.viewport.render.PolygonRasterizer;
import dev.espalier.editor.panels.viewport.render.SampledTexture;

/** Replays a picture's batches on a raster, under any camera. */
public final class PicturePainter {

    private static final int OPAQUE = 0xff000000;

    private final GamePicture picture;
    private final PolygonRasterizer rasterizer;
    private final BoundingRect view;
    private final Affine2D toPixels;
    private final Affine2D fromWindow;

    /** Takes the transform from the world to the raster's pixels. */
    public PicturePainter(GamePicture picture, PixelRaster raster, Affine2D toPixels) {
        this.picture = picture;
        this.toPixels = toPixels;
        rasterizer = new PolygonRasterizer(raster);
        view = new BoundingRect(0, 0, raster.width(), raster.height());
        fromWindow = toPixels.times(picture.frame().camera().toWindow().inverse());
    }

    /** Paints the game's background inside its camera's view, and then every shape that shows. */
    public void paint() {
        DrawnFrame frame = picture.frame();
        if (picture.showsWorld()) {
            double[][] corners = picture.cameraCorners(toPixels);
            rasterizer.use(SampledTexture.WHITE, BlendFunction.OFF, false);
            for (int i = 0; i < 4; i++) {
                rasterizer.corner(i, corners[0][i], corners[1][i], 0, 0, frame.clearColor() | OPAQUE);
            }
            rasterizer.draw(4);
        }
        for (DrawBatch batch : frame.batches()) {
            Affine2D map = toPixels.times(frame.toWorld(batch));
            if (picture.shows(batch)
                    && picture.extentOf(batch).through(map).grown(1).touches(view)) {
                use(batch);
                for (int shape = 0; shape < batch.shapes().count(); shape++) {
                    paint(batch.shapes(), shape, map);
                }
            }
        }
    }

    /** Paints one shape alone, for a picture of one entity. */
    void paint(DrawBatch batch, int shape) {
        use(batch);
        paint(batch.shapes(), shape, toPixels.times(picture.frame().toWorld(batch)));
    }

    private void use(DrawBatch batch) {
        WindowBox scissor = batch.scissor();
        rasterizer.clip(scissor == null ? view : GamePicture.rectOf(scissor).through(fromWindow));
        // At the game's own size or larger, a texture is as sharp or as smooth as the game has it.
        rasterizer.use(
                picture.textures().of(batch.texture()),
                BlendFunction.of(batch.blending()),
                fromWindow.stretch() < 0.99);
    }

    private void paint(DrawnShapes shapes, int shape, Affine2D map) {
        int corners = shapes.kind().corners();
        int sides = -1;
        for (int corner = 0; corner < corners; corner++) {
            double x = map.x(shapes.x(shape, corner), shapes.y(shape, corner));
            double y = map.y(shapes.x(shape, corner), shapes.y(shape, corner));
            sides &= (x < -1 ? 1 : 0)
                    | (y < -1 ? 2 : 0)
                    | (x > view.right() + 1 ? 4 : 0)
                    | (y > view.bottom() + 1 ? 8 : 0);
            rasterizer.corner(
                    corner, x, y, shapes.u(shape, corner), shapes.v(shape, corner), shapes.color(shape, corner));
        }
        // Corners that all lie beyond one side of the view leave a bit set.
        if (sides == 0) {
            rasterizer.draw(corners);
        }
    }
}
