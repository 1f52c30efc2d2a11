package dev.espalier.editor.panels.viewport.picture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Layer;
import dev.espalier.ecs.internal.inspect.picture.DrawCamera;
import dev.espalier.ecs.internal.inspect.picture.DrawOwner;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture.Wrap;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class GamePictureTest {

    private static final DrawCamera CAMERA = DrawCamera.ofWindow(100, 100);
    private static final DrawnTexture TEXTURE = new DrawnTexture(1, 1, 2, 2, Wrap.CLAMP, Wrap.CLAMP, false);

    /** Only the top right texel shows. */
    private static final int[] TEXELS = {0, -1, 0, 0};

    private final List<DrawBatch> batches = new ArrayList<>();
    private final List<DrawOwner> owners = new ArrayList<>();

    private void square(long entity, float x, float y, float side, int color, boolean textured) {
        DrawnShapes quad = new DrawnShapes(DrawnShapes.Kind.QUADS, 1);
        for (int corner = 0; corner < 4; corner++) {
            int u = corner / 2;
            int v = (corner + 1) / 2 % 2;
            quad.setCorner(0, corner, x + u * side, y + v * side, u, v, color);
        }
        quad.setOwner(0, owners.size());
        owners.add(new DrawOwner(entity, null, null, 0, null));
        batches.add(new DrawBatch(
                "SpriteBatch",
                DrawBatch.FlushReason.END,
                Layer.WORLD,
                CAMERA,
                Affine2D.IDENTITY,
                null,
                DrawBatch.Blending.NORMAL,
                textured ? TEXTURE : null,
                false,
                false,
                quad));
    }

    private GamePicture picture() {
        return new GamePicture(
                new DrawnFrame(100, 100, 0, CAMERA, batches, owners, List.of(), List.of()),
                frame -> frame,
                Set.of(Layer.WORLD),
                new PictureTextures(texture -> TEXELS),
                null);
    }

    private long pick(double x, double y) {
        return picture().pick(x, y, 3, entity -> true);
    }

    @Test
    void aThingIsItsVisiblePixels() {
        square(1, 10, 10, 20, -1, true);
        square(2, 10, 10, 20, 0x00ffffff, false);
        assertThat(picture().things()).containsOnlyKeys(1L);
        assertThat(picture().things().get(1L).bounds()).isEqualTo(new BoundingRect(20, 10, 30, 20));
        assertThat(List.of(pick(25, 15), pick(15, 15))).containsExactly(1L, 0L);
    }

    @Test
    void anOpaqueRoofKeepsAClickFromWhatIsUnderItAndAShadeDoesNot() {
        square(1, 0, 0, 40, -1, false);
        square(0, 0, 0, 100, 0x80000000, false);
        square(0, 0, 0, 10, -1, false);
        assertThat(List.of(pick(20, 20), pick(5, 5))).containsExactly(1L, 0L);
        assertThat(picture().entitiesAt(5, 5, 0)).containsExactly(1L);
    }

    @Test
    void aClickGoesThroughALockedThingAndFindsATinyOneOnABackground() {
        square(1, 0, 0, 100, -1, false);
        square(2, 10, 10, 20, -1, false);
        square(3, 50, 50, 1, -1, false);
        assertThat(picture().pick(15, 15, 3, entity -> entity != 2)).isEqualTo(1);
        assertThat(List.of(pick(15, 15), pick(52, 51), pick(60, 60))).containsExactly(2L, 3L, 1L);
        assertThat(List.of(picture().isBackdrop(1), picture().isBackdrop(2))).containsExactly(true, false);
    }

    @Test
    void aMovedPictureStaysWithItsEntityThroughAPauseAndNoLonger() {
        square(1, 10, 10, 20, -1, false);
        GamePicture picture = picture();
        PictureShifts shifts = new PictureShifts();
        shifts.hold(at(10), entity -> true, picture.things());
        shifts.release(picture.things(), true);
        GamePicture moved = picture.edited(entity -> false, shifts.in(at(60), picture.things()));
        assertThat(moved.things().get(1L).bounds()).isEqualTo(new BoundingRect(60, 10, 80, 30));
        shifts.release(picture.things(), false);
        assertThat(shifts.in(at(60), picture.things())).isEmpty();
    }

    private static ViewportFrame at(double x) {
        LevelNode node = new LevelNode(1, -1, 1, null, Affine2D.of(x, 10, 0, 1, 1), null, null, null, null, null);
        return ViewportFrame.EMPTY.with(List.of(node), ViewportFrame.EMPTY.dots());
    }
}
