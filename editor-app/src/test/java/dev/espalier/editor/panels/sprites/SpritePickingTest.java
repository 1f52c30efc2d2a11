package dev.espalier.editor.panels.sprites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.internal.client.FileClient;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.layout.BorderPane;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SpritePickingTest extends UiTest {
    private ClientSession session;
    private ViewportPanel viewport;
    private SpritePicking picking;
    private Path offered;

    /** A sheet of 64 by 32 with a patch at 5, 4, and a sprite that shows all of it. */
    @BeforeEach
    void open() throws IOException {
        BufferedImage sheet = new BufferedImage(64, 32, BufferedImage.TYPE_INT_ARGB);
        IntStream.range(0, 7 * 9).forEach(at -> sheet.setRGB(5 + at % 7, 4 + at / 7, 0xffff0000));
        sheet.setRGB(40, 20, 0xffff0000);
        offered = home.resolve("my sheet.png");
        ImageIO.write(sheet, "png", offered.toFile());
        World world = ArchiveFiles.newWorld();
        Entity hero = world.create(new Sprite("my sheet.png"));
        TileLayer floor = new TileLayer();
        floor.order = 7;
        world.create(floor);
        Path file = home.resolve("level.scene.json");
        Archives.pack(world, file);
        session = session(FileClient.of(ArchiveFiles.open(ArchiveFiles.read(file), file.toUri(), "level")
                .world()));
        show(900, 700, () -> {
            viewport = new ViewportPanel(session);
            viewport.setShown(true);
            afterwards(viewport::close);
            picking = new SpritePicking(
                    session,
                    viewport,
                    viewport.node(),
                    List::of,
                    endings -> CompletableFuture.completedFuture(List.of(offered)));
            session.selection().set(List.of(hero.toString()));
            return new BorderPane(viewport.node());
        });
        Fx.until(() -> !viewport.frame().nodes().isEmpty());
    }

    private Node find(Predicate<Node> wanted) {
        return Fx.present(() -> lookup(wanted).tryQuery());
    }

    private Node text(String start) {
        return find(node -> node instanceof Labeled it
                && it.getText() != null
                && it.getText().startsWith(start));
    }

    private Point2D pixel(double x, double y) {
        SpriteSheetView view = (SpriteSheetView) find(SpriteSheetView.class::isInstance);
        return Fx.get(() -> {
            view.getScene().snapshot(null);
            return view.onScreen(x + 0.5, y + 0.5);
        });
    }

    private void expect(String component, String... parts) {
        Fx.patiently().untilAsserted(() -> {
            String entity = Fx.get(() -> session.selection().primary());
            assertThat(Fx.await(() -> session.call(new WorldGet(entity)))
                            .components()
                            .get(component)
                            .toString()
                            .replace("\"", "")
                            .replace(": ", ":"))
                    .contains(parts);
        });
    }

    @Test
    void aClickTakesAPatchAndADragOverAGridAnAnimation() {
        Fx.run(picking.commands().get(1).action());
        text("Click a picture");
        clickOn(pixel(7, 7));
        text("7 × 9 at 5, 4");
        clickOn(text("Use"));
        expect("Sprite", "image:my sheet.png", "sourceX:5", "sourceY:4", "sourceWidth:7", "sourceHeight:9");

        Fx.run(picking.commands().get(1).action());
        clickOn(text("Grid"));
        drag(pixel(20, 20)).dropTo(pixel(50, 22));
        text("48 × 16 at 16, 16");
        clickOn(text("Animate"));
        clickOn(text("Use"));
        expect("Sprite", "sourceX:16", "sourceWidth:16");
        expect("SpriteFrames", "sourceX:16", "sourceX:32", "sourceX:48", "millis:120");
        assertThat(Fx.get(() -> session.history().state().getValue().done())).isEqualTo(2);
    }

    @Test
    void aNewSpriteComesFromARegionOfAnAtlas() throws IOException {
        offered = Files.writeString(home.resolve("ui.atlas"), """
                my sheet.png
                size: 64, 32
                arrow
                  bounds: 0, 0, 8, 16
                  rotate: true
                panel
                  bounds: 32, 8, 24, 20
                  split: 1, 2, 3, 4
                """);
        Fx.run(picking.commands().get(0).action());
        text("A sprite cannot show a rotated region");
        clickOn(pixel(40, 20));
        clickOn(text("Use"));
        expect("Sprite", "image:my sheet.png", "sourceX:32", "sourceY:8", "sourceWidth:24", "order:7");
        expect("NineSlice", "left:1", "top:3", "right:2", "bottom:4");
    }
}
