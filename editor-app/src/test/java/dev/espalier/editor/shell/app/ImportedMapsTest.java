package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.panels.viewport.arrange.ReparentPlanner;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.value.FieldPath;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Carries on with an imported map in the window, as its author would. */
class ImportedMapsTest extends EditorWindowTest {
    private static final String MAP = """
            <map width='1' height='2' tilewidth='16' tileheight='16' backgroundcolor='#ffffff'>
             <tileset firstgid='1' name='art' tilewidth='16' tileheight='16'><image source='art.png' trans='ff00ff'/></tileset>
             <layer id='1' name='Floor' width='1' height='2'><data encoding='csv'>1,0</data></layer>
             <layer id='2' name='Walls' width='1' height='2'><data encoding='csv'>0,0</data></layer>
             <objectgroup id='3' name='Empty'/>
             <objectgroup id='4' name='Things'><object id='1' name='Lamp' gid='2' y='32'/></objectgroup>
             <layer id='5' name='Roof' width='1' height='2'><data encoding='csv'>0,0</data></layer>
            </map>""";

    private static final String LEVEL = """
            {'iid': '%1$s', 'identifier': '%1$s', 'worldX': %2$d, 'pxWid': 32, 'pxHei': 32, '__bgColor': '#000080', 'layerInstances': [
              {'iid': '%1$s-things', '__identifier': 'Things', '__type': 'Entities', 'entityInstances': [
                {'iid': '%1$s-door', '__identifier': 'Door', 'px': [12, 12], 'width': 8, 'height': 8}]},
              {'iid': '%1$s-walls', '__identifier': 'Walls', '__type': 'IntGrid', 'layerDefUid': 1, '__gridSize': 16, '__cWid': 2,
               'intGridCsv': []}]}""";

    /** A red tile with a blue lower half, and a green one whose lower half has the transparent colour. */
    @BeforeEach
    void drawSheet() throws IOException {
        folder = folder.toRealPath();
        BufferedImage sheet = new BufferedImage(32, 16, BufferedImage.TYPE_INT_RGB);
        int[] colors = {0xff0000, 0x00ff00, 0x0000ff, 0xff00ff};
        for (int at = 0; at < 32 * 16; at++) {
            sheet.setRGB(at % 32, at / 32, colors[at % 32 / 16 + at / 256 * 2]);
        }
        ImageIO.write(sheet, "png", folder.resolve("art.png").toFile());
    }

    private Path json(String name, String text) throws IOException {
        return write(name, text.replace('\'', '"'));
    }

    private void openMap(Path file) {
        prompts.files.add(file);
        command("Open…");
        Fx.until(() -> titles().size() == 1 && view() != null);
    }

    private void openRooms() throws IOException {
        openMap(json(
                "game.ldtk",
                "{'jsonVersion': '1.5.3', 'defs': {'layers': [{'uid': 1, 'intGridValues': [{'value': 1, 'identifier': 'Wall'}]}]},"
                        + " 'levels': [" + LEVEL.formatted("West", 0) + ", " + LEVEL.formatted("East", 32) + "]}"));
        named("World");
        command("Show > Viewport");
        Fx.eventually(() -> assertThat(colorAt(inRooms(4, 26))).isNotEqualTo(colorAt(inRooms(-3, 26))));
    }

    private String read(String entity, String path) {
        ClientSession world = session();
        return FieldPath.parse(path)
                .get(Fx.await(() -> world.call(new WorldGet(entity))).components())
                .toString();
    }

