package dev.espalier.editor.panels.viewport.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Blending;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture.Wrap;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PolygonRasterizerTest {

    private static final int RED = 0xffff0000;
    private static final int GREEN = 0xff00ff00;
    private static final int BLUE = 0xff0000ff;

    private final PixelRaster row = new PixelRaster(8, 1);
    private final PolygonRasterizer rasterizer = new PolygonRasterizer(row);

    private static SampledTexture stripes(Wrap wrap, boolean linear) {
        return new SampledTexture(new int[] {RED, GREEN}, 2, 1, wrap, wrap, linear);
    }

    /** Covers the row, with the texture running from one coordinate to another. */
    private int[] draw(SampledTexture texture, BlendFunction blend, double fromU, double toU, int left, int right) {
        rasterizer.use(texture, blend, false);
        rasterizer.corner(0, 0, 0, fromU, 0, left);
        rasterizer.corner(1, 0, 1, fromU, 1, left);
        rasterizer.corner(2, 8, 1, toU, 1, right);
        rasterizer.corner(3, 8, 0, toU, 0, right);
        rasterizer.draw(4);
        return row.pixels();
    }

    private int over(int below, BlendFunction blend, int color) {
        draw(SampledTexture.WHITE, BlendFunction.OFF, 0, 0, below, below);
        return draw(SampledTexture.WHITE, blend, 0, 0, color, color)[0];
    }

    @Test
    void aTextureClampsRepeatsOrMirrorsBeyondItsEdges() {
        assertThat(draw(stripes(Wrap.CLAMP, false), BlendFunction.NORMAL, -1, 3, -1, -1))
                .containsExactly(RED, RED, RED, GREEN, GREEN, GREEN, GREEN, GREEN);
        assertThat(draw(stripes(Wrap.REPEAT, false), BlendFunction.NORMAL, -1, 3, -1, -1))
                .containsExactly(RED, GREEN, RED, GREEN, RED, GREEN, RED, GREEN);
        assertThat(draw(stripes(Wrap.MIRROR, false), BlendFunction.NORMAL, -1, 3, -1, -1))
                .containsExactly(GREEN, RED, RED, GREEN, GREEN, RED, RED, GREEN);
    }

    @Test
    void aSmoothTextureMixesItsTexelsButNotThoseOutsideTheRegion() {
        assertThat(draw(stripes(Wrap.CLAMP, true), BlendFunction.NORMAL, 0, 1, -1, -1))
                .containsExactly(RED, RED, 0xffdf2000, 0xff9f6000, 0xff609f00, 0xff20df00, GREEN, GREEN);
        assertThat(draw(stripes(Wrap.CLAMP, true), BlendFunction.NORMAL, 0, 0.5, -1, -1))
                .containsOnly(RED);
    }

    @Test
    void cornersTintTheTextureAndTheirColoursAreInterpolated() {
        assertThat(draw(stripes(Wrap.CLAMP, false), BlendFunction.NORMAL, 0, 1, 0xff804000, 0xff804000))
                .containsOnly(0xff800000, 0xff004000);
        assertThat(draw(SampledTexture.WHITE, BlendFunction.NORMAL, 0, 0, 0xff000000, 0xff0000f0))
                .startsWith(0xff00000f, 0xff00002d)
                .endsWith(0xff0000e1);
    }

    @Test
    void blendsAsOpenGlDoes() {
        assertThat(over(BLUE, BlendFunction.NORMAL, 0x80ff0000)).isEqualTo(0xff80007f);
        assertThat(over(BLUE, BlendFunction.OFF, 0x00ff0000)).isEqualTo(RED);
        assertThat(over(BLUE, new BlendFunction(Blending.ONE, Blending.ONE_MINUS_SRC_ALPHA), 0x80800000))
                .isEqualTo(0xff80007f);
        assertThat(over(0xffc000ff, new BlendFunction(Blending.SRC_ALPHA, Blending.ONE), 0x80ffff00))
                .isEqualTo(0xffff80ff);
        assertThat(over(0xffff8040, new BlendFunction(Blending.DST_COLOR, Blending.ZERO), 0xff808080))
                .isEqualTo(0xff804020);
    }

    @Test
    void aClipKeepsTheRestUntouched() {
        rasterizer.clip(new BoundingRect(2, -5, 4, 5));
        assertThat(draw(SampledTexture.WHITE, BlendFunction.NORMAL, 0, 0, RED, RED))
                .containsExactly(0, 0, RED, RED, 0, 0, 0, 0);
        assertThat(row.drawn()).isEqualTo(new PixelRaster.Part(2, 0, 2, 1));
    }

    @Test
    void quadsThatShareEdgesCoverEachPixelOnceAtAnyTurnAndScale() {
        Random random = new Random(14);
        for (int round = 0; round < 200; round++) {
            PixelRaster raster = new PixelRaster(24, 24);
            PolygonRasterizer grid = new PolygonRasterizer(raster);
            grid.use(SampledTexture.WHITE, new BlendFunction(Blending.ONE, Blending.ONE), false);
            double size = round % 4 == 0 ? 3.5 : 3 + 20 * random.nextDouble();
            Affine2D map = Affine2D.of(12, 12, round % 2 == 0 ? 0 : 360 * random.nextDouble(), size, -size);
            for (int cell = 0; cell < 14 * 14; cell++) {
                for (int corner = 0; corner < 4; corner++) {
                    int x = cell % 14 - 7 + corner / 2;
                    int y = cell / 14 - 7 + (corner + 1) / 2 % 2;
                    grid.corner(corner, map.x(x, y), map.y(x, y), 0, 0, 0xff000001);
                }
                grid.draw(4);
            }
            assertThat(raster.pixels()).as("%s", map).containsOnly(0x01000001);
        }
    }

    @Test
    void cornersThatAreHugeOrNoNumbersDrawWhatTheyCan() {
        rasterizer.corner(0, -1e15, -1e15, 0, 0, RED);
        rasterizer.corner(1, 1e15, -1e15, 0, 0, RED);
        rasterizer.corner(2, Double.NaN, 1e15, 0, 0, RED);
        rasterizer.draw(3);
        assertThat(row.pixels()).containsOnly(0);
        rasterizer.corner(2, 0, 1e15, 0, 0, RED);
        rasterizer.draw(3);
        assertThat(row.pixels()).containsOnly(RED);
    }

    @Test
    void aLineIsOnePixelWideAndAPointIsOnePixel() {
        PixelRaster raster = new PixelRaster(4, 3);
        PolygonRasterizer pen = new PolygonRasterizer(raster);
        pen.corner(0, 0, 1.4, 0, 0, RED);
        pen.corner(1, 3, 1.4, 0, 0, RED);
        pen.draw(2);
        pen.corner(0, 3.4, 2.6, 0, 0, BLUE);
        pen.draw(1);
        assertThat(raster.pixels()).containsExactly(0, 0, 0, 0, RED, RED, RED, 0, 0, 0, 0, BLUE);
    }
}
