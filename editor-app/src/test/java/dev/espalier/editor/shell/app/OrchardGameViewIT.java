package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindPicture;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.panels.timeline.RecordingTestFiles;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.WindowedGame;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Labeled;
import javafx.scene.control.Slider;
import javafx.scene.control.TableView;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;

/** The Game view, the Frame panel, the speed and the recorded pictures, in the whole window and on a real game. */
class OrchardGameViewIT extends EditorWindowTest {
    private static final double GAME_WIDTH = 640;
    private static final double GAME_HEIGHT = 384;

    /** The middle of the crate in the game's window. One unit of the level is 32 pixels. */
    private static final Point2D CRATE = new Point2D(7.5 * 32, GAME_HEIGHT - 2.5 * 32);

    private Region view;

    @Test
    void aGameIsWatchedPickedSlowedAndRewoundAndItsRecordingOpensWithoutIt() throws IOException {
        Path file = folder.resolve("orchard.rewind");
        try (WindowedGame game = WindowedGame.orchard(home)) {
            game.connect("fleks").close();
            String url = RunningWorlds.list().stream()
                    .filter(it -> it.engine().equals("fleks"))
                    .findFirst()
                    .orElseThrow()
                    .url();
            Fx.await(() -> services.worlds.attach(url));
            // The banner moves the panels as it appears.
            seen("The game has loaded orchard.tmx.");
            ClientSession session = session();
            String crate = Fx.await(() -> session.call(new WorldQuery("PUSHABLE", 0, 1, null)))
                    .rows()
                    .get(0)
                    .entity();
            showGameView();
            awaitColor(CRATE, OrchardGameViewIT::isWood);

            clickOn(onScreen(CRATE));
            Fx.until(() -> session.selection().get().equals(List.of(crate)));
            explainTheCrateAndHighlightItsBatch();

            command("Speed > 0.5×");
            Fx.until(() -> ((Labeled) lookup("#speed").query()).getText().equals("0.5×"));

            command("Timeline > Record or Stop Recording");
            seen("Timeline ●");
            command("Pause");
            Fx.until(() -> session.info().getValue().paused());
            long before = Fx.await(() -> session.call(new WorldStep(1))).tick();
            awaitPictureOf(session, before);
            // The physics has a fixed step, and need not copy the body's position in the next tick.
            Fx.await(() -> session.edit(
                    "Move",
                    List.of(
                            Edit.set(crate, "Physics", FieldPath.parse("body.position.x"), Value.of(13)),
                            Edit.set(crate, "Transform", FieldPath.parse("position.x"), Value.of(13)))));
            awaitPictureOf(
                    session, Fx.await(() -> session.call(new WorldStep(1))).tick());
            awaitColor(CRATE, color -> !isWood(color));

            Fx.until(() -> session.info().getValue().tick() == before + 1);
            command("Show > Timeline");
            Fx.until(() -> lookup("#timeline-slider").queryAs(Slider.class).getMax() == before + 1);
            command("Show > Viewport");
            Labeled zoom = (Labeled) seen(node -> node.getStyleClass().contains("zoom"));
            command("Follow the Game's Camera");
            command("Zoom to 100%");
            command("Zoom Out");
            command("Zoom Out");
            Fx.until(() -> zoom.getText().equals("50%"));
            command("Timeline > Previous Recorded Tick");
            seen(String.format(Locale.ROOT, "Recorded tick %,d.", before));
            seen(view::equals);
            awaitColor(CRATE, OrchardGameViewIT::isWood);
            command("Timeline > Back to the Present");
            seen(node -> node.getStyleClass().contains("viewport-panel"));
            Fx.eventually(
                    () -> assertThat(zoom.getText()).as("the user's own zoom").isEqualTo("50%"));

            RecordingTestFiles.save(session, file);
            seen("inspector cost");
        }
        seen("The game has exited.");
        Fx.eventually(() -> assertThat(lookup("#status-facts").queryLabeled().getText())
                .contains("entities")
                .doesNotContain("cost"));

        open(file);
        view = (Region) seen(node -> "game-view".equals(node.getId()));
        awaitColor(CRATE, color -> color.getGreen() > color.getRed() + 0.1);
        command("Timeline > Previous Recorded Tick");
        awaitColor(CRATE, OrchardGameViewIT::isWood);
    }

    private void explainTheCrateAndHighlightItsBatch() {
        Point2D at = onScreen(CRATE);
        Fx.run(() -> view.fireEvent(new ContextMenuEvent(
                ContextMenuEvent.CONTEXT_MENU_REQUESTED,
                view.localToScene(inView(CRATE)).getX(),
                view.localToScene(inView(CRATE)).getY(),
                at.getX(),
                at.getY(),
                false,
                null)));
        clickOn("What Drew This?");
        Node card = Fx.present(() -> lookup("#pixel-card").tryQuery());
        List<Labeled> top = Fx.get(() -> ((Parent) card.lookup(".shape"))
                .getChildrenUnmodifiable().stream()
                        .map(cell -> (Labeled) (cell instanceof Labeled ? cell : cell.lookup(".hyperlink")))
                        .toList());
        assertThat(Fx.get(() -> top.stream().map(Labeled::getText).collect(Collectors.joining("|"))))
                .contains("System|RenderSystem|", ".png|Region|", "OrchardSystems.java:");

        Fx.run(((Hyperlink) top.get(top.size() - 3))::fire);
        Node source = Fx.present(() -> lookup(".source-lines").tryQuery());
        Fx.run(((Hyperlink) top.get(top.size() - 1))::fire);
        Fx.run(() -> {
            Stage dialog = (Stage) source.getScene().getWindow();
            assertThat(dialog.getTitle()).startsWith("OrchardSystems.java:");
            assertThat(dialog.getOwner())
                    .as("the dialog outlives the card")
                    .isSameAs(view.getScene().getWindow());
            dialog.close();
        });
        seen("Drawn with a SpriteBatch at OrchardSystems.java:");
        TableView<?> calls = (TableView<?>) named("Draw calls");
        Fx.until(() -> calls.getSelectionModel().getSelectedIndex() >= 0);
        seen(Fx.get(() -> calls.getItems().size()) + " draw calls");
        awaitColor(CRATE, color -> color.getBlue() > color.getGreen());
        command("Show > History");
        awaitColor(CRATE, OrchardGameViewIT::isWood);
    }

    private void showGameView() {
        command("Show > Game");
        view = (Region) seen(node -> "game-view".equals(node.getId()));
    }

    private static void awaitPictureOf(ClientSession session, long tick) {
        Fx.patiently()
                .until(() -> Fx.await(() -> session.call(new RewindPicture(tick, false)))
                                .last()
                        == tick);
    }

    private static boolean isWood(Color color) {
        return color.getRed() > color.getGreen() && color.getGreen() > color.getBlue() + 0.05;
    }

    private Point2D inView(Point2D inGame) {
        double scale = Math.min(view.getWidth() / GAME_WIDTH, view.getHeight() / GAME_HEIGHT);
        return inGame.subtract(GAME_WIDTH / 2, GAME_HEIGHT / 2)
                .multiply(scale)
                .add(view.getWidth() / 2, view.getHeight() / 2);
    }

    private Point2D onScreen(Point2D inGame) {
        return Fx.get(() -> view.localToScreen(inView(inGame)));
    }

    private void awaitColor(Point2D inGame, Predicate<Color> test) {
        Fx.eventually(() -> {
            Point2D at = inView(inGame);
            assertThat(view.snapshot(null, null).getPixelReader().getColor((int) at.getX(), (int) at.getY()))
                    .matches(test);
        });
    }
}
