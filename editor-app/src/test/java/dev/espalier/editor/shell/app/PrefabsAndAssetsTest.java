package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.project.SceneViewState;
import dev.espalier.editor.panels.assets.AssetUsage;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.PickResult;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.testfx.util.NodeQueryUtils;

class PrefabsAndAssetsTest extends EditorWindowTest {
    private Path level;
    private Path bat;

    private Path scene(String name, String entities) throws IOException {
        return write(
                name,
                ("{'format': 'espalier.scene', 'version': 1, 'entities': [" + entities + "]}").replace('\'', '"'));
    }

    @BeforeEach
    void writeProject() throws IOException {
        folder = folder.toRealPath();
        Files.createDirectory(folder.resolve("prefabs"));
        write("espalier.json", "{}");
        ImageIO.write(
                new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("bat.png").toFile());
        bat = scene(
                "prefabs/bat.scene.json",
                "{'id': 'bat', 'name': 'Bat', 'components': {'Sprite': {'image': '../bat.png'}, 'Transform2D': {}}}");
        scene(
                "prefabs/cage.scene.json",
                "{'id': 'cage', 'name': 'Cage'}, {'id': 'pet', 'name': 'Pet', 'parent': 'cage', 'prefab': 'bat.scene.json'}");
        level = scene("level.scene.json", """
                {'id': 'room', 'name': 'Room', 'components': {'Transform2D': {'x': 100}}},
                {'id': 'a', 'name': 'A', 'parent': 'room', 'prefab': 'prefabs/bat.scene.json'},
                {'id': 'c', 'name': 'Cage', 'parent': 'room', 'prefab': 'prefabs/cage.scene.json'},
                {'id': 'l', 'name': 'L', 'components': {'Transform2D': {'x': 10}, 'Sprite': {'image': 'bat.png'}}},
                {'id': 'r', 'name': 'R', 'components': {'Transform2D': {'x': 30}, 'Follow': {'it': {'$entity': 'a'}}}}""");
    }

    private static Value read(ClientSession world, String entity, String path) {
        return FieldPath.parse(path)
                .get(Fx.await(() -> world.call(new WorldGet(entity))).components());
    }

