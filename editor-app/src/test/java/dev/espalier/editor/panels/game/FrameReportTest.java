package dev.espalier.editor.panels.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.ecs.internal.inspect.picture.DrawCamera;
import dev.espalier.ecs.internal.inspect.picture.DrawOwner;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.panels.game.FrameReport.ReasonRow;
import dev.espalier.editor.panels.game.FrameReport.TextureRow;
import dev.espalier.reflect.internal.mapping.library.art.GameTexture;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FrameReportTest {
    private static final DrawCamera CAMERA = DrawCamera.ofWindow(640, 480);

    private static DrawBatch batch(int texture, FlushReason reason) {
        return new DrawBatch(
                "SpriteBatch",
                reason,
                DrawBatch.Layer.WORLD,
                CAMERA,
                Affine2D.IDENTITY,
                null,
                null,
                new DrawnTexture(texture, 0, 8, 8, DrawnTexture.Wrap.CLAMP, DrawnTexture.Wrap.CLAMP, false),
                false,
                false,
                new DrawnShapes(DrawnShapes.Kind.QUADS, 2));
    }

    private static GameTexture texture(int id, String name, int side) {
        return new GameTexture(
                id,
                0,
                name,
                side,
                side,
                4L * side * side,
                "RGBA8888",
                "Nearest",
                "Nearest",
                "ClampToEdge",
                "ClampToEdge");
    }

    @Test
    void threeHundredDrawCallsAreTracedToTheTwoTexturesThatTakeTurns() {
        List<DrawBatch> batches = new ArrayList<>(List.of(batch(3, FlushReason.END), batch(3, FlushReason.TEXTURE)));
        for (int i = 0; i < 297; i++) {
            batches.add(batch(1 + i % 2, FlushReason.TEXTURE));
        }
        batches.add(batch(2, FlushReason.END));
        DrawOwner owner = new DrawOwner(0, "RenderSystem", null, 0, null);

        FrameReport report = FrameReport.of(
                new DrawnFrame(640, 480, 0, CAMERA, batches, List.of(owner), List.of(), List.of()),
                List.of(
                        texture(1, "art/hero.png", 16),
                        texture(2, "bar.png", 8),
                        texture(3, "", 32),
                        texture(4, "title.png", 1024)));

        assertThat(report.totals()).isEqualTo("300 draw calls · 600 shapes");
        assertThat(report.reasons())
                .containsExactly(
                        new ReasonRow(FlushReason.TEXTURE, 298, "297 times between bar.png and hero.png"),
                        new ReasonRow(FlushReason.END, 2, ""));
        assertThat(report.textureTotals()).isEqualTo("4 textures · 4.0 MB");
        assertThat(report.textures())
                .extracting(TextureRow::name, TextureRow::calls)
                .containsExactly(
                        tuple("title.png", 0),
                        tuple("texture 3", 2),
                        tuple("art/hero.png", 149),
                        tuple("bar.png", 149));
        assertThat(report.calls()).allMatch(call -> call.drawnBy().equals("RenderSystem"));
    }
}