    private void becomes(String entity, String path, String value) {
        Fx.patiently()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(read(entity, path)).isEqualTo(value.replace('\'', '"')));
    }

    private void painted(String layer, String firstRow) {
        String runs = firstRow.isEmpty() ? "" : "\"0,0\": \"" + firstRow + "\"";
        Fx.patiently()
                .untilAsserted(() -> assertThat(read(layer, "IntGrid.cells").replaceAll("[{}]|(, )?\"encoding.*", ""))
                        .isEqualTo(runs));
    }

    private Node view() {
        return stage.getScene().lookup(".viewport-surface");
    }

    /** A point of something of this size, as the viewport first frames it. On the UI thread. */
    private Point2D framed(double x, double y, double width, double height) {
        Bounds view = view().localToScene(view().getLayoutBounds());
        double zoom = 0.86 * Math.min(view.getWidth() / width, (view.getHeight() - 32) / height);
        return new Point2D(
                view.getCenterX() + (x - width / 2) * zoom, view.getCenterY() + 16 + (y - height / 2) * zoom);
    }

    private Point2D inRooms(double x, double y) {
        return framed(x, y, 64, 32);
    }

    private Point2D onScreen(double x, double y) {
        return Fx.get(() -> stage.getScene().getRoot().localToScreen(inRooms(x, y)));
    }

    private Color colorAt(Point2D at) {
        Image picture = stage.getScene().snapshot(null);
        return picture.getPixelReader().getColor((int) at.getX(), (int) at.getY());
    }

    private void place(String selected, Path file, String made) {
        select(selected);
        EditorDocument document = front();
        AssetActions actions = Fx.get(() -> {
            ViewportPanel viewport = new ViewportPanel(document.session());
            afterwards(viewport::close);
            return services.library.in(document, viewport);
        });
        Fx.run(() -> actions.placeInView(file));
        told(made);
    }

    @ParameterizedTest
    @ValueSource(strings = {"up", "down"})
    void aMapLooksAsInTiledWhicheverWayYPoints(String axis) throws IOException {
        json("espalier.json", "{'yAxis': '" + axis + "'}");
        openMap(json("level.tmx", MAP));

        // The grid's faint lines lie over the background.
        Fx.eventually(() -> assertThat(IntStream.of(3, 11, 19, 27)
                        .mapToObj(y -> colorAt(framed(5, y, 16, 32)))
                        .map(it ->
                                Color.color(Math.rint(it.getRed()), Math.rint(it.getGreen()), Math.rint(it.getBlue()))))
                .containsExactly(Color.RED, Color.BLUE, Color.LIME, Color.WHITE));
    }

    @Test
    void whatIsPlacedInALayerDrawsWithIt() throws IOException {
        Path chest = json("chest.scene.json", """
                {'format': 'espalier.scene', 'version': 1, 'entities': [
                  {'id': 'c', 'name': 'Chest', 'components': {'Shape': {'order': 7}}},
                  {'id': 'l', 'name': 'Lid', 'parent': 'c', 'components': {'Shape': {'order': 9}}}]}""");
        openMap(json("level.tmx", MAP));

        place("/level/Things/Lamp", folder.resolve("art.png"), "art under Things");
        becomes("/level/Things/art", "Sprite.order", read("/level/Things/Lamp", "Sprite.order"));
        place("/level/Empty", chest, "Chest under Empty");
        becomes("/level/Empty/Chest", "Shape.order", read("/level/Walls", "TileLayer.order"));
        becomes("/level/Empty/Chest/Lid", "Shape.order", read("/level/Walls", "TileLayer.order"));
        place("/level/Walls", folder.resolve("art.png"), "art under level");
        becomes("/level/art", "Sprite.order", read("/level/Walls", "TileLayer.order"));
    }

    @Test
    void aSpriteThatIsMovedIntoALayerDrawsWithItAndStaysUpright() throws IOException {
        json("espalier.json", "{'yAxis': 'up'}");
        openMap(json("level.tmx", MAP));
        ClientSession world = session();
        String lamp = handle("/level/Things/Lamp");
        String empty = handle("/level/Empty");

        for (String parent : Arrays.asList(null, empty)) {
            Fx.await(() -> ReparentPlanner.keepingPlaces(world, List.of(Edit.reparent(lamp, parent)))
                    .thenCompose(edits -> world.edit("Move", edits)));
            assertThat(read(lamp, "Transform2D.scaleY")).isEqualTo("1.0");
        }
        assertThat(read(lamp, "Sprite.order")).isEqualTo(read("/level/Walls", "TileLayer.order"));
    }

    @Test
    void aDragThroughALevelSelectsUntilTheLevelItselfIsSelected() throws IOException {
        openRooms();
        ClientSession world = session();
        String door = handle("/game/West/Things/Door");

        drag(onScreen(26, 26)).dropTo(onScreen(8, 8));
        Fx.eventually(() -> assertThat(world.selection().get()).containsExactly(door));
        assertThat(read("/game/West", "Transform2D.x")).isEqualTo("0.0");

        select("/game/West");
        drag(onScreen(26, 26)).dropTo(onScreen(20, 26));
        Fx.patiently().until(() -> read("/game/West", "Transform2D.x").startsWith("-"));
    }

    @Test
    void tilesGoIntoTheRoomUnderTheBrushAndACopyThatCoversItsOriginalIsPaintedWhenSelected() throws IOException {
        openRooms();
        select("/game/West/Walls");
        command("Tiles > Brush");
        seen("1  Wall");

        drag(onScreen(40, 6)).dropTo(onScreen(24, 6));
        painted("/game/East/Walls", "1");
        painted("/game/West/Walls", ". 1");
        command("Undo");
        painted("/game/West/Walls", "");
        painted("/game/East/Walls", "");

        select("/game/West");
        String west = handle("/game/West");
        int before = entities();
        command("Duplicate");
        Fx.patiently().until(() -> entities() > before);
        ClientSession world = session();
        Fx.until(() -> !west.equals(world.selection().primary()));
        String copy = Fx.get(() -> world.selection().primary());
        Fx.await(() -> world.edit("Rename", List.of(Edit.rename(copy, "Copy"))));
        seen(node -> node instanceof ComboBox<?> layers
                && layers.getItems().size() == 3
                && String.valueOf(layers.getValue()).equals("Walls"));
        command("Tiles > Brush");
        clickOn(onScreen(6, 6));
        painted("/game/Copy/Walls", "1");
        painted("/game/West/Walls", "");
    }
}
