package dev.espalier.editor.panels.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.editor.panels.viewport.render.PointPixelLayer;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportRasterPool;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.canvas.Canvas;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import org.junit.jupiter.api.Test;

/** The render thread may read one picture while the next is drawn, so the two share no pixels. */
class TearingTest extends UiTest {
    private static final ViewportCamera CAMERA = new ViewportCamera(0, 0, 1, false, 8, 8);
    private static final int RED = 0xffff0000;

    @Test
    void twoSetsOfRastersTakeTurns() {
        List<PixelRaster> taken = new ArrayList<>();
        Fx.run(() -> {
            ViewportRasterPool rasters = new ViewportRasterPool();
            for (int picture = 0; picture < 3; picture++) {
                rasters.begin(CAMERA, 1);
                taken.add(rasters.current());
                rasters.flush(new Canvas(8, 8).getGraphicsContext2D());
            }
        });
        assertThat(taken.get(0)).isNotSameAs(taken.get(1)).isSameAs(taken.get(2));
    }

    @Test
    void aCrowdStaysWholeWhileTheNextIsPlotted() {
        Fx.run(() -> {
            PointPixelLayer layer = new PointPixelLayer();
            Image first = plot(layer, 1);
            Image second = plot(layer, 2);
            assertThat(row(first)).containsExactly(RED, 0, 0);
            assertThat(row(plot(layer, 3))).containsExactly(0, 0, RED);
            assertThat(row(second)).containsExactly(0, RED, 0);
        });
    }

    private static Image plot(PointPixelLayer layer, int x) {
        layer.begin(CAMERA, 1);
        layer.plot(x, 0, 1, RED, RED);
        layer.end();
        return ((ImageView) layer.node()).getImage();
    }

    private static List<Integer> row(Image image) {
        return List.of(1, 2, 3).stream()
                .map(x -> image.getPixelReader().getArgb(x, 0))
                .toList();
    }
}
