package dev.espalier.editor.panels.viewport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.VerticalDirection;
import javafx.scene.Scene;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.paint.Color;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class ViewportPanelTest extends UiTest {
    record Position(float x, float y) {}

    record Cell(int column, int row) {}

    private final World world = new World();
    private ClientSession session;
    private ViewportPanel panel;
    private ViewportModel model;

    private Entity crate(float x, float y) {
        return world.create(new Transform2D(x, y), new Shape());
    }

    private void open() {
        session = session(FileClient.of(world));
        panel = showPanel(800, 600, () -> new ViewportPanel(session));
        model = panel.model();
        Fx.until(() -> model.empty.get() || !model.drawing().isEmpty());
    }

    private void openAt(double zoom) {
        open();
        Fx.run(() -> model.framing.steer(new ViewportCamera(0, 0, zoom, false, 800, 600)));
    }

    private Point2D at(double x, double y) {
        return Fx.get(() -> panel.node()
                .localToScreen(model.camera.get().screenX(x), model.camera.get().screenY(y)));
    }

    /** The colour on screen at a point of the world. On the UI thread. */
    private Color colorAt(double x, double y) {
        ViewportCamera camera = model.camera.get();
        return panel.node().getScene().snapshot(null).getPixelReader().getColor((int) camera.screenX(x), (int)
                camera.screenY(y));
    }

    private void expectSelected(Entity... entities) {
        Fx.eventually(
                () -> assertThat(session.selection().get()).map(Entity::parse).containsExactlyInAnyOrder(entities));
    }

    private void expectAt(Entity entity, float x, float y) {
        Fx.patiently().untilAsserted(() -> {
            Value.Struct it = Fx.await(() -> session.call(new WorldGet(entity.toString())))
                    .components()
                    .get("Transform2D")
                    .asStruct();
            assertThat(List.of(it.get("x").asFloat(), it.get("y").asFloat())).containsExactly(x, y);
        });
    }

    @Test
    void theCameraStaysWhenTheUserAddsTheFirstEntity() {
        world.pool(Transform2D.class);
        open();
        ViewportCamera before = Fx.get(model.camera::get);

        Fx.await(() -> session.edit(
                "Place",
                List.of(Edit.fromValue(JsonValueReader.parse(
                        "{\"op\": \"create\", \"components\": {\"Transform2D\": {\"x\": 200}}}")))));
        Fx.until(() -> !model.drawing().isEmpty());
        Fx.run(model::imagesChanged);

        assertThat(Fx.get(model.camera::get)).isEqualTo(before);
    }

    @Test
    void aClickSelectsControlAddsABoxTakesSeveralAndEmptySpaceClears() {
        Entity left = crate(-100, 0);
        Entity middle = crate(0, 0);
        Entity right = crate(100, 0);
        openAt(1);

        clickOn(at(-100, 5));
        expectSelected(left);
        press(KeyCode.CONTROL).clickOn(at(100, 5)).release(KeyCode.CONTROL);
        expectSelected(left, right);
        drag(at(-130, -40)).dropTo(at(90, 40));
        expectSelected(left, middle);
        clickOn(at(0, 120));
        expectSelected();
    }

    @Test
    void aDragMovesTheSelectionAsOneStepThatUndoTakesBack() {
        Entity first = crate(0, 0);
        Entity second = crate(100, 0);
        openAt(2);
        Fx.run(() -> session.selection().set(List.of(first.toString(), second.toString())));

        drag(at(10, 10)).moveBy(20, 20).moveBy(40, 20).drop();

        expectAt(first, 30, 20);
        expectAt(second, 130, 20);
        Fx.eventually(
                () -> assertThat(session.history().state().getValue().steps()).hasSize(1));
        Fx.run(session.history()::undo);
        expectAt(first, 0, 0);
        expectAt(second, 100, 0);
        Fx.until(() -> model.drawing().origin(0).equals(BoundingRect.at(0, 0)));
    }

    @Test
    void theArrowKeysNudgeWhatWasClickedEvenInsideATabPane() {
        Entity crate = crate(0, 0);
        openAt(1);
        Fx.run(() -> {
            Scene scene = panel.node().getScene();
            scene.setRoot(new TabPane(new Tab("Viewport", panel.node()), new Tab("Other")));
            scene.getRoot().applyCss();
            scene.getRoot().layout();
        });

        clickOn(at(5, 5)).type(KeyCode.RIGHT);

        expectAt(crate, 1, 0);
    }

    @Test
    void escapePutsBackWhatADragMoved() {
        Entity crate = crate(0, 0);
        openAt(1);

        drag(at(10, 10)).moveBy(50, 0);
        expectAt(crate, 50, 0);
        type(KeyCode.ESCAPE).moveBy(10, 0).drop();

        expectAt(crate, 0, 0);
        assertThat(Fx.get(() -> session.history().state().getValue().steps())).isEmpty();
    }

    @Test
    void nothingMovesOnceTheWorldCannotBeEdited() {
        crate(0, 0);
        openAt(1);
        session.client().close();
        Fx.until(() -> !session.editable().get());

        drag(at(10, 10)).moveBy(50, 0);

        assertThat(Fx.get(() -> model.drawing().origin(0))).isEqualTo(BoundingRect.at(0, 0));
    }

    @Test
    void theMouseAndTheKeysPanZoomAndFrame() {
        crate(0, 0);
        Entity far = crate(900, 400);
        open();
        Fx.eventually(() -> assertThat(model.camera.get().visible(0).contains(new BoundingRect(-16, -16, 916, 416)))
                .isTrue());
        Fx.run(() -> model.framing.steer(new ViewportCamera(0, 0, 1, false, 800, 600)));

        drag(at(0, 0), MouseButton.MIDDLE).dropBy(30, 0);
        press(KeyCode.SPACE).drag(at(0, 0)).dropBy(0, 20).release(KeyCode.SPACE);
        type(KeyCode.RIGHT);
        Fx.eventually(() -> assertThat(model.camera.get()).isEqualTo(new ViewportCamera(18, -20, 1, false, 800, 600)));
        expectSelected();

        Point2D under = at(100, 100);
        moveTo(under).scroll(3, VerticalDirection.UP);
        Fx.until(() -> model.camera.get().zoom() != 1);
        assertThat(at(100, 100).distance(under)).isCloseTo(0, within(1.0));

        Fx.run(() -> session.selection().set(List.of(far.toString())));
        type(KeyCode.F);
        Fx.eventually(() -> assertThat(model.camera.get().x()).isEqualTo(900));
    }

    private Sprite sprite(String image, float x, float y) {
        Sprite sprite = new Sprite(image);
        sprite.sourceX = 2;
        sprite.sourceWidth = 2;
        EntityOrigin.Load load =
                new EntityOrigin.Load("level", home.resolve("level.scene.json").toUri());
        long entity = world.create(new Transform2D(x, y), sprite).bits();
        WorldInternals.inside(world)
                .entities()
                .setOrigin(
                        entity,
                        new EntityOrigin(load, "e" + entity, Value.struct().build()));
        return sprite;
    }

    @Test
    void spritesAreCutFlippedTintedAndSharpAndShapesAreDrawnInOrder() throws IOException {
        BufferedImage sheet = new BufferedImage(5, 1, BufferedImage.TYPE_INT_RGB);
        sheet.setRGB(0, 0, 5, 1, new int[] {0x0000ff, 0x0000ff, 0xff0000, 0xffffff, 0x0000ff}, 0, 5);
        ImageIO.write(sheet, "png", home.resolve("the sheet.png").toFile());
        sprite("the sheet.png", 0, 0);
        sprite("the sheet.png", 0, 2).flipX = true;
        sprite("the sheet.png", 0, 4).tint = "#00ff00";
        sprite("missing.png", 6, 0).height = 2;
        Shape under = new Shape();
        under.width = 4;
        under.height = 3;
        under.fill = "#ffff00";
        under.strokeWidth = 0;
        under.order = -1;
        world.create(new Transform2D(), under);
        crate(Float.NaN, 0);
        openAt(40);

        Fx.eventually(() -> {
            assertThat(List.of(colorAt(-0.98, 0), colorAt(-0.05, 0), colorAt(0.05, 0), colorAt(0.98, 0)))
                    .containsExactly(Color.RED, Color.RED, Color.WHITE, Color.WHITE);
            assertThat(colorAt(0.5, 2)).isEqualTo(Color.RED);
            assertThat(colorAt(0.5, 4)).isEqualTo(Color.LIME);
            assertThat(colorAt(1.5, 1.1)).isEqualTo(Color.YELLOW);
            Color placeholder = colorAt(6.6, 0.15);
            assertThat(placeholder.getRed()).isGreaterThan(placeholder.getBlue());
        });
    }

    @Test
    void aLargeImageIsStillSharpAtTheClosestZoom() throws IOException {
        BufferedImage wide = new BufferedImage(2_002, 1, BufferedImage.TYPE_INT_RGB);
        wide.setRGB(1_001, 0, 2, 1, new int[] {0xff0000, 0xffffff}, 0, 2);
        ImageIO.write(wide, "png", home.resolve("wide.png").toFile());
        sprite("wide.png", 0, 0).sourceWidth = 0;
        openAt(Double.POSITIVE_INFINITY);

        Fx.eventually(() ->
                assertThat(List.of(colorAt(-0.02, 0.02), colorAt(0.02, 0.02))).containsExactly(Color.RED, Color.WHITE));
    }

    @Test
    void aCrowdIsPlottedInTheColoursOfEitherTheme() {
        world.createAll(100_000, i -> List.of(new Position(i % 400, Math.floorDiv(i, 400))));
        world.create(new Position(Float.NaN, Float.POSITIVE_INFINITY));
        openAt(0.5);

        Fx.eventually(() -> {
            assertThat(colorAt(201, 101).getBlue()).isGreaterThan(0.8);
            assertThat(colorAt(-201, 101).getBrightness()).isLessThan(0.2);
        });
        Color onDark = Fx.get(() -> colorAt(201, 101));
        Fx.run(EditorTheme.LIGHT::apply);
        Fx.eventually(() -> {
            assertThat(colorAt(201, 101).getBrightness()).isLessThan(onDark.getBrightness());
            assertThat(colorAt(-201, 101).getBrightness()).isGreaterThan(0.8);
        });
    }

    @Test
    void anEmptyViewSaysWhatToAddUntilFieldsAreChosenOrAShapeIsAdded() {
        world.pool(Shape.class);
        Entity cell = world.create(new Cell(3, 4));
        open();
        assertThat(Fx.get(() -> panel.node().lookup(".viewport-empty").isVisible()))
                .isTrue();

        clickOn("#viewport-positions").clickOn("Choose Fields…").clickOn("Plot");
        Fx.until(() -> model.frame().dots().size() == 1 && model.frame().dots().y(0) == 4 && !model.empty.get());

        clickOn("#viewport-positions").clickOn("Level Components Only");
        Fx.until(model.empty::get);
        Fx.await(() -> session.edit(
                "Add", List.of(Edit.put(cell.toString(), "Shape", Value.struct().build()))));
        Fx.until(() -> !panel.node().lookup(".viewport-empty").isVisible());
    }
}
