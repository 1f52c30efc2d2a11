package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.document.session.ChangeMarks;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import java.util.List;
import javafx.scene.canvas.GraphicsContext;

/** Draws a tab's {@link ChangeMarks} over the world. */
public final class ChangeMarkPainter {
    /** The side, in pixels, of the box around a change that would be too small to see. */
    private static final double LEAST_SIDE = 8;

    private ChangeMarkPainter() {}

    public static void paint(GraphicsContext g, ViewportCamera camera, ViewportThemeColors palette, ChangeMarks marks) {
        g.save();
        g.setLineWidth(1.5);
        Affine2D toScreen = camera.toScreen();
        for (List<ChangeMarks.Mark> list : List.of(marks.compared.get(), marks.conflicts.get())) {
            list.forEach(mark -> paint(g, camera.screen(), toScreen, palette, mark));
        }
        g.restore();
    }

    private static void paint(
            GraphicsContext g,
            BoundingRect screen,
            Affine2D toScreen,
            ViewportThemeColors palette,
            ChangeMarks.Mark mark) {
        double[][] world = mark.corners();
        double[][] corners = new double[2][world[0].length];
        BoundingRect box = BoundingRect.EMPTY;
        for (int i = 0; i < world[0].length; i++) {
            corners[0][i] = toScreen.x(world[0][i], world[1][i]);
            corners[1][i] = toScreen.y(world[0][i], world[1][i]);
            box = box.union(BoundingRect.at(corners[0][i], corners[1][i]));
        }
        if (!box.touches(screen)) {
            return;
        }
        if (Math.max(box.width(), box.height()) < LEAST_SIDE) {
            corners = BoundingRect.at(box.centerX(), box.centerY())
                    .grown(LEAST_SIDE / 2)
                    .corners(Affine2D.IDENTITY);
        }
        ColorRole ink = switch (mark.meaning()) {
            case ADDED -> ColorRole.Y_AXIS;
            case CHANGED -> ColorRole.HOVERED;
            case CONFLICT, OTHER_VERSION -> ColorRole.MISSING;
        };
        boolean other = mark.meaning() == ChangeMarks.Meaning.OTHER_VERSION;
        g.setFill(palette.get(ink, other ? 0.1 : 0.3));
        g.setStroke(palette.get(ink));
        // Dashes cost by their number, also beyond the view.
        g.setLineDashes(other && screen.grown(screen.width()).contains(box) ? 4 : 0);
        ShapePainter.fill(g, corners);
        ShapePainter.stroke(g, corners, true);
    }
}
