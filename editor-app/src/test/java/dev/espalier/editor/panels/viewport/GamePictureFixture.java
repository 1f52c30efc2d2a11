package dev.espalier.editor.panels.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameScreenshot;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.Screenshot;
import dev.espalier.editor.panels.viewport.picture.GamePicture;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.WindowedGame;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import javafx.scene.image.Image;
import javafx.scene.image.PixelReader;

/** A viewport on a libGDX game in a window. */
abstract class GamePictureFixture extends ViewportFixture {

    /** Opens a viewport with no project, and waits for the picture. */
    void look(WindowedGame game, String engine) {
        session = session(game.connect(engine));
        panel = showPanel(800, 600, () -> new ViewportPanel(session));
        model = panel.model();
        Fx.until(() -> model.picture.drawn() != null);
    }

    GamePicture picture() {
        return Objects.requireNonNull(model.picture.shown());
    }

    /** On the UI thread. */
    BoundingRect drawnAt(String entity) {
        return Objects.requireNonNull(picture().things().get(HandleBits.parse(entity)))
                .whole();
    }

    /** Waits until the editor knows which fields move an entity. */
    void awaitPlaced(String entity) {
        Fx.until(() -> model.frame().nodes().stream()
                        .anyMatch(node -> node.entity() == HandleBits.parse(entity) && node.pose() != null)
                && !model.frame().mapping().types().isEmpty());
    }

    /** Holds the viewport, at the game's camera, to the game's own pixels, but for so many that may differ. */
    void assertLooksLikeTheGame(int allowed) {
        Screenshot shot = Fx.await(() -> session.call(new GameScreenshot()));
        Image real = new Image(new ByteArrayInputStream(shot.data()));
        Fx.run(() -> List.of(model.bodies, model.labels, model.arrows).forEach(each -> each.set(false)));
        Fx.eventually(() -> {
            BoundingRect view = picture().cameraBounds();
            model.framing.steer(new ViewportCamera(
                    view.centerX(), view.centerY(), picture().pixelsPerUnit(), model.yUp.get(), 800, 600));
            PixelReader shown = panel.node().getScene().snapshot(null).getPixelReader();
            int left = (800 - shot.width()) / 2;
            int top = (600 - shot.height()) / 2;
            List<String> wrong = new ArrayList<>();
            // The camera's frame is drawn over the outermost pixels.
            for (int y = 2; y < shot.height() - 2; y++) {
                for (int x = 2; x < shot.width() - 2; x++) {
                    int expected = real.getPixelReader().getArgb(x, y);
                    int actual = shown.getArgb(left + x, top + y);
                    if (IntStream.of(0, 8, 16)
                            .anyMatch(shift -> Math.abs((expected >> shift & 0xff) - (actual >> shift & 0xff)) > 3)) {
                        wrong.add("%d,%d is %x, not %x".formatted(x, y, actual, expected));
                    }
                }
            }
            assertThat(wrong.size())
                    .as("pixels that differ, such as %s", wrong.subList(0, Math.min(8, wrong.size())))
                    .isLessThanOrEqualTo(allowed);
        });
    }
}
