package dev.espalier.editor.panels.tileset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.testing.Audit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.internal.client.FileClient;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** The tileset editor by mouse and keys, on a sheet of 4 × 3 tiles. */
class TilesetPanelTest extends UiTest {
    private ClientSession session;
    private TilesetPanel panel;
    private volatile List<DocumentFinding> problems = List.of();

    private void open(String components) throws IOException {
        BufferedImage sheet = new BufferedImage(64, 48, BufferedImage.TYPE_INT_ARGB);
        for (int i = 0; i < 6 * 10; i++) {
            sheet.setRGB(4 + i % 6, 6 + i / 6, 0xff00ff80);
        }
        ImageIO.write(sheet, "png", home.resolve("cave.png").toFile());
        String text = """
                {'format': 'espalier.scene', 'version': 1, 'entities': [{'id': 's', 'name': 'Cave',
                  'components': {'Tileset': {'image': 'cave.png', 'columns': 4}%s}}]}""";
        Path file = Files.writeString(
                home.resolve("cave.tileset.json"), text.formatted(components).replace('\'', '"'));
        session = session(FileClient.of(ArchiveFiles.open(Files.readAllBytes(file), file.toUri(), "cave")
                .world()));
        show(1000, 700, () -> {
            ViewportImageCache images = new ViewportImageCache(() -> {});
            afterwards(images::close);
            panel = new TilesetPanel(session, images);
            afterwards(panel::close);
            panel.onProblems(found -> problems = found);
            panel.setShown(true);
            Region side = (Region) panel.controls().node();
            side.setPrefWidth(320);
            return new BorderPane(panel.node(), null, side, null, null);
        });
        Fx.until(() -> panel.model.layout().rows() == 3 && panel.model.editable.get());
    }

    private byte[] saved() {
        WorldPack pack = new WorldPack(
                "scene", null, false, home.resolve("cave.tileset.json").toUri().toString());
        return Fx.await(() -> session.history().inTurn(() -> session.call(pack)))
                .bytes();
    }

    private void expect(Consumer<TilesetData> check) {
        Fx.patiently().untilAsserted(() -> check.accept(TilesetFiles.read(saved(), "file:/cave.tileset.json")));
    }

    private Point2D pixel(double x, double y) {
        return Fx.get(() -> {
            panel.node().getScene().getRoot().applyCss();
            panel.node().getScene().getRoot().layout();
            ViewportCamera camera = panel.sheet.camera.get();
            return panel.sheet.localToScreen(camera.screenX(x), camera.screenY(y));
        });
    }

    private void click(Point2D at) {
        robotContext().getMouseRobot().move(at);
        clickOn(MouseButton.PRIMARY);
    }

    private void pull(Point2D from, Point2D to) {
        robotContext().getMouseRobot().move(from);
        press(MouseButton.PRIMARY);
        robotContext().getMouseRobot().move(to);
        release(MouseButton.PRIMARY);
    }

    private Node find(String name) {
        return Fx.present(() -> lookup((Node node) -> !node.isDisabled()
                        && node.isVisible()
                        && node instanceof Control
                        && !(node instanceof Label)
                        && (name.equals(node.getAccessibleText())
                                || (node instanceof Labeled label && name.equals(label.getText()))))
                .tryQuery());
    }

    private void click(String name) {
        click(point(find(name)).query());
    }

    private void enter(String name, String text) {
        TextField field = (TextField) find(name);
        Fx.run(() -> {
            field.requestFocus();
            field.setText(text);
        });
        push(KeyCode.ENTER);
    }

    private void audit() {
        assertThat(Fx.get(() -> Audit.of(panel.node().getScene().getWindow()))).isEmpty();
    }

    private int steps() {
        Fx.until(() -> !session.history().state().getValue().busy());
        return Fx.get(() -> session.history().state().getValue().steps().size());
    }

    @Test
    void aStrokeOverCornersIsOneStepAndATemplateIsDraggedOntoTheSheet() throws IOException {
        open(", 'TilesetDetails': {'terrainSets': [{'name': 'Sand', 'terrains': [{'id': 1, 'name': 'Dune'}]}]},"
                + " 'TileLayer': {'tilesets': [{'entity': 's'}]}, 'AutoTiles': {'terrainSet': 'Sand'}");

        pull(pixel(12, 44), pixel(20, 44));

        expect(data -> assertThat(data.terrainTiles("Sand"))
                .containsExactly(
                        TerrainTile.blank("Sand", 8).with(1, 1, 1),
                        TerrainTile.blank("Sand", 9).with(-1, 1, 1)));
        assertThat(steps()).isEqualTo(1);
        click("Missing case 1");
        click(pixel(8, 8));
        enter("Name of the set", "Beach");
        expect(data ->
                assertThat(data.terrainTiles("Beach").get(0).marks()).containsExactly(1, 0, 1, 0, 0, 0, 1, 0, 1));
        assertThat(new String(saved(), StandardCharsets.UTF_8)).contains("\"formerNames\": [\"Sand\"]");
        audit();

        pull(point(find("A block of 3 × 3 tiles")).query(), pixel(60, 40));

        expect(data ->
                assertThat(data.details().tiles).extracting(TileInfo::id).containsExactly(1, 2, 3, 5, 6, 7, 9, 10, 11));
        Fx.run(session.history()::undo);
        Fx.until(() -> panel.model.data().terrainSets().size() == 1);
    }

