package dev.espalier.ecs.internal.inspect.picture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Blending;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes.Kind;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture.Wrap;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class DrawnFrameTest {
    /** Ten pixels a unit, with y up. */
    private static final DrawCamera CAMERA =
            new DrawCamera(new Affine2D(10, 0, 0, -10, 0, 100), new WindowBox(0, 0, 100, 100));

    private static final DrawnTexture TEXTURE = new DrawnTexture(1, 0, 2, 2, Wrap.REPEAT, Wrap.CLAMP, false);

    /** Only the left column of the texture shows. */
    private static final FrameHitTest.Texels LEFT_HALF = (texture, x, y) -> x == 0 ? -1 : 0;

    private static final List<DrawOwner> OWNERS = List.of(
            DrawOwner.NOBODY,
            new DrawOwner(HandleBits.of(0, 1), "Render", null, 0, null),
            new DrawOwner(HandleBits.of(900, 7), "Render", "hero", 3, new SourcePlace("a.B", "draw", null, -1)));

    private static DrawBatch batch(@Nullable Blending blending, @Nullable WindowBox scissor, DrawnShapes shapes) {
        return new DrawBatch(
                "SpriteBatch",
                DrawBatch.FlushReason.END,
                DrawBatch.Layer.WORLD,
                CAMERA,
                Affine2D.IDENTITY,
                scissor,
                blending,
                shapes.kind() == Kind.QUADS ? TEXTURE : null,
                false,
                false,
                shapes);
    }

    private static DrawnFrame frame(DrawBatch... batches) {
        List<DrawnTileLayer> layers = List.of(new DrawnTileLayer(3, 1, "ground", 0, CAMERA, -1));
        return new DrawnFrame(100, 100, -1, CAMERA, List.of(batches), OWNERS, layers, List.of("A mesh"));
    }

    private static DrawnShapes sprite(int owner, float x, float y, float size, float repeats, int color) {
        DrawnShapes shapes = new DrawnShapes(Kind.QUADS, 1);
        shapes.setCorner(0, 0, x, y, 0, 1, color);
        shapes.setCorner(0, 1, x, y + size, 0, 0, color);
        shapes.setCorner(0, 2, x + size, y + size, repeats, 0, color);
        shapes.setCorner(0, 3, x + size, y, repeats, 1, color);
        shapes.setOwner(0, owner);
        return shapes;
    }

    private static List<Integer> batchesAt(DrawnFrame frame, double x, double y) {
        return FrameHitTest.inWindow(frame, x, y, LEFT_HALF).stream()
                .map(FrameHit::batch)
                .toList();
    }

    @Test
    void anyFrameSurvivesItsEncoding() {
        Random random = new Random(1);
        for (Kind kind : Kind.values()) {
            DrawnShapes shapes = new DrawnShapes(kind, 3000);
            for (int shape = 0; shape < shapes.count(); shape++) {
                shapes.setOwner(shape, random.nextInt(3));
                for (int corner = 0; corner < kind.corners(); corner++) {
                    int[] bits = random.ints(5, 0, 2).toArray();
                    shapes.setCorner(shape, corner, bits[0], bits[1], bits[2], bits[3], -bits[4]);
                }
            }
            DrawnFrame frame =
                    frame(batch(Blending.NORMAL, null, shapes), batch(null, new WindowBox(1, 2, 3, 4), shapes));

            assertThat(DrawnFrameCodec.decode(DrawnFrameCodec.encode(frame))).isEqualTo(frame);
        }
    }

    @Test
    void aCutFrameIsRefused() {
        byte[] bytes = DrawnFrameCodec.encode(frame(batch(null, null, sprite(1, 0, 0, 1, 1, -1))));
        for (int length = 0; length < bytes.length; length++) {
            byte[] cut = Arrays.copyOf(bytes, length);
            assertThatThrownBy(() -> DrawnFrameCodec.decode(cut)).isInstanceOf(EcsException.class);
        }
    }

    @Test
    void hitsAreByVisiblePixelAndTopmostFirst() {
        DrawnFrame frame = frame(
                batch(Blending.NORMAL, null, sprite(1, 0, 0, 8, 1, -1)),
                batch(Blending.NORMAL, null, sprite(2, 0, 0, 4, 1, -1)),
                batch(Blending.NORMAL, null, sprite(2, 0, 0, 8, 1, 0x00ffffff)));

        assertThat(batchesAt(frame, 10, 90)).containsExactly(1, 0);
        assertThat(batchesAt(frame, 30, 90)).containsExactly(0);
        assertThat(batchesAt(frame, 50, 90)).isEmpty();
        assertThat(FrameHitTest.inWindow(frame, 10, 65, LEFT_HALF).get(0))
                .isEqualTo(new FrameHit(1, 0, OWNERS.get(2), 0, 0));
    }

    @Test
    void blendingWrappingAndScissorsDecideWhatIsVisible() {
        Blending additive = new Blending(Blending.SRC_ALPHA, Blending.ONE, Blending.SRC_ALPHA, Blending.ONE);
        DrawnFrame frame = frame(
                batch(null, null, sprite(1, 0, 0, 8, 1, -1)),
                batch(Blending.NORMAL, null, sprite(1, 0, 0, 8, 2, -1)),
                batch(additive, null, sprite(1, 0, 0, 8, 1, 0xff000000)),
                batch(null, new WindowBox(0, 0, 20, 100), sprite(1, 0, 0, 8, 1, -1)));

        assertThat(batchesAt(frame, 10, 90)).containsExactly(3, 1, 0);
        assertThat(batchesAt(frame, 30, 90)).containsExactly(0);
        assertThat(batchesAt(frame, 50, 90)).containsExactly(1, 0);
    }

    @Test
    void theWorldGoesOnBeyondTheWindow() {
        DrawnShapes line = new DrawnShapes(Kind.LINES, 1);
        line.setCorner(0, 0, 20, 0, 0, 0, -1);
        line.setCorner(0, 1, 20, 4, 0, 0, -1);
        DrawnFrame frame = frame(batch(null, null, sprite(1, 20, 0, 4, 1, -1)), batch(null, null, line));

        assertThat(batchesAt(frame, 210, 90)).isEmpty();
        assertThat(FrameHitTest.inWorld(frame, 20.2, 1, 0.3, batch -> true, LEFT_HALF))
                .extracting(FrameHit::batch)
                .containsExactly(1, 0);
        assertThat(FrameHitTest.inWorld(frame, 20.4, 1, 0.3, batch -> true, LEFT_HALF))
                .extracting(FrameHit::batch)
                .containsExactly(0);
    }
}
