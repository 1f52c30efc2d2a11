package dev.espalier.editor.panels.viewport.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ViewportCameraTest {
    private final ViewportCamera camera = ViewportCamera.START.resized(800, 600);

    @Test
    void whatIsUnderTheCursorStaysThereThroughAnyZoom() {
        Random random = new Random(5);
        ViewportCamera now = camera;
        for (int i = 0; i < 200; i++) {
            now = now.withYUp(random.nextBoolean()).panned(random.nextInt(99), -random.nextInt(99));
            double x = random.nextInt(800);
            double y = random.nextInt(600);
            ViewportCamera next = now.zoomed(Math.pow(10, random.nextDouble(-3, 3)), x, y);

            assertThat(next.screenX(now.worldX(x))).isCloseTo(x, within(1e-3));
            assertThat(next.screenY(now.worldY(y))).isCloseTo(y, within(1e-3));
            now = next;
        }
    }

    @Test
    void panningSlidesThePictureWithThePointerWhicheverWayYPoints() {
        assertThat(camera.panned(10, 20).screenY(0)).isEqualTo(320);
        assertThat(camera.withYUp(true).panned(10, 20).screenY(0)).isEqualTo(320);
        assertThat(camera.withYUp(true).screenY(50)).isEqualTo(250);
    }

    @Test
    void framingFitsTheTighterSideAndAPointKeepsTheZoom() {
        assertThat(camera.framing(new BoundingRect(0, 0, 100, 50), 0.5))
                .isEqualTo(new ViewportCamera(50, 25, 4, false, 800, 600));
        assertThat(camera.framing(BoundingRect.at(7, 9), 0.5)).isEqualTo(new ViewportCamera(7, 9, 1, false, 800, 600));
    }

    @Test
    void theZoomHasLimits() {
        assertThat(camera.zoomed(0, 3, 4).toScreen().inverse().isFinite()).isTrue();
        assertThat(camera.zoomed(Double.POSITIVE_INFINITY, 3, 4).toScreen().isFinite())
                .isTrue();
    }
}