    @Test
    void shapesAreDrawnOnAllSelectedTilesAndThenChanged() throws IOException {
        open("");
        click("Collision");
        pull(pixel(8, 24), pixel(24, 24));
        click("Draw a rectangle");
        pull(pixel(2, 20), pixel(40, 30));
        click("Change shapes");
        pull(pixel(2, 20), pixel(5, 18));

        expect(data -> assertThat(List.of(data.shapes(4), data.shapes(5)))
                .containsOnly(List.of(TileShape.box(Shape.Kind.RECTANGLE, 5, 2, 11, 12))));
        audit();

        click("Draw a polygon");
        List.of(pixel(50, 2), pixel(60, 4), pixel(52, 12), pixel(50, 2)).forEach(this::click);
        click("Select tiles");
        click(pixel(8, 8));
        click("Box around the art");

        expect(data -> {
            assertThat(data.shapes(3).get(0).points())
                    .containsExactly(new Shape.Vertex(2, 2), new Shape.Vertex(12, 4), new Shape.Vertex(4, 12));
            assertThat(data.shapes(0)).containsExactly(TileShape.box(Shape.Kind.RECTANGLE, 4, 6, 6, 10));
        });
        assertThat(steps()).isEqualTo(4);
    }

    @Test
    void severalTilesGetAClassWithDefaultsAndFrames() throws IOException {
        open("");
        click("Properties");
        pull(pixel(8, 8), pixel(40, 8));
        enter("Class", "Spikes");
        enter("New property of the tile", "damage");
        Fx.until(find("damage")::isFocused);
        enter("damage", "many");
        assertThat(Fx.get(find("damage")::getAccessibleHelp)).isEqualTo("Enter a whole number.");
        enter("damage", "3");
        click("Make damage a default of the class");
        enter("Weight", "0.5");
        audit();
        click("Animation");
        click("Animate these tiles");
        enter("Milliseconds of frame 2", "40");
        click("Show frame 3 earlier");
        audit();

        expect(data -> {
            assertThat(data.tile(2))
                    .isEqualTo(TileInfo.of(2).withClass("Spikes", List.of()).withWeight(0.5f));
            assertThat(data.properties(2).getInt("damage", 0)).isEqualTo(3);
            assertThat(data.frames(0))
                    .containsExactly(new TileFrame(0, 120), new TileFrame(2, 120), new TileFrame(1, 40));
        });
    }

    @Test
    void slicingIsPreviewedAndTheDataOfAMissingTileIsListedAndKept() throws IOException {
        open(", 'TilesetDetails': {'tiles': [{'id': 11, 'className': 'Ice', 'note': 'mine'}]}");
        click("Slice");
        TextField width = (TextField) find("Tile width");
        Fx.run(() -> {
            width.requestFocus();
            width.setText("32");
        });
        Fx.until(() -> panel.model.layout().columns() == 2);
        assertThat(steps()).isZero();
        push(KeyCode.ENTER);
        click("Pick the colour on the sheet");
        click(pixel(6, 8));
        click("Properties");
        click(pixel(8, 8));
        enter("Tags", "wet, cold");

        expect(data -> {
            assertThat(List.of(data.tileset().tileWidth, data.tileset().columns, data.colorKey()))
                    .containsExactly(32, 2, 0xff00ff80);
            assertThat(data.tile(0).tags()).containsExactly("wet", "cold");
            assertThat(data.tile(11).className()).isEqualTo("Ice");
        });
        assertThat(new String(saved(), StandardCharsets.UTF_8)).contains("\"note\": \"mine\"");
        Fx.patiently()
                .untilAsserted(() -> assertThat(problems)
                        .extracting(DocumentFinding::message)
                        .containsExactly("The sheet lacks tile 11, whose data is kept"));
    }

    @Test
    void theNotesOfAnEarlierImportAreShownAndSurviveAnEdit() throws IOException {
        open(", 'tiled.TileNotes': {'tiles': [{'id': 1, 'class': 'Door', 'properties': {'locked': true}}]}");
        click("Properties");
        click(pixel(24, 8));
        click("locked");

        expect(data -> assertThat(data.tile(1))
                .isEqualTo(TileInfo.of(1).withClass("Door", List.of(new TileProperty.OfBoolean("locked", false)))));
        assertThat(new String(saved(), StandardCharsets.UTF_8)).contains("TileNotes");
    }
}
