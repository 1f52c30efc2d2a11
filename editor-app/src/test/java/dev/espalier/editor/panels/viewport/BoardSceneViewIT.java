package dev.espalier.editor.panels.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.WindowedGame;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoardSceneViewIT extends GamePictureFixture {

    private static WindowedGame game;

    @BeforeAll
    static void start(@TempDir Path gameHome) throws IOException {
        game = WindowedGame.of(gameHome, BoardGame.class);
    }

    @AfterAll
    static void stop() {
        if (game != null) {
            game.close();
        }
    }

    @Test
    void eachRendererWrappingBlendingAndScissorLooksAsInTheGame() {
        look(game, "ashley");
        assertThat(Fx.get(model.yUp::get)).isFalse();
        // A triangle's slanted edge runs through the centres of 48 pixels, which OpenGL may give to either side.
        assertLooksLikeTheGame(48);
        Fx.until(() -> !picture().hitsAt(801, 3, 0).isEmpty());
        command("Frame All");
        assertThat(Fx.get(() -> model.camera.get().visible(0).contains(801, 3)))
                .as("the tile that the game culls is in view")
                .isTrue();
    }

    @Test
    void itAsksWhichFieldsMoveAThingAndRemembersTheAnswerForTheGame() {
        look(game, "ashley");
        String token = HandleBits.text(
                Fx.present(() -> Optional.of(model.pick(65, 175)).filter(entity -> entity != HandleBits.NONE)));
        pull(65, 175, 105, 175);
        clickOn("Use These");
        awaitPlaced(token);
        assertThat(Fx.get(model.positions::bindings))
                .singleElement()
                .matches(it -> it.scale() == 20 && it.fields().x().toString().equals("column"));
        assertThat(stored(token, "Cell.column").asDouble()).isEqualTo(3);

        Fx.run(() -> panel.setShown(false));
        Fx.patiently().untilAsserted(() -> assertThat(home.resolve("games")).isDirectoryContaining("glob:**.json"));
        look(game, "ashley");
        awaitPlaced(token);
        pull(65, 175, 107, 156);
        expect(token, "Cell", "{column: 5, row: 7}");
        Fx.eventually(
                () -> assertThat(session.history().state().getValue().steps()).hasSize(1));
        Fx.run(session.history()::undo);
        expect(token, "Cell", "{column: 3, row: 8}");
    }
}
