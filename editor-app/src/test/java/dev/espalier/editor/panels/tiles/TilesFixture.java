package dev.espalier.editor.panels.tiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;

/** A viewport with the Tiles and Layers panels, on a scene that a test fills first. */
abstract class TilesFixture extends UiTest {
    final World world = ArchiveFiles.newWorld();
    final TileLayer layer = new TileLayer();
    ClientSession session;
    ViewportPanel viewport;
    TilesPanel panel;
    LayersPanel layers;

    /** A red tile with a blue right half, and a green one. */
    @BeforeEach
    void drawSheet() throws IOException {
        BufferedImage sheet = new BufferedImage(32, 16, BufferedImage.TYPE_INT_RGB);
        for (int at = 0; at < 32 * 16; at++) {
            sheet.setRGB(at % 32, at / 32, at % 32 < 8 ? 0xff0000 : at % 32 < 16 ? 0x0000ff : 0x00ff00);
        }
        ImageIO.write(sheet, "png", home.resolve("my sheet.png").toFile());
    }

    Entity addLayer() {
        layer.tilesets.add(TileLayer.TilesetLink.of(world.create(new Tileset("my sheet.png", 16, 16, 2))));
        return world.create(layer);
    }

    void open() {
        Path file = home.resolve("level.scene.json");
        Archives.pack(world, file);
        session = session(FileClient.of(ArchiveFiles.open(ArchiveFiles.read(file), file.toUri(), "level")
                .world()));
        show(1140, 500, () -> {
            viewport = new ViewportPanel(session);
            panel = new TilesPanel(session, viewport);
            ((Region) panel.node()).setPrefWidth(300);
            layers = new LayersPanel(panel);
            ((Region) layers.node()).setPrefWidth(240);
            layers.setShown(true);
            viewport.setShown(true);
            panel.setShown(true);
            return new BorderPane(viewport.node(), null, panel.node(), null, layers.node());
        });
        afterwards(viewport::close);
    }

    Node named(String name) {
        return Fx.present(() -> {
            panel.node().getScene().snapshot(null);
            return lookup((Node node) -> name.equals(node.getAccessibleText())).tryQuery();
        });
    }

    Node labelled(String text) {
        Fx.until(() -> lookup(text).tryQuery().isPresent());
        Fx.run(() -> panel.node().getScene().snapshot(null));
        return Fx.get(() -> lookup(text).query());
    }

    Point2D inView(double x, double y) {
        return new Point2D(viewport.camera().screenX(x), viewport.camera().screenY(y));
    }

    Point2D cell(int x, int y) {
        return Fx.get(() -> viewport.node().localToScreen(inView(16 * x + 8, 16 * y + 8)));
    }

    Point2D inPalette(int tile) {
        Node palette = named("Tile palette");
        return Fx.get(() -> palette.localToScreen(40 + 66 * tile, 30));
    }

    void expectColor(double x, double y, Color color) {
        Fx.eventually(() -> assertThat(viewport.node()
                        .snapshot(null, null)
                        .getPixelReader()
                        .getColor((int) inView(x, y).getX(), (int) inView(x, y).getY()))
                .isEqualTo(color));
    }

    Value.Struct stored(String type) {
        String entity = Fx.get(() -> Entity.of(panel.model.active().entity()).toString());
        return Fx.await(() -> session.call(new WorldGet(entity)))
                .components()
                .get(type)
                .asStruct();
    }

    /** In the world, and in the editor's copy. */
    void expectCells(String type, String runs) {
        Value expected =
                Cells.fromValue(JsonValueReader.parse(runs.replace('\'', '"'))).toValue();
        Fx.patiently().untilAsserted(() -> assertThat(stored(type).get("cells")).isEqualTo(expected));
        Fx.eventually(
                () -> assertThat(panel.model.active().mirror.cells.toValue()).isEqualTo(expected));
    }

    void use(TileToolMode mode) {
        Fx.run(() -> panel.model.mode.set(mode));
    }

    int steps() {
        Fx.until(() -> !session.history().state().getValue().busy());
        return Fx.get(() -> session.history().state().getValue().done());
    }
}
