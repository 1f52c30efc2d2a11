package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectSettings.Os;
import dev.espalier.editor.shell.docking.LayoutPreset;
import dev.espalier.editor.testing.Audit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.stage.PopupWindow;
import org.junit.jupiter.api.Test;

/** The dungeon tutorial, by mouse and keys: a level from nothing, which the dungeon then plays in a second JVM. */
class LevelStoryTest extends LevelWindowTest {
    private static final int CELL = 16;
    private static final int PALETTE_COLUMNS = 8;

    @Override
    LayoutPreset layoutOfFiles() {
        return LayoutPreset.DESIGN;
    }

    @Test
    void aLevelIsPaintedPeopledLinkedPlayedAndTuned() throws IOException {
        prompts.files.add(folder);
        click(seen("Make a level for the dungeon"));
        Fx.until(() -> stage.getTitle().contains(".scene.json"));
        ProjectFiles.update(
                folder.resolve("espalier.json"), it -> it.withRun(Os.DEFAULT, it.runHere() + " --headless"));
        push(KeyCode.SHORTCUT, KeyCode.N);
        Fx.until(() -> stage.getTitle().startsWith("Untitled"));
        EditorDocument scene = front();

        click(labelled("Prefabs"));
        paintTwoRooms();
        place("hero", -4, 0, "Hero");
        place("key", -2, 0, "Key");
        place("door-side", 0, 0, "Door");
        place("slime", 3, -1, "Slime");
        place("slime", 3, 1, "Slime 2");
        push(KeyCode.SHORTCUT, KeyCode.Z);
        Fx.patiently().until(() -> entities() == 7);
        place("chest", 5, 0, "Chest");
        linkTheKeyToTheDoor();

        Path file = folder.resolve("cellar.scene.json");
        prompts.files.add(file);
        prompts.answers.add(Answer.YES);
        push(KeyCode.F5);
        Fx.until(() -> services.workspace.active().get().orElse(null) instanceof LiveDocument);
        ClientSession game = session();
        assertThat(((LiveDocument) front()).address().pid())
                .isNotEqualTo(ProcessHandle.current().pid());
        tuneTheSlimeAndKeepThat();
        becomes(scene.session(), "/Slime", "Chase.speed", "0.9");
        assertThat(read(scene.session(), "/Slime", "Chase.target"))
                .as("the game's own drift")
                .isEqualTo("null");
        Fx.patiently().untilAsserted(() -> assertThat(file).content().contains("\"speed\": 0.9"));

        becomes(game, "/Door", "Door.open", "true");
        becomes(game, "/Chest", "Chest.open", "true");
        assertThat(read(game, "/Collision", "IntGrid.cells"))
                .isEqualTo(read(scene.session(), "/Collision", "IntGrid.cells"));
    }

    private void paintTwoRooms() {
        click(labelled("Tiles"));
        click(labelled("New tile layer"));
        click(labelled("Use a tileset…"));
        click(inMenu("Use dungeon"));
        chooseTile(0);
        findTheOrigin();
        push(KeyCode.U);
        pull(cell(-5, -1), cell(6, 1));
        holds(session(), "/Tiles", "TileLayer", 12 * 3);

        addLayer("New Tile Layer", "Tiles 2");
        chooseTile(6);
        push(KeyCode.U);
        pull(cell(-6, -2), cell(7, 2));
        press(KeyCode.SHIFT);
        pull(cell(-5, -1), cell(6, 1));
        release(KeyCode.SHIFT);
        addLayer("New Integer Grid", "Collision");
        click(labelled("Cover Tiles 2"));
        holds(session(), "/Collision", "IntGrid", 14 * 5 - 12 * 3);
    }

    private void addLayer(String kind, String name) {
        click(named("Add layer"));
        click(inMenu(kind));
        Node layer = named("Layer");
        Fx.until(() -> name.equals(String.valueOf(((ComboBox<?>) layer).getValue())));
    }

    private void chooseTile(int column) {
        Node palette = named("Tile palette");
        Node sheet = Fx.get(() -> ((ScrollPane) palette).getContent());
        Fx.until(() -> sheet.getLayoutBounds().getHeight() > 4 * CELL);
        click(Fx.get(() ->
                sheet.localToScreen((column + 0.5) * sheet.getLayoutBounds().getWidth() / PALETTE_COLUMNS, CELL)));
    }

    private Point2D cell(int x, int y) {
        return origin.add((x + 0.5) * CELL, (y + 0.5) * CELL);
    }

    private void place(String prefab, int x, int y, String name) {
        Node tile = named("prefabs/" + prefab + ".scene.json");
        pull(Fx.get(() -> tile.localToScreen(30, 12)), cell(x, y));
        told("Placed " + name);
        becomes(session(), "/" + name, "Transform2D.x", String.valueOf((x + 0.5) * CELL));
    }

    private void linkTheKeyToTheDoor() {
        click(cell(0, 6));
        push(KeyCode.T);
        pull(cell(-2, 0), cell(0, 0));
        String door = handle("/Door");
        ClientSession scene = session();
        Fx.patiently()
                .untilAsserted(() -> assertThat(read(scene, "/Key", "Key.door")).contains(door));
    }

    private void tuneTheSlimeAndKeepThat() throws IOException {
        ClientSession game = session();
        click(labelled("Slime"));
        seen("Instance of");
        for (String speed : List.of("0.9", "2.5")) {
            TextField box = (TextField) named("Chase speed");
            click(box);
            push(KeyCode.SHORTCUT, KeyCode.A).write(speed).push(KeyCode.ENTER);
            becomes(game, "/Slime", "Chase.speed", speed);
        }
        click(named("Undo"));
        becomes(game, "/Slime", "Chase.speed", "0.9");
        click(labelled("Keep changes"));
        screenshot(seen("Chase.speed 0.35 → 0.9"), "level-story");
        assertThat(Fx.get(() -> Audit.of(stage))).isEmpty();
        click(labelled("Keep 1 change"));
    }

    /** A menu is a window of its own. */
    private Node inMenu(String text) {
        Predicate<Node> entry = node -> node instanceof Labeled label
                && text.equals(label.getText())
                && node.getScene().getWindow() instanceof PopupWindow popup
                && popup.isShowing();
        return Fx.present(() -> lookup(entry).tryQuery());
    }

    private static String read(ClientSession world, String entity, String path) {
        return FieldPath.parse(path)
                .get(Fx.await(() -> world.call(new WorldGet(entity))).components())
                .toString();
    }

    private static void holds(ClientSession world, String layer, String type, int cells) {
        Fx.patiently()
                .untilAsserted(() -> assertThat(
                                Cells.fromValue(JsonValueReader.parse(read(world, layer, type + ".cells")))
                                        .size())
                        .isEqualTo(cells));
    }

    private static void becomes(ClientSession world, String entity, String path, String value) {
        Fx.patiently()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(read(world, entity, path)).isEqualTo(value));
    }
}