    private static void becomes(ClientSession world, String entity, String path, Object value) {
        Fx.patiently()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(read(world, entity, path)).hasToString(value.toString()));
    }

    private void set(String entity, String component, String path, long value) {
        ClientSession session = session();
        Fx.await(() ->
                session.edit("Set", List.of(Edit.set(entity, component, FieldPath.parse(path), Value.of(value)))));
    }

    private AssetActions actions() {
        EditorDocument document = front();
        return Fx.get(() -> {
            ViewportPanel viewport = new ViewportPanel(document.session());
            afterwards(viewport::close);
            return services.library.in(document, viewport);
        });
    }

    private void press(String name) {
        Node button = named(name);
        Fx.run(((ButtonBase) button)::fire);
    }

    private static boolean isDirty(ClientSession world) {
        return Fx.get(() -> world.history().state().getValue().dirty());
    }

    @Test
    void anOverrideIsShownRevertedAndAppliedAndUndoPutsTheFileBack() throws IOException {
        String original = Files.readString(bat);
        open(level);
        ClientSession world = session();
        set("/Room/A", "Sprite", "order", 7);
        select("/Room/A");
        seen("1 override");
        named("A " + handle("/Room/A") + ", prefab instance");
        press("Show or hide the overrides");

        press("Revert Sprite.order");
        becomes(world, "/Room/A", "Sprite.order", 0);
        seen("No overrides");
        command("Undo");
        press("Apply Sprite.order to the prefab");
        becomes(world, "/Room/Cage/Pet", "Sprite.order", 7);
        seen("No overrides");
        assertThat(bat).content().contains("\"order\": 7");

        command("Undo");
        becomes(world, "/Room/Cage/Pet", "Sprite.order", 0);
        assertThat(bat).hasContent(original);
        seen("1 override");
    }

    @Test
    void savingAPrefabUpdatesNestedInstancesAndOneThatContainsItselfIsRefused() throws IOException {
        open(level);
        ClientSession world = session();
        select("/Room/A");
        press("Open the prefab");
        Fx.until(() -> stage.getTitle().startsWith("bat"));
        set("/Bat", "Sprite", "order", 3);
        command("Save");
        becomes(world, "/Room/Cage/Pet", "Sprite.order", 3);
        assertThat(isDirty(world)).isFalse();

        AssetActions inBat = actions();
        Fx.run(() -> inBat.placeInView(folder.resolve("prefabs/cage.scene.json")));
        told("cannot contain itself");

        ClientSession prefab = session();
        byte[] copy = Fx.await(() -> world.call(new WorldPack("pack", List.of("/Room/Cage"), false, null)))
                .bytes();
        Fx.await(() -> prefab.perform("Paste", new WorldGraft(copy, "/Bat", null, true, false), it -> it.undo()));
        command("Save");
        told("cannot contain itself");
        assertThat(bat).content().doesNotContain("cage");
    }

    @Test
    void aSelectionBecomesAPrefabAndUndoTakesItBack() throws IOException {
        open(level);
        ClientSession world = session();
        List<String> both = List.of(handle("/L"), handle("/R"));
        Fx.run(() -> world.selection().set(both));
        AssetActions actions = actions();
        assertThatThrownBy(() -> Fx.await(() -> actions.makePrefab("prefabs/bat")))
                .hasMessageContaining("there already");
        assertThat(handle("/L")).isEqualTo(both.get(0));

        Fx.await(() -> actions.makePrefab("prefabs/sets/pair"));

        Path pair = folder.resolve("prefabs/sets/pair.scene.json");
        assertThat(pair).content().contains("../../bat.png", "\"x\": -10.0").doesNotContain("\"x\": 20.0");
        assertThat(read(world, "/pair", "Transform2D.x").asDouble()).isEqualTo(20);
        assertThat(read(world, "/pair/R", "Follow.it")).isEqualTo(new Value.Ref(handle("/Room/A")));
        command("Undo");
        becomes(world, "/L", "Transform2D.x", 10.0);
        assertThat(pair).doesNotExist();
        command("Redo");
        becomes(world, "/pair/L", "Transform2D.x", -10.0);
        assertThat(pair).exists();
    }

    @Test
    void aMoveReachesFilesAndUnsavedTabsWithoutMakingOverrides() throws IOException {
        open(bat);
        FileDocument prefab = (FileDocument) front();
        open(level);
        ClientSession world = session();
        AssetActions actions = actions();
        Fx.run(() -> actions.placeInView(folder.resolve("bat.png")));
        told("Placed bat");
        assertThat(Fx.await(actions::links).to(folder.resolve("bat.png")))
                .extracting(AssetUsage::entity)
                .containsExactlyInAnyOrder("L", "bat", "Bat");

        Fx.await(() -> actions.move(folder.resolve("bat.png"), "art/wings.png"));
        Fx.await(() -> actions.move(bat, "prefabs/flying/moth.scene.json"));
        command("Save");
        told("Saved");

        assertThat(level)
                .content()
                .contains("prefabs/flying/moth.scene.json")
                .doesNotContain("bat.png", "\"Sprite\": {\n");
        becomes(world, "/Room/Cage/Pet", "Sprite.image", "\"art/wings.png\"");
        assertThat(Fx.get(prefab::path)).isEqualTo(folder.resolve("prefabs/flying/moth.scene.json"));
        assertThat(isDirty(prefab.session())).isFalse();
        Fx.await(() -> services.saver.save(prefab));
        assertThat(Fx.get(prefab::path)).content().contains("../../art/wings.png");

        // Saving the prefab may or may not have added its own step by now.
        Fx.run(() ->
                world.history().goTo(world.history().state().getValue().steps().get(0)));
        becomes(world, "/bat", "Sprite.image", "\"bat.png\"");
        assertThat(bat).content().contains("\"../bat.png\"");
        assertThat(isDirty(world)).isFalse();
        assertThat(prompts.asked).isEmpty();
    }

    @Test
    void aMissingPrefabIsListedSurvivesASaveAndComesBack() throws IOException {
        Path away = Files.move(bat, folder.resolve("bat.bak"));
        open(level);
        ClientSession world = session();
        select("/Room/A");
        seen("is missing or broken");
        seen("bat.scene.json, which does not exist");
        EditorDocument document = front();
        Fx.eventually(() -> assertThat(document.findings())
                .hasSize(2)
                .anyMatch(it -> it.message().contains("nested in prefabs/cage")));
        command("Save");
        told("Saved");
        assertThat(level).content().contains("prefabs/bat.scene.json");

        Files.move(away, bat);
        becomes(world, "/Room/Cage/Pet", "Sprite.image", "\"bat.png\"");
        Fx.eventually(() -> assertThat(document.findings()).isEmpty());
    }

    @Test
    void eachMissingImageIsListedOnceUntilItIsBack() throws IOException {
        write(
                "espalier.json",
                "{'mapping': {'Body': {'x': 'x', 'y': 'y', 'image': 'skin'}, 'Lever': {'icon': 'lever.png'}}}"
                        .replace('\'', '"'));
        byte[] picture = Files.readAllBytes(folder.resolve("bat.png"));
        Files.delete(folder.resolve("bat.png"));
        open(scene("mixed.scene.json", """
        {'id': 'a', 'name': 'A', 'prefab': 'prefabs/bat.scene.json'},
        {'id': 'b', 'name': 'B', 'components': {'Sprite': {'image': './bat.png'}}},
        {'id': 'o', 'name': 'Orc', 'components': {'Body': {'x': 0, 'y': 0, 'skin': 'orc.png'}}},
        {'id': 'l', 'name': 'Lever', 'components': {'Transform2D': {}, 'Lever': {}}},
        {'id': 's', 'name': 'Sheet', 'components': {'Tileset': {'image': 'bat.png'}}}"""));
        EditorDocument document = front();
        Fx.eventually(() -> assertThat(document.findings())
                .extracting(it -> it.place() + ": " + it.message())
                .satisfiesExactlyInAnyOrder(
                        it -> assertThat(it).endsWith("bat.png, which does not exist (used 2 more times)"),
                        it -> assertThat(it)
                                .startsWith("Orc: ")
                                .endsWith("there is no file " + folder.resolve("orc.png")),
                        it -> assertThat(it)
                                .startsWith("Lever: ")
                                .endsWith("there is no file " + folder.resolve("lever.png"))));

        for (String name : List.of("bat.png", "orc.png", "lever.png")) {
            Files.write(folder.resolve(name), picture);
        }
        Fx.eventually(() -> assertThat(document.findings()).isEmpty());
    }

    @Test
    void aDragWithNoMoveBetweenPressAndReleasePlacesTooAndNamesakesAreNumbered() {
        open(level);
        ClientSession world = session();
        select("/Room");
        Node view = named("Viewport");
        for (String name : List.of("Bat", "Bat 2", "Bat 3")) {
            Node tile = named("prefabs/bat.scene.json");
            Fx.run(() -> {
                Point2D at = view.localToScene(300, 200);
                tile.fireEvent(new MouseEvent(
                        MouseEvent.MOUSE_RELEASED,
                        at.getX(),
                        at.getY(),
                        0,
                        0,
                        MouseButton.PRIMARY,
                        1,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        false,
                        new PickResult(view, at.getX(), at.getY())));
            });
            told("Placed " + name + " under Room");
        }
        assertThat(read(world, "/Room/Bat 3", "Transform2D")).isEqualTo(read(world, "/Room/Bat", "Transform2D"));
    }

    @Test
    void aGamesOwnTypesArePlacedAndRelinkedThroughTheMapping() throws IOException {
        write("espalier.json", "{\"mapping\": {\"Body\": {\"x\": \"at.x\", \"y\": \"at.y\", \"image\": \"skin\"}}}");
        Path orc = scene(
                "prefabs/orc.scene.json",
                "{'id': 'orc', 'name': 'Orc', 'components': {'Body': {'at': {'x': 0, 'y': 0}, 'skin': 'bat.png'}}}");
        open(level);
        ClientSession world = session();
        AssetActions actions = actions();

        Fx.run(() -> actions.place(orc, 40, 24));
        told("Placed Orc");
        Fx.await(() -> actions.move(folder.resolve("bat.png"), "art/orc.png"));

        assertThat(read(world, "/Orc", "Body"))
                .hasToString(JsonValueReader.parse("{\"at\": {\"x\": 40, \"y\": 24}, \"skin\": \"art/orc.png\"}")
                        .toString());
        assertThat(orc).content().contains("\"art/orc.png\"");
        command("Save");
        told("Saved");
        assertThat(level).content().doesNotContain("skin");
    }

    @Test
    void theBrowserPlacesByKeyAndByDragUnderTheSelectedGroup() {
        open(level);
        ClientSession world = session();
        select("/Room");

        Node view = seen(node -> node.getStyleClass().contains("viewport-panel"));
        drag(named("prefabs/bat.scene.json")).moveBy(20, 0).dropTo(view);
        told("Placed Bat under Room");
        clickOn(named("prefabs/cage.scene.json"));
        type(KeyCode.LEFT, KeyCode.ENTER);
        told("Placed Bat 2 under Room");
        assertThat(entities()).isEqualTo(8);
        command("Undo");
        Fx.until(() -> world.history().state().getValue().done() == 1);
        assertThat(entities()).isEqualTo(7);
    }

    @Test
    void theBrowserListsAFileThatAppearsInANewFolderAndDropsOneThatIsDeleted() throws IOException {
        open(level);
        named("prefabs/cage.scene.json");

        Files.createDirectories(folder.resolve("prefabs/new"));
        Files.delete(folder.resolve("prefabs/cage.scene.json"));
        scene("prefabs/new/orc.scene.json", "{'id': 'orc'}");

        named("prefabs/new/orc.scene.json");
        Fx.until(() -> lookup((Node node) -> "prefabs/cage.scene.json".equals(node.getAccessibleText()))
                .match(NodeQueryUtils.isVisible())
                .queryAll()
                .isEmpty());
    }

    @Test
    void theBrowserMakesCellsOnlyForWhatIsOnScreenAndADropOnAFolderMovesAFile() throws IOException {
        Path many = Files.createDirectory(folder.resolve("prefabs/many"));
        for (int i = 1000; i < 3000; i++) {
            Files.copy(bat, many.resolve(i + ".scene.json"));
        }
        open(write("empty.scene.json", ROOM));
        drag(named("prefabs/cage.scene.json")).moveBy(20, 0).dropTo(named("prefabs/many"));
        Fx.until(() -> Files.exists(many.resolve("cage.scene.json")));

        clickOn(named("prefabs/bat.scene.json")).type(KeyCode.RIGHT);
        Fx.until(() -> "1000".equals(stage.getScene().getFocusOwner().getAccessibleHelp()));
        type(KeyCode.END);
        named("prefabs/many/2999.scene.json");
        assertThat(Fx.get(() -> lookup(".grid-cell").queryAll())).hasSizeLessThan(100);
    }

    @Test
    void aRenamedSceneKeepsItsViewAndItsPlaceAmongTheRecentFiles() {
        for (Path scene : List.of(bat, level)) {
            open(scene);
            ClientSession world = session();
            Fx.run(() -> world.viewState().put("note", Value.of(scene.toString())));
            Fx.patiently().until(() -> Files.exists(SceneViewState.fileFor(home, scene)));
        }
        Fx.run(() -> services.workspace.discard(services.workspace.at(bat).orElseThrow()));
        AssetActions actions = actions();

        Fx.await(() -> actions.move(level, "cave.scene.json"));
        Fx.await(() -> actions.move(bat.getParent(), "things"));

        Path cave = folder.resolve("cave.scene.json");
        Path moved = folder.resolve("things/bat.scene.json");
        assertThat(Fx.get(() -> List.copyOf(services.settings.recent()))).containsExactly(cave, moved);
        Fx.patiently().untilAsserted(() -> {
            assertThat(SceneViewState.read(home, cave).get("note")).isEqualTo(Value.of(level.toString()));
            assertThat(SceneViewState.read(home, moved).get("note")).isEqualTo(Value.of(bat.toString()));
        });
    }
}
