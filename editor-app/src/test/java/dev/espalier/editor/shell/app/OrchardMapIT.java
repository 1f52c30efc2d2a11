package dev.espalier.editor.shell.app;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GamePixels;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GamePixelsCall;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.WindowedGame;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.Test;

/** A game that reads a build's copy of its Tiled map is synced, painted on and saved to, in the whole window. */
class OrchardMapIT extends EditorWindowTest {
    private static final Path RESOURCES = Path.of("../sample-gdx/src/main/resources/orchard");
    private static final String EMPTY_ROW = "0,".repeat(20) + "\n";
    private static final int TILE_PIXELS = 32;

    private WorldClient client;
    private Path map;

    @Test
    void aMapIsSyncedPaintedUndoneAndKept() throws IOException {
        Files.writeString(folder.resolve("build.gradle"), "");
        for (String place : List.of("assets", "build/resources/main")) {
            Path copy = Files.createDirectories(folder.resolve(place).resolve("orchard"));
            for (String name : List.of("orchard.tmx", "tiles.png")) {
                Files.copy(RESOURCES.resolve(name), copy.resolve(name));
            }
        }
        map = folder.resolve("assets/orchard/orchard.tmx").toRealPath();
        try (WindowedGame game = WindowedGame.orchard(home, folder.resolve("build/resources/main"));
                WorldClient connected = game.connect("fleks")) {
            client = connected;
            RunningWorld world = RunningWorlds.list().stream()
                    .filter(it -> it.engine().equals("fleks"))
                    .findFirst()
                    .orElseThrow();

            syncFromTheCommandLine(world.pid());

            Fx.await(() -> services.worlds.attach(world.url()));
            seen("Saving " + map + " updates the game's map.");
            clickOn(seen("Paint Here"));
            paintUndoAndKeep();
        }
    }

    private void syncFromTheCommandLine(long pid) throws IOException {
        int sky = colorOf(10, 0);
        String text = Files.readString(map).replace("\r", "");
        String edited = text.replaceFirst(EMPTY_ROW, "0,".repeat(10) + "3," + "0,".repeat(9) + "\n");

        // libGDX divides by the length of an animation as it draws.
        Files.writeString(
                map,
                edited.replace(
                        "</tileset>",
                        "<tile id=\"0\"><animation><frame tileid=\"1\" duration=\"0\"/></animation></tile></tileset>"));
        espalier("sync", pid, map).fails(1, "taken back", "ArithmeticException");
        assertThat(colorOf(10, 0)).isEqualTo(sky);

        Files.writeString(map, edited);
        assertThat(espalier("sync", pid, map).succeeds().out())
                .contains("layer \"trees\": 1 tile", "colliders and paths made from tiles");
        assertThat(colorOf(10, 0)).isNotEqualTo(sky);
        espalier("sync", pid, Files.writeString(folder.resolve("other.tmx"), text))
                .fails(1, "has not loaded", "orchard.tmx");
    }

    private void paintUndoAndKeep() throws IOException {
        String before = Files.readString(map);
        Region palette = (Region) named("Tile palette");
        Region view = (Region) seen(node -> node.getStyleClass().contains("viewport-surface"));
        Fx.patiently().until(() -> {
            clickOn(Fx.get(() -> palette.localToScreen(8, 8)));
            return Fx.get(() ->
                    lookup("Drag to paint. Shift erases, Alt picks.").tryQuery().isPresent());
        });
        Point2D middle = Fx.get(() -> view.localToScreen(view.getWidth() / 2, view.getHeight() / 2));

        moveTo(middle.add(10, -60));
        String[] pointer = Fx.patiently()
                .until(
                        () -> Fx.get(() -> lookup(".coordinates").queryLabeled().getText())
                                .split(" +", -1),
                        words -> words.length == 4);
        int column = (int) Double.parseDouble(pointer[1]);
        int row = 11 - (int) Double.parseDouble(pointer[3]);
        int sky = colorOf(column, row);

        clickOn(middle.add(10, -60));
        seen("Paint trees");
        assertThat(colorOf(column, row)).as("cell %d, %d", column, row).isNotEqualTo(sky);
        seen("colliders and paths made from tiles");
        seen("Edit objects and properties in the map's tab");

        command("Undo");
        Fx.patiently().until(() -> colorOf(column, row) == sky);
        command("Redo");
        Fx.patiently().until(() -> colorOf(column, row) != sky);
        assertThat(map).hasContent(before);

        command("Keep Changes…");
        clickOn(seen("Keep 1 change"));
        Fx.patiently().until(() -> !Files.readString(map).equals(before));
        told("and sent 1 change");
        String[] rows = before.split("\n", -1);
        String[] kept = Files.readString(map).split("\n", -1);
        int changed = Arrays.mismatch(rows, kept);
        assertThat(kept[changed].split(",", -1)[column]).isEqualTo("1");
        kept[changed] = rows[changed];
        assertThat(kept).isEqualTo(rows);

        open(map);
        command("Undo");
        command("Save");
        Fx.patiently().until(() -> colorOf(column, row) == sky);
    }

    /** What the game's window shows in the middle of a cell. */
    private int colorOf(int column, int row) {
        GamePixels frame = client.call(new GamePixelsCall(640, 384, null)).join();
        int at = 3 * ((row * TILE_PIXELS + TILE_PIXELS / 2) * frame.width() + column * TILE_PIXELS + TILE_PIXELS / 2);
        return Arrays.hashCode(Arrays.copyOfRange(frame.data(), at, at + 3));
    }
}
