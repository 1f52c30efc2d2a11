package dev.espalier.editor.panels.tiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class TileSelectionTest extends TilesFixture {
    private void row(int y, int... tiles) {
        for (int x = 0; x < tiles.length; x++) {
            layer.set(x, y, Tile.of(0, tiles[x]));
        }
    }

    private void start() {
        open();
        named("Tile palette");
        use(TileToolMode.BOX);
    }

    private void expectSelected(int cells) {
        Fx.eventually(() -> assertThat(Optional.ofNullable(panel.model.selection.get())
                        .map(it -> it.mask().size())
                        .orElse(0))
                .isEqualTo(cells));
    }

    private void box(int left, int top, int right, int bottom) {
        drag(cell(left, top)).dropTo(cell(right, bottom));
    }

    private void expectLayer(int index, String runs) {
        Value expected =
                Cells.fromValue(JsonValueReader.parse(runs.replace('\'', '"'))).toValue();
        TileLayerView view = Fx.get(() -> panel.model.layers().get(index));
        String entity = Entity.of(view.entity()).toString();
        Fx.patiently()
                .untilAsserted(() -> assertThat(Fx.await(() -> session.call(new WorldGet(entity)))
                                .components()
                                .get(view.holdsNumbers() ? "IntGrid" : "TileLayer")
                                .asStruct()
                                .get("cells"))
                        .isEqualTo(expected));
    }

    private void expectChests(String... places) {
        Fx.eventually(() -> assertThat(viewport.frame().nodes().stream()
                        .filter(node -> node.shape() != null)
                        .map(node -> viewport.frame().nodes().get(node.parent()).name() + "/" + node.name() + " "
                                + (int) node.world().tx() + ","
                                + (int) node.world().ty()))
                .containsExactlyInAnyOrder(places));
    }

    @Test
    void boxWandAndSameTileCombineByTheirModifiers() {
        addLayer();
        row(0, 0, 0, 1, 0);
        row(1, 1, 0, 1, 1);
        layer.set(3, 0, Tile.of(0, 0).withFlips(true, false, false));
        start();
        use(TileToolMode.WAND);
        clickOn(cell(0, 0));
        expectSelected(3);
        use(TileToolMode.SAME_TILE);
        clickOn(cell(0, 0));
        expectSelected(4);
        use(TileToolMode.BOX);
        press(KeyCode.SHIFT);
        box(0, 1, 2, 1);
        release(KeyCode.SHIFT);
        expectSelected(6);
        press(KeyCode.SHORTCUT);
        box(1, 0, 1, 1);
        release(KeyCode.SHORTCUT);
        expectSelected(4);
        clickOn(named("Delete tiles"));
        expectCells("TileLayer", "{'1,0': '0 1', '1,1': '0', '3,1': '1'}");
        clickOn(cell(3, 1));
        expectSelected(0);
        assertThat(steps()).isEqualTo(1);
    }

    @Test
    void aMoveOverItselfAFlipAndATurnAreOneStepEach() {
        addLayer();
        row(0, 0, 1, 1);
        start();
        box(0, 0, 2, 0);
        expectSelected(3);
        drag(cell(0, 0)).dropTo(cell(1, 0));
        expectCells("TileLayer", "{'1,0': '0 1 1'}");
        clickOn(named("Flip Left to Right"));
        expectCells("TileLayer", "{'1,0': '1h 1h 0h'}");
        clickOn(named("Turn Clockwise"));
        expectCells("TileLayer", "{'2,-1': '1hvd', '2,0': '1hvd', '2,1': '0hvd'}");
        assertThat(steps()).isEqualTo(3);
        Fx.run(() -> session.history().goTo(null));
        expectCells("TileLayer", "{'0,0': '0 1 1'}");
    }

    @Test
    void acrossLayersTheCollisionAndTheEntitiesComeAlongAndAPasteIsUndoneAtOnce() {
        addLayer();
        row(0, 0, 1);
        IntGrid walls = new IntGrid();
        walls.grid = new TileGrid(TileGrid.Kind.ORTHOGONAL, 8, 8);
        walls.visible = false;
        walls.set(1, 1, 7);
        walls.set(6, 0, 7);
        world.create(walls);
        Entity things = world.create(new Transform2D());
        world.hierarchy().rename(things, "Things");
        for (int x : new int[] {24, 8, 56}) {
            Shape shape = new Shape();
            shape.width = 8;
            shape.height = 8;
            Entity chest = world.create(new Transform2D(x, 8), shape);
            world.hierarchy().rename(chest, "c" + x);
            world.hierarchy().adopt(things, chest);
        }
        start();
        clickOn(labelled("All layers"));
        box(0, 0, 1, 0);
        expectSelected(2);
        drag(cell(0, 0)).dropTo(cell(0, 1));
        expectLayer(0, "{'0,1': '0 1'}");
        expectLayer(1, "{'6,0': '7', '1,3': '7'}");
        expectChests("Things/c24 24,24", "Things/c8 8,24", "Things/c56 56,8");

        clickOn(named("Cut tiles"));
        expectLayer(1, "{'6,0': '7'}");
        expectChests("Things/c56 56,8");
        clickOn(named("Paste tiles"));
        Fx.until(() -> panel.model.pasting.get() != null);
        clickOn(named("Flip Left to Right"));
        clickOn(cell(2, 1));
        expectLayer(0, "{'2,1': '1h 0h'}");
        expectLayer(1, "{'6,0': '7', '6,3': '7'}");
        expectChests("Things/c24 40,24", "Things/c8 56,24", "Things/c56 56,8");
        assertThat(steps()).isEqualTo(3);

        Fx.run(session.history()::undo);
        expectLayer(0, "{}");
        expectChests("Things/c56 56,8");
        Fx.run(session.history()::redo);
        expectChests("Things/c24 40,24", "Things/c8 56,24", "Things/c56 56,8");
        Fx.run(() -> session.history().goTo(null));
        expectLayer(1, "{'6,0': '7', '1,1': '7'}");
        expectChests("Things/c24 24,8", "Things/c8 8,8", "Things/c56 56,8");
    }

    @Test
    void aPasteFindsItsTilesetInAnotherOrderAndIsRefusedWithoutIt() {
        addLayer();
        row(0, 1, 0, 0, 0);
        TileLayer.TilesetLink other = TileLayer.TilesetLink.of(world.create(new Tileset("my sheet.png", 8, 8, 4)));
        for (List<TileLayer.TilesetLink> links : List.of(List.of(other), List.of(other, layer.tilesets.get(0)))) {
            TileLayer next = new TileLayer();
            next.tilesets.addAll(links);
            world.create(next);
        }
        start();
        clickOn(cell(0, 0));
        expectSelected(1);
        clickOn(named("Copy tiles"));
        for (int index : new int[] {1, 2}) {
            Fx.run(() -> panel.model.choose(panel.model.layers().get(index)));
            clickOn(named("Paste tiles"));
            Fx.until(() -> panel.model.pasting.get() != null);
            clickOn(cell(index, 0));
        }
        expectLayer(2, "{'2,0': '1:1'}");
        expectLayer(1, "{}");
        assertThat(notices).anyMatch(it -> it.toString().contains("add the tileset"));
    }

    @Test
    void replaceAllKeepsFlipsAndTheRandomBrushStaysInTheSelection() {
        addLayer();
        row(0, 0, 1, 0);
        layer.set(2, 0, Tile.of(0, 0).withFlips(false, true, false));
        start();
        clickOn(inPalette(1));
        clickOn(named("Replace All"));
        clickOn(cell(0, 0));
        expectCells("TileLayer", "{'0,0': '1 1 1v'}");

        use(TileToolMode.BOX);
        box(0, 0, 1, 0);
        expectSelected(2);
        clickOn(inPalette(0));
        clickOn(labelled("Random"));
        drag(cell(0, 0)).dropTo(cell(2, 0));
        expectCells("TileLayer", "{'0,0': '0 0 1v'}");
    }

    @Test
    void aSavedStampIsKeptInTheUsersFolderAndPaintsAgain() throws IOException {
        addLayer();
        row(0, 1, 0, 1);
        start();
        box(0, 0, 1, 0);
        expectSelected(2);
        clickOn(named("Save as a Stamp"));
        Node stamp = named("Stamp 1, 2 × 1");
        assertThat(SavedStamps.read()).hasSize(1);
        use(TileToolMode.SELECT);
        clickOn(stamp);
        clickOn(cell(0, 1));
        expectCells("TileLayer", "{'0,0': '1 0 1', '0,1': '1 0'}");
    }

    @Test
    void aTileToolTakesThePlaceOfTheViewportsOwn() {
        addLayer();
        start();
        Supplier<List<String>> chosen =
                () -> lookup((Node node) -> node instanceof ToggleButton it && it.isSelected()).queryAll().stream()
                        .map(Node::getAccessibleText)
                        .toList();
        assertThat(Fx.get(chosen::get)).containsExactly("Select a Box");
        clickOn(named("Move tool"));
        assertThat(Fx.get(chosen::get)).containsExactly("Move tool");
    }

    @Test
    void thePaletteZoomsAndPans() {
        addLayer();
        start();
        TilePalette palette = (TilePalette) named("Tile palette");
        Fx.run(() -> IntStream.range(0, 6).forEach(step -> palette.zoomStep(1)));
        Fx.run(() -> palette.setHvalue(0));
        clickOn(inPalette(2));
        assertThat(Fx.get(() -> panel.model.stamp.get().patternAt(0, 0))).isEqualTo(CellContent.of(0));
        drag(inPalette(3), MouseButton.SECONDARY).dropTo(inPalette(0));
        clickOn(inPalette(2));
        assertThat(Fx.get(() -> panel.model.stamp.get().patternAt(0, 0))).isEqualTo(CellContent.of(1));
    }
}
