package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.picture.GamePicture;
import dev.espalier.editor.panels.viewport.picture.GamePictureModel;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** Outlines the shapes of one of the game's draw calls. It takes no input. */
public final class BatchOutlineTool implements ViewportTool {

    /** More shapes than this get one box around them all. */
    private static final int MAX_OUTLINES = 1_500;

    private final GamePictureModel pictures;
    private final ViewportThemeColors palette;
    private int batch = -1;

    public BatchOutlineTool(GamePictureModel pictures, ViewportThemeColors palette) {
        this.pictures = pictures;
        this.palette = palette;
    }

    /** Takes an index among a captured frame's batches, or -1 for none. */
    public void choose(int index) {
        batch = index;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        GamePicture picture = pictures.shown();
        if (picture == null
                || batch < 0
                || batch >= picture.captured().batches().size()) {
            return;
        }
        DrawBatch chosen = picture.captured().batches().get(batch);
        DrawnShapes shapes = chosen.shapes();
        Affine2D map = camera.toScreen().times(picture.captured().toWorld(chosen));
        int step = shapes.count() > MAX_OUTLINES ? shapes.count() : 1;
        g.setStroke(palette.get(ColorRole.MATCH));
        g.setLineWidth(1);
        for (int shape = 0; shape < shapes.count(); shape += step) {
            BoundingRect box = GamePicture.boundsOf(shapes, shape, shape + step)
                    .through(map)
                    .intersection(camera.screen().grown(2));
            if (!box.isEmpty()) {
                g.strokeRect(box.left(), box.top(), box.width(), box.height());
            }
        }
    }

    @Override
    public boolean claims(At at) {
        return false;
    }
}
