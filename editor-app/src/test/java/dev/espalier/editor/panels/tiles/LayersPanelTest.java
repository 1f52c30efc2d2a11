package dev.espalier.editor.panels.tiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.testing.Fx;
import java.util.stream.IntStream;
import javafx.scene.control.Slider;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LayersPanelTest extends TilesFixture {
    /** Green tiles under a red and blue one, and a white box in a folder on top. */
    @BeforeEach
    void stack() {
        world.hierarchy().rename(addLayer(), "Floor");
        IntStream.range(0, 3).forEach(x -> layer.set(x, 0, Tile.of(0, 1)));
        TileLayer walls = new TileLayer();
        walls.tilesets.addAll(layer.tilesets);
        walls.set(0, 0, Tile.of(0, 0));
        world.hierarchy().rename(world.create(walls), "Walls");
        Entity things = world.create(new Transform2D());
        world.hierarchy().rename(things, "Things");
        Shape box = new Shape();
        box.width = 8;
        box.height = 8;
        box.fill = "#ffffff";
        box.order = 5;
        world.hierarchy().adopt(things, world.create(new Transform2D(40, 8), box));
        open();
        expectRows("Things", "Walls", "Floor");
    }

    private void expectRows(String... names) {
        Fx.eventually(() ->
                assertThat(layers.model.rows()).extracting(RoomLayerRow::name).containsExactly(names));
    }

    private Color colorAt(double x, double y) {
        return viewport.node()
                .snapshot(null, null)
                .getPixelReader()
                .getColor((int) inView(x, y).getX(), (int) inView(x, y).getY());
    }

    @Test
    void oneClickHidesLocksOrSolosALayer() {
        clickOn(named("Hide Walls"));
        expectColor(4, 10, Color.LIME);
        clickOn(named("Show Walls"));
        expectColor(4, 10, Color.RED);
        clickOn(named("Hide Things"));
        expectColor(41, 9, Color.LIME);
        clickOn(named("Show Things"));
        expectColor(41, 9, Color.WHITE);

        clickOn(named("Solo Floor"));
        expectColor(4, 10, Color.LIME);
        expectColor(41, 9, Color.LIME);
        clickOn(named("End the solo of Floor"));
        expectColor(41, 9, Color.WHITE);

        clickOn(named("Lock Floor"));
        use(TileToolMode.ERASER);
        clickOn(cell(1, 0));
        Fx.until(() -> notices.toString().contains("Floor is locked"));
        assertThat(steps()).isEqualTo(2);
    }

    @Test
    void layersAreReorderedByADragOrAButtonAndFadedAndDimmed() {
        drag(named("Floor")).moveTo(named("Walls")).dropTo(named("Things"));
        expectRows("Floor", "Things", "Walls");
        expectColor(41, 9, Color.LIME);
        clickOn(named("Lower Layer"));
        expectRows("Things", "Floor", "Walls");
        expectColor(4, 10, Color.LIME);

        clickOn(named("Dim the other layers"));
        Fx.eventually(() -> assertThat(colorAt(41, 9).getRed()).isBetween(0.2, 0.4));
        Slider opacity = (Slider) named("Opacity");
        Fx.run(() -> opacity.setValue(50));
        Fx.eventually(() -> assertThat(panel.model.active().opacity()).isEqualTo(0.5f));
        assertThat(steps()).isEqualTo(3);
    }
}
