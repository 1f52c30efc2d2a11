package dev.espalier.editor.panels.viewport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.panels.hierarchy.HierarchyPanel;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.WindowedGame;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javafx.geometry.Point2D;
import javafx.scene.control.MenuItem;
import javafx.scene.image.ImageView;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One paused Orchard serves all of these, and each puts back what it changes. One unit is a tile of 32 pixels. */
class OrchardSceneViewIT extends GamePictureFixture {

    private static WindowedGame game;

    @BeforeAll
    static void start(@TempDir Path gameHome) throws IOException {
        game = WindowedGame.orchard(gameHome);
    }

    @AfterAll
    static void stop() {
        if (game != null) {
            game.close();
        }
    }

    private void lookPaused(String engine) {
        look(game, engine);
        Fx.await(() -> session.call(new WorldPause(null)));
        Fx.until(() -> session.info().getValue().paused());
    }

    private String only(String query) {
        return Fx.await(() -> session.call(new WorldQuery(query, 0, 1, null)))
                .rows()
                .get(0)
                .entity();
    }

    @Test
    void atTheGamesCameraItHasTheGamesPixels() {
        lookPaused("fleks");
        assertThat(Fx.get(model.yUp::get)).isTrue();
        Fx.eventually(() -> {
            assertThat(picture().cameraBounds().width()).isCloseTo(20, within(1e-3));
            assertThat(model.camera.get().visible(0).contains(picture().cameraBounds()))
                    .isTrue();
            assertThat(model.camera.get().zoom()).isCloseTo(32, within(1e-3));
        });
        // The lantern is turned, so a pixel's centre may fall on the very edge of one of its texels.
        assertLooksLikeTheGame(10);
        assertThat(Fx.get(model.picture.omissions::get)).isEmpty();
    }

    @Test
    void aStageOffersNoCommandThatItWouldRefuse() {
        lookPaused("gdx");
        String label = only("Label");

        List<String> offered = Fx.get(() -> {
            session.selection().set(List.of(label));
            HierarchyPanel panel = new HierarchyPanel(session);
            List<String> titles = panel.commands().stream()
                    .filter(command -> command.enabled().get())
                    .map(EditorCommand::title)
                    .toList();
            panel.close();
            return titles;
        });

        assertThat(offered)
                .contains("Duplicate", "Delete", "Copy")
                .doesNotContain("New Entity", "New Child", "Cut", "Paste", "Paste as Child");
    }

    @Test
    void theWorldAndTheUserInterfaceAreHiddenApart() {
        lookPaused("fleks");
        Fx.eventually(
                () -> assertThat(List.of(isDrawn(18.9, 11.4), isDrawn(5, 1))).containsExactly(true, true));
        command("the Game's User Interface");
        Fx.eventually(
                () -> assertThat(List.of(isDrawn(18.9, 11.4), isDrawn(5, 1))).containsExactly(false, true));
        command("the Game's User Interface");
        command("the Game's World");
        Fx.eventually(
                () -> assertThat(List.of(isDrawn(18.9, 11.4), isDrawn(5, 1))).containsExactly(true, false));
    }

    private boolean isDrawn(double x, double y) {
        return !picture().hitsAt(x, y, 0).isEmpty();
    }

    @Test
    void aClickGoesByThePixelAndABoxByWhatIsDrawn() {
        lookPaused("fleks");
        String gardener = only("Basket");
        String crate = only("PUSHABLE");
        Fx.run(() -> model.bodies.set(false));
        // The corner of the gardener's quad is transparent.
        Fx.eventually(() -> {
            assertThat(drawnAt(gardener).contains(2.03, 2.97)).isTrue();
            assertThat(model.pick(2.03, 2.97)).isZero();
        });
        tap(2.5, 2.5);
        assertThat(Fx.get(session.selection()::get)).containsExactly(gardener);
        tap(5, 1);
        assertThat(Fx.get(session.selection()::get)).isEmpty();
        pull(1, 1, 8.5, 3.2);
        assertThat(Fx.get(session.selection()::get)).containsExactlyInAnyOrder(gardener, crate);
        Fx.eventually(() -> assertThat(Objects.requireNonNull(panel.thumbnails().of(HandleBits.parse(crate)))
                        .getPixelReader()
                        .getColor(16, 16))
                .matches(wood -> wood.isOpaque() && wood.getRed() > wood.getBlue()));
        Fx.run(() -> session.hiddenAndLocked().toggleHidden(List.of(crate)));
        assertThat(Fx.get(() -> isDrawn(7.5, 2.5))).isFalse();
    }

    @Test
    void aDragMovesTheFieldAndTheBodyAsOneStepAndWhatItCoversIsListed() {
        lookPaused("fleks");
        String gardener = only("Basket");
        String crate = only("PUSHABLE");
        awaitPlaced(crate);
        pull(7.5, 2.5, 2.5, 2.5);
        Fx.patiently().untilAsserted(() -> {
            assertThat(stored(crate, "Transform.position.x").asDouble()).isCloseTo(2.5, within(1e-3));
            assertThat(stored(crate, "Physics.body.position.x").asDouble()).isCloseTo(2.5, within(1e-3));
        });
        Fx.eventually(() -> {
            assertThat(Objects.requireNonNull(model.picture.drawn()).entitiesAt(2.5, 2.5, 0))
                    .containsExactlyInAnyOrder(HandleBits.parse(crate), HandleBits.parse(gardener));
            assertThat(new EntitiesUnderPointer(session, model, panel.thumbnails()).items(new Point2D(2.5, 2.5)))
                    .extracting(MenuItem::getText)
                    .containsExactlyInAnyOrder(crate, gardener, null);
            assertThat(session.history().state().getValue().steps()).hasSize(1);
        });
        Fx.run(session.history()::undo);
        Fx.eventually(() -> assertThat(drawnAt(crate).centerX()).isCloseTo(7.5, within(1e-3)));
    }

    @Test
    void eachRowOfTheHierarchyHasAThumbnail() {
        lookPaused("fleks");
        HierarchyPanel hierarchy = showPanel(300, 400, () -> new HierarchyPanel(session));
        Fx.run(() -> hierarchy.setThumbnails(panel.thumbnails()));
        Fx.eventually(() -> assertThat(hierarchy.node().lookupAll(".entity-thumbnail > .image-view"))
                .filteredOn(view -> ((ImageView) view).getImage() != null)
                .hasSize(session.info().getValue().entities()));
    }

    @Test
    void anActorOfTheUserInterfaceMovesInItsOwnUnits() {
        look(game, "gdx");
        String score = only("Label, Actor.name == \"score\"");
        awaitPlaced(score);
        double before = stored(score, "Actor.x").asDouble();
        select(score);
        Fx.run(() -> {
            ArrangeChange change = model.grab();
            change.held().get(0).shift(2, 0);
            assertThat(change.held().get(0).after(MappedAspect.X)).isCloseTo(before + 64, within(1e-2));
        });
    }
}
