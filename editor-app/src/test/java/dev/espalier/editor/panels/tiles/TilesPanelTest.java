package dev.espalier.editor.panels.tiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TilesPanelTest extends TilesFixture {
    @Test
    void aLevelIsMadeFromNothingAndEachStrokeIsOneStep() throws IOException {
        world.create();
        open();
        clickOn(labelled("New tile layer"));
        clickOn(labelled("New tileset…"));
        clickOn(named("Image")).write("sheet").type(KeyCode.ENTER);
        labelled("2 × 1 tiles in 32 × 16 pixels.");
        clickOn(labelled("Create"));
        clickOn(inPalette(1));
        assertThat(Files.readString(home.resolve("my sheet.tileset.json"))).contains("\"image\": \"my sheet.png\"");
        assertThat(stored("TileLayer").get("tilesets").toString()).contains("\"my sheet.tileset.json\"");
        int before = steps();

        moveTo(cell(-2, -1)).press(MouseButton.PRIMARY).moveTo(cell(2, -1));
        expectColor(-24, -8, Color.LIME);
        assertThat(steps()).isEqualTo(before);
        release(MouseButton.PRIMARY);
        expectCells("TileLayer", "{'-2,-1': '1 1 1 1 1'}");
        clickOn(cell(0, -1));
        assertThat(steps()).isEqualTo(before + 1);

        moveTo(cell(0, 3)).press(MouseButton.PRIMARY).push(KeyCode.ESCAPE).release(MouseButton.PRIMARY);
        expectCells("TileLayer", "{'-2,-1': '1 1 1 1 1'}");
        Fx.run(session.history()::undo);
        expectCells("TileLayer", "{}");

        Fx.run(() -> new TileLayerActions(panel.model).newLayer(true));
        clickOn(labelled("Add value"));
        clickOn(labelled("2  Value 2"));
        clickOn(cell(1, 1));
        expectCells("IntGrid", "{'1,1': '2'}");
    }

    @Test
    void aNewGridCoversALayerBeyondTheViewAndShowsOnlyWhileItIsPainted() {
        addLayer();
        layer.set(0, 0, Tile.of(0, 1));
        open();
        named("Tile palette");
        Edit far = Edit.paint(
                Fx.get(() -> Entity.of(panel.model.active().entity()).toString()),
                "TileLayer",
                JsonValueReader.parse("{\"900,-900\": \"0 1\"}").asStruct());
        Fx.await(() -> session.call(new WorldPatch(List.of(far))));
        Fx.run(() -> new TileLayerActions(panel.model).newLayer(true));
        clickOn(labelled("Cover " + Fx.get(() -> panel.model.layers().get(0).toString())));
        expectCells("IntGrid", "{'0,0': '1', '900,-900': '1 1'}");
        Fx.run(() -> panel.setShown(false));
        expectColor(8, 8, Color.LIME);
        Fx.run(session.history()::undo);
        Fx.patiently()
                .until(() -> Cells.fromValue(stored("IntGrid").get("cells")).size() == 0);
    }

    @ParameterizedTest
    @CsvSource({
        "ISOMETRIC, 0, 13, 10, 16, 8",
        "ISOMETRIC, 0, 3, 13, 0, 16",
        "HEXAGONAL, 8, 15, 3, 16, 0",
        "HEXAGONAL, 8, 30, 5, 32, 4",
        "ORTHOGONAL, 0, 13, 10, 0, 16"
    })
    void snappingFollowsTheShapeOfTheCells(TileGrid.Kind kind, float side, double x, double y, double toX, double toY) {
        addLayer();
        layer.grid = new TileGrid(kind, 32, 16);
        layer.grid.hexSide = side;
        open();
        named("Tile palette");
        Fx.run(() -> viewport.commands().stream()
                .filter(it -> it.title().startsWith("Snap or"))
                .forEach(it -> it.action().run()));
        assertThat(Fx.get(() -> viewport.snapped(x, y))).isEqualTo(new Point2D(toX, toY));
    }

    @Test
    void everyToolPaintsWhatItSays() {
        addLayer();
        open();
        drag(inPalette(0)).dropTo(inPalette(1));
        clickOn(named("Rectangle"));
        drag(cell(0, 0)).moveTo(cell(5, 5)).dropTo(cell(2, 2));
        expectCells("TileLayer", "{'0,0': '0 1 0', '0,1': '0 1 0', '0,2': '0 1 0'}");

        use(TileToolMode.PICKER);
        clickOn(cell(0, 0));
        clickOn(named("Flip Left to Right"));
        use(TileToolMode.FILL);
        clickOn(cell(1, 0));
        expectCells("TileLayer", "{'0,0': '0 0h 0', '0,1': '0 0h 0', '0,2': '0 0h 0'}");

        use(TileToolMode.ERASER);
        drag(cell(0, 2)).dropTo(cell(2, 2));
        use(TileToolMode.LINE);
        drag(cell(-1, -1)).moveTo(cell(-6, 0)).dropTo(cell(-3, -3));
        expectCells("TileLayer", "{'-3,-3': '0h', '-2,-2': '0h', '-1,-1': '0h', '0,0': '0 0h 0', '0,1': '0 0h 0'}");
        expectColor(4, 24, Color.RED);
        expectColor(20, 24, Color.BLUE);
        assertThat(steps()).isEqualTo(4);
    }

    @Test
    void onlyWhatIsInViewIsFetchedAndAChangeFromElsewhereShows() {
        Entity entity = addLayer();
        layer.grid = new TileGrid(TileGrid.Kind.ISOMETRIC, 16, 8);
        open();
        named("Tile palette");
        clickOn(cell(0, 0));
        Edit paint = Edit.paint(
                entity.toString(),
                "TileLayer",
                JsonValueReader.parse("{\"4,0\": \"1\", \"900,900\": \"" + "0 ".repeat(5000) + "\"}")
                        .asStruct());
        Fx.await(() -> session.call(new WorldPatch(List.of(paint))));
        expectColor(32, 20, Color.LIME);
        assertThat(Fx.get(() -> panel.model.active().mirror.cells.size())).isEqualTo(1);
        assertThat(Fx.await(() -> session.call(new WorldGetAll(List.of(entity.toString()))))
                        .get(0)
                        .components()
                        .toString())
                .contains("5001 cells")
                .hasSizeLessThan(999);
        assertThat(Fx.await(() -> panel.model.active().mirror.fetchAll())).isTrue();
        assertThat(Fx.get(() -> panel.model.active().mirror.cells.size())).isEqualTo(5001);

        // From far away, cells are drawn in the average of their colours.
        String row = "0 ".repeat(99);
        Value.Struct.Builder block = Value.struct();
        IntStream.range(0, 99).forEach(y -> block.put("0," + y, row));
        Fx.await(
                () -> session.call(new WorldPatch(List.of(Edit.paint(entity.toString(), "TileLayer", block.build())))));
        Fx.run(() -> viewport.commands().stream()
                .filter(it -> it.title().equals("Zoom Out"))
                .forEach(it -> IntStream.range(0, 8).forEach(step -> it.action().run())));
        expectColor(0, 400, Color.rgb(127, 0, 127));
    }

    @Test
    void aTilesetMadeInTheSceneIsLinkedAndAMissingOneExplained() {
        layer.tilesets.add(TileLayer.TilesetLink.of("gone.tileset.json"));
        layer.set(0, 0, Tile.of(1, 1));
        world.create(layer);
        open();
        labelled("This tileset cannot be read: there is no file " + home.resolve("gone.tileset.json"));
        Tileset made = new Tileset(home.resolve("my sheet.png").toUri().toString(), 16, 16, 2);
        Fx.run(() -> new TileLayerActions(panel.model).createTileset(panel.model.active(), "Own", made, null));
        expectColor(12, 12, Color.LIME);
        assertThat(Fx.await(() -> session.call(new WorldGet("/Own")))
                        .components()
                        .toString())
                .contains("\"my sheet.png\"");
    }
}
