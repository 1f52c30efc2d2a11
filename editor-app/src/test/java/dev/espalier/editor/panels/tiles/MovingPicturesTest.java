package dev.espalier.editor.panels.tiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.panels.viewport.model.AnimationClock;
import dev.espalier.editor.testing.Fx;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MovingPicturesTest extends TilesFixture {
    private Sprite sprite(int sourceX, int width) {
        Sprite sprite = new Sprite("my sheet.png");
        sprite.sourceX = sourceX;
        sprite.sourceWidth = width;
        sprite.sourceHeight = 16;
        sprite.pivotX = 0;
        sprite.pivotY = 0;
        return sprite;
    }

    private void panAway() {
        Node surface = Fx.get(() -> viewport.node().lookup(".viewport-surface"));
        Fx.run(surface::requestFocus);
        type(KeyCode.RIGHT, 24);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAnimationPlaysAndTheEditorIsIdleOnceItIsOutOfView(boolean tile) {
        addLayer();
        if (tile) {
            TilesetDetails details = new TilesetDetails();
            details.tiles.add(TileInfo.of(0).withFrames(List.of(new TileFrame(0, 90), new TileFrame(1, 90))));
            world.add(layer.tilesets.get(0).entity(), details);
            layer.set(0, 0, Tile.of(0, 0));
        } else {
            SpriteFrames animation = new SpriteFrames();
            IntStream.of(0, 16).forEach(x -> animation.frames.add(new SpriteFrames.Frame("", x, 0, 16, 16, 90)));
            world.create(sprite(0, 16), animation);
        }
        open();
        List.of(Color.LIME, Color.RED, Color.LIME).forEach(color -> expectColor(4, 10, color));
        AnimationClock clock = viewport.presenter().clock;
        Fx.run(() -> clock.playing.set(false));
        expectColor(4, 10, Color.RED);
        Fx.run(() -> clock.playing.set(true));
        Fx.until(clock::isWaiting);
        panAway();
        Fx.until(() -> !clock.isWaiting());
        AtomicReference<Boolean> waitsAfterADrawing = new AtomicReference<>();
        Fx.run(() -> {
            viewport.redraw();
            viewport.node()
                    .getScene()
                    .addPostLayoutPulseListener(() -> waitsAfterADrawing.compareAndSet(null, clock.isWaiting()));
        });
        Fx.until(() -> waitsAfterADrawing.get() != null);
        assertThat(waitsAfterADrawing).hasValue(false);
    }

    @Test
    void parallaxShiftsALayerWhileItIsPreviewedAndTheBrushFollows() {
        LayerParallax parallax = new LayerParallax(0, 1);
        world.add(addLayer(), parallax);
        IntStream.range(0, 4).forEach(x -> layer.set(x, 0, Tile.of(0, x == 0 ? 1 : 0)));
        open();
        expectColor(36, 10, Color.RED);
        Fx.run(() -> viewport.presenter().parallax.set(true));
        expectColor(36, 10, Color.LIME);
        use(TileToolMode.ERASER);
        clickOn(cell(2, 0));
        expectCells("TileLayer", "{'1,0': '0 0 0'}");
    }

    @Test
    void aNineSliceKeepsItsBordersAndTextIsDrawnInItsBox() {
        Sprite bar = sprite(0, 32);
        bar.width = 96;
        world.create(bar, new NineSlice(8, 0, 16, 0));
        Shape box = new Shape();
        box.fill = "#00000000";
        box.strokeWidth = 0;
        TextBlock block = new TextBlock("I");
        block.color = "#ffff00";
        block.size = 20;
        block.alignX = TextBlock.Alignment.CENTER;
        block.alignY = TextBlock.Alignment.CENTER;
        block.bold = true;
        world.create(new Transform2D(48, 40), box, block);
        open();
        expectColor(6, 8, Color.RED);
        expectColor(10, 8, Color.BLUE);
        expectColor(78, 8, Color.BLUE);
        expectColor(82, 8, Color.LIME);
        expectColor(48, 40, Color.YELLOW);
    }
}
