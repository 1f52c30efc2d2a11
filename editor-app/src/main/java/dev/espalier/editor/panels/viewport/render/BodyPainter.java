package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.BodyOutline;
import dev.espalier.ecs.internal.inspect.viewport.ViewportBodies;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** Draws the fixtures and joints of Box2D bodies. A sensor is dashed, and an inactive body is faint. */
public record BodyPainter(GraphicsContext g, ViewportThemeColors palette) {
    private static final double DASH = 4;

    /** The software renderer works out every dash of a line, even those out of view. */
    private static final double MAX_DASHED_PIXELS = 20_000;

    private static final double ANCHOR_RADIUS = 2;

    public void paint(ViewportCamera camera, ViewportBodies bodies, Set<Long> hidden, LongPredicate selected) {
        BoundingRect view = camera.visible(1);
        for (BodyOutline body : bodies.all()) {
            if (!hidden.contains(body.entity())) {
                BodyFigures.of(bodies, body)
                        .filter(fixture -> fixture.shape().bounds().touches(view))
                        .forEach(fixture -> fixture(camera, fixture, selected.test(body.entity())));
                body.joints().forEach(line -> joint(camera, line, bodies.unitsPerMetre()));
            }
        }
    }

    private void fixture(ViewportCamera camera, BodyFigures.Fixture fixture, boolean selected) {
        BodyOutline.Part part = fixture.part();
        ColorRole role = selected
                ? ColorRole.SELECTED
                : fixture.body().isStatic() ? ColorRole.STATIC_BODY : ColorRole.MOVING_BODY;
        double opacity = fixture.body().active() ? 1 : 0.35;
        Affine2D onScreen = camera.toScreen().times(fixture.shape().world());
        double[][] corners = fixture.shape().outline(onScreen);
        if (part.solid() && !part.sensor()) {
            g.setFill(palette.get(role, 0.14 * opacity));
            ShapePainter.fill(g, corners);
        }
        BoundingRect box = fixture.shape().bounds();
        if (part.sensor() && (box.width() + box.height()) * camera.zoom() < MAX_DASHED_PIXELS) {
            g.setLineDashes(DASH);
        }
        g.setStroke(palette.get(role, opacity));
        g.setLineWidth(1);
        ShapePainter.stroke(g, corners, part.solid());
        g.setLineDashes();
        if (part.isCircle()) {
            // The radius shows how the circle is turned.
            g.strokeLine(onScreen.tx(), onScreen.ty(), corners[0][0], corners[1][0]);
        }
    }

    private void joint(ViewportCamera camera, List<Vec2> line, double scale) {
        HandlePainter pen = new HandlePainter(g, palette);
        Color color = palette.get(ColorRole.JOINT);
        Point2D before = null;
        for (Vec2 point : line) {
            if (!ViewportCamera.REACH.contains(point.x() * scale, point.y() * scale)) {
                return;
            }
            Point2D at = HandlePainter.onScreen(camera, point.x() * scale, point.y() * scale);
            if (before != null) {
                pen.line(before, at, color, 1);
            }
            pen.square(at, ANCHOR_RADIUS, color);
            before = at;
        }
    }
}
