package dev.espalier.editor.panels.viewport.placement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawCamera;
import dev.espalier.ecs.internal.inspect.picture.DrawOwner;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.viewport.BodyOutline;
import dev.espalier.ecs.internal.inspect.viewport.ViewportBodies;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import dev.espalier.reflect.value.FieldPath;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BodyScaleFinderTest {

    private static final ViewportBodies BALL = new ViewportBodies(
            List.of(new BodyOutline(
                    0,
                    "",
                    FieldPath.root(),
                    false,
                    true,
                    new Vec2(5, 3),
                    0,
                    List.of(new BodyOutline.Part(List.of(Vec2.ZERO), 0.5f, true, false)),
                    List.of())),
            Map.of(),
            1);

    /** One square that is nobody's. */
    private static DrawnFrame square(float x, float y, float side) {
        DrawnShapes quad = new DrawnShapes(DrawnShapes.Kind.QUADS, 1);
        for (int corner = 0; corner < 4; corner++) {
            quad.setCorner(0, corner, x + (corner >> 1) * side, y + (corner == 1 || corner == 2 ? side : 0), 0, 0, -1);
        }
        DrawCamera camera = DrawCamera.ofWindow(640, 480);
        DrawBatch batch = new DrawBatch(
                "SpriteBatch",
                DrawBatch.FlushReason.END,
                DrawBatch.Layer.WORLD,
                camera,
                Affine2D.IDENTITY,
                null,
                null,
                null,
                false,
                false,
                quad);
        return new DrawnFrame(640, 480, 0, camera, List.of(batch), List.of(DrawOwner.NOBODY), List.of(), List.of());
    }

    @Test
    void findsTheScaleAtWhichAFixtureLiesOnAQuadOrNone() {
        assertThat(BodyScaleFinder.unitsPerMetre(BALL, square(144, 80, 32))).isEqualTo(32);
        assertThat(BodyScaleFinder.unitsPerMetre(BALL, square(135, 75, 30))).isEqualTo(30);
        assertThat(BodyScaleFinder.unitsPerMetre(BALL, square(400, 10, 32))).isZero();
    }
}
