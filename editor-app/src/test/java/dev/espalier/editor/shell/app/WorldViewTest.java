package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.files.UserPrompts;
import dev.espalier.editor.document.levels.LevelFiles;
import dev.espalier.editor.document.levels.OpenedLevel;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.panels.assets.ForeignFileUsers;
import dev.espalier.editor.panels.levels.WorldModel;
import dev.espalier.editor.panels.levels.view.LevelBrowserPanel;
import dev.espalier.editor.panels.levels.view.WorldPanel;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.tools.ObjectLayerChooser;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import dev.espalier.editor.shell.docking.DockedPanel;
import dev.espalier.editor.shell.docking.LayoutPreset;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.SplitMenuButton;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.paint.Color;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Arranges, makes and deletes levels, and drags entities between them, in the whole window. */
class WorldViewTest extends EditorWindowTest {
    private static final String WORLD = """
        {"type": "world", "maps": [
          {"fileName": "hall.scene.json", "x": 0, "y": 0}, {"fileName": "cave.scene.json", "x": 320, "y": 80}]}""";

    private static final String HALL = """
        {"id": "hall", "name": "Hall", "components": {"LevelBounds": {"background": "#ff0000"}, "Weather": {"rain": 3}}},
        {"id": "floor", "name": "Floor", "parent": "hall", "components": {"IntGrid": {"cells": {"0,0": "1 1"}}}},
        {"id": "things", "name": "Things", "parent": "hall"},
        {"id": "gate", "name": "Gate", "parent": "things", "components": {"Transform2D": {"x": 280, "y": 120}, "Shape": {},
          "Rounds": {"patrol": [250, 120, 290, 100.5]}}},
        {"id": "key", "name": "Key", "parent": "things",
          "components": {"Transform2D": {"x": 60, "y": 120}, "Shape": {}, "Opens": {"door": {"$entity": "gate"}}}}""";

    private static final String CAVE = """
        {"id": "cave", "name": "Cave", "components": {"LevelBounds": {"background": "#0000ff"}}},
        {"id": "things", "name": "Things", "parent": "cave", "components": {"Transform2D": {"x": 4}}}""";

    private Path hall;
    private Path cave;
    private Path world;

    @Override
    LayoutPreset layoutOfFiles() {
        return LayoutPreset.DESIGN;
    }

    @BeforeEach
    void writeProject() throws IOException {
        folder = folder.toRealPath();
        write("espalier.json", "{}");
        hall = write("hall.scene.json", scene(HALL));
        cave = write("cave.scene.json", scene(CAVE));
        world = write("all.world", WORLD);
    }

    private static String scene(String entities) {
        return """
            {"format": "espalier.scene", "version": 1,
              "types": {"Opens": {"form": "struct", "fields": [{"name": "door", "kind": "entity"}]},
                "Rounds": {"form": "struct", "fields": [{"name": "patrol", "kind": "list<float>"}]}},
              "entities": [%s]}""".formatted(entities);
    }

    private WorldModel model() {
        FileDocument tab = (FileDocument) front();
        WorldModel model = Fx.get(() -> services.levels.modelOf(tab));
        Fx.until(model::isReady);
        return model;
    }

    private <P extends EditorPanel> P panel(Class<P> type) {
        return Fx.present(() -> stage.getScene().getRoot().lookupAll(".tab-pane").stream()
                .flatMap(dock ->
                        Stream.ofNullable(((TabPane) dock).getSelectionModel().getSelectedItem()))
                .flatMap(tab ->
                        tab.getUserData() instanceof DockedPanel docked ? Stream.of(docked.panel()) : Stream.empty())
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst());
    }

    private static Point2D onScreen(Node view, Supplier<ViewportCamera> camera, double x, double y) {
        return Fx.get(
                () -> view.localToScreen(camera.get().screenX(x), camera.get().screenY(y)));
    }

    private void drag(Node view, Supplier<ViewportCamera> camera, Point2D from, Point2D to) {
        moveTo(onScreen(view, camera, from.getX(), from.getY())).press(MouseButton.PRIMARY);
        moveTo(onScreen(view, camera, to.getX(), to.getY())).release(MouseButton.PRIMARY);
    }

    private static Color colorAt(Node view, ViewportCamera camera, double x, double y) {
        return view.snapshot(null, null).getPixelReader().getColor((int) camera.screenX(x), (int) camera.screenY(y));
    }

    private ViewportPanel viewportOn(BoundingRect area) {
        ViewportPanel viewport = panel(ViewportPanel.class);
        Fx.until(
                () -> viewport.camera().width() > 0 && !viewport.frame().nodes().isEmpty());
        Fx.run(() -> viewport.show(area));
        return viewport;
    }

    private Value field(String entity, String component, String field) {
        ClientSession session = session();
        return Fx.await(() -> session.call(new WorldGet(entity)))
                .components()
                .get(component)
                .asStruct()
                .get(field);
    }

    private void undo() {
        ClientSession session = session();
        Fx.until(() -> !session.history().state().getValue().busy());
        Fx.run(session.history()::undo);
        Fx.until(() -> !session.history().state().getValue().busy());
    }

    private static void onDisk(ThrowingRunnable assertions) {
        Fx.patiently().ignoreExceptions().untilAsserted(assertions);
    }

    private Point2D placeOf(Path level) throws IOException {
        TiledWorldFile.Entry entry = TiledWorldFile.read(world).entryOf(level).orElseThrow();
        return new Point2D(entry.x(), entry.y());
    }

    @Test
    void aWorldFileOpensAsThumbnailsThatSnapToEdgesOrToAGrid() throws IOException {
        Fx.await(() -> services.opener.open(world));
        WorldPanel panel = panel(WorldPanel.class);
        Node view = named("World");
        WorldModel model = model();
        Fx.eventually(() -> assertThat(colorAt(view, panel.camera(), 480, 200)).isEqualTo(Color.BLUE));

        drag(view, panel::camera, new Point2D(480, 200), new Point2D(483, 123));
        onDisk(() -> assertThat(placeOf(cave)).isEqualTo(new Point2D(320, 0)));
        undo();
        assertThat(world).hasContent(WORLD);
        Fx.until(() -> model.levels().get(1).box().top() == 80);

        clickOn(named("Arrange levels on a grid"));
        Fx.until(() -> model.grid().equals(new Dimension2D(320, 240)));
        drag(view, panel::camera, new Point2D(480, 120), new Point2D(200, 250));
        onDisk(() -> assertThat(placeOf(cave)).isEqualTo(new Point2D(0, 240)));

        Fx.until(() -> model.levels().get(1).box().top() == 240);
        doubleClickOn(onScreen(view, panel::camera, 100, 270));
        Fx.until(() -> stage.getTitle().startsWith("cave.scene.json"));
    }

    @Test
    void anEntityThatIsDraggedIntoADimmedNeighbourJoinsItAndKeepsItsReferences() throws IOException {
        byte[] before = Files.readAllBytes(cave);
        open(hall);
        model();
        ViewportPanel viewport = viewportOn(BoundingRect.sized(0, 0, 640, 320));
        Node view = named("Viewport");
        Fx.eventually(() -> {
            assertThat(colorAt(view, viewport.camera(), 162, 202).getRed()).isGreaterThan(0.8);
            Color dimmed = colorAt(view, viewport.camera(), 562, 282);
            assertThat(dimmed.getBlue() - dimmed.getRed()).isBetween(0.2, 0.5);
        });

        drag(view, viewport::camera, new Point2D(280, 120), new Point2D(520, 240));
        told("Moved Gate to cave");

        assertThat(field("/Hall/Things/Key", "Opens", "door").toString()).contains("cave.scene.json#gate");
        try (OpenedLevel level = Fx.get(() -> LevelFiles.of(services.workspace, Optional.empty()))
                .open(cave)) {
            Value.Struct gate = level.call(new WorldGet("/Cave/Things/Gate")).components();
            Value.Struct place = gate.get("Transform2D").asStruct();
            List<Value> patrol = gate.get("Rounds").asStruct().get("patrol").asList();
            assertThat(patrol.get(0).asDouble()).isCloseTo(place.get("x").asDouble() - 30, within(0.01));
            assertThat(patrol.get(3).asDouble()).isCloseTo(place.get("y").asDouble() - 19.5, within(0.01));
            assertThat(new Point2D(place.get("x").asDouble(), place.get("y").asDouble()).distance(196, 160))
                    .isLessThan(3);
        }
        undo();
        assertThat(cave).hasBinaryContent(before);
        assertThat(field("/Hall/Things/Gate", "Transform2D", "x").asInt()).isEqualTo(280);
        assertThat(field("/Hall/Things/Key", "Opens", "door")).isEqualTo(new Value.Ref(handle("/Hall/Things/Gate")));

        select("/Hall");
        double outside = 10 / Fx.get(viewport::camera).zoom();
        drag(view, viewport::camera, new Point2D(160, 240 + outside), new Point2D(160, 290 + outside));
        onDisk(() -> assertThat(field("/Hall", "LevelBounds", "height").asInt()).isEqualTo(288));
    }

    @Test
    void withYUpALevelWithoutBoundsIsWhatItDraws() throws IOException {
        write("espalier.json", "{\"yAxis\": \"up\"}");
        write("hall.scene.json", scene("""
            {"id": "rug", "name": "Rug", "components": {"Transform2D": {"x": -100, "y": 20}, "Shape": {"strokeWidth": 0}}},
            {"id": "box", "name": "Box", "components": {"Transform2D": {"x": 100, "y": 100}, "Shape": {"strokeWidth": 0}}}"""));
        open(hall);
        WorldModel model = model();
        ViewportPanel viewport = viewportOn(BoundingRect.sized(-120, -80, 760, 240));
        Fx.until(() -> model.levels().get(0).box().equals(new BoundingRect(-116, -116, 116, -4)));

        command("New Level");
        Fx.until(() -> stage.getTitle().startsWith("level-1.scene.json"));
        assertThat(field("/level-1", "LevelBounds", "y").asInt()).isEqualTo(4);
        open(hall);
        drag(named("Viewport"), viewport::camera, new Point2D(100, 100), new Point2D(520, -40));
        told("Moved Box to cave");

        open(cave);
        assertThat(field("/Box", "Transform2D", "y").asDouble()).isBetween(37.0, 43.0);
    }

    @Test
    void levelsAreMadeDuplicatedAndDeletedInTheirBrowser() throws IOException {
        Files.createDirectories(folder.resolve("templates"));
        Path template = write("templates/arena.scene.json", scene(HALL));
        open(hall);
        model();

        command("New Level");
        Fx.until(() -> stage.getTitle().startsWith("level-1.scene.json"));
        assertThat(placeOf(folder.resolve("level-1.scene.json"))).isEqualTo(new Point2D(640, 0));
        assertThat(entities()).as("the level, its layer and its folder").isEqualTo(3);
        assertThat(field("/level-1", "Weather", "rain").asInt()).isEqualTo(3);
        assertThat(field("/level-1/Floor", "IntGrid", "cells").asStruct().fields())
                .containsOnlyKeys("encoding");

        command("Show > Levels");
        WorldModel model = model();
        Fx.until(() -> model.templates().equals(List.of(template)));
        SplitMenuButton button = (SplitMenuButton) named("New Level");
        Fx.run(() -> {
            button.show();
            button.getItems().get(button.getItems().size() - 1).fire();
            button.hide();
        });
        Fx.until(() -> stage.getTitle().startsWith("arena-1.scene.json"));
        assertThat(entities()).isEqualTo(5);

        panel(LevelBrowserPanel.class);
        clickOn(named("cave"));
        command("Levels > Duplicate the Level");
        Path copy = folder.resolve("cave-2.scene.json");
        named("cave-2");
        assertThat(placeOf(copy).getY()).isEqualTo(80);
        prompts.answers.add(UserPrompts.Answer.YES);
        command("Levels > Delete the Level");
        told("Deleted cave-2.scene.json");
        assertThat(copy).doesNotExist();
        assertThat(TiledWorldFile.read(world).entryOf(copy)).isEmpty();
        undo();
        assertThat(copy).exists();
        assertThat(TiledWorldFile.read(world).entryOf(copy)).isPresent();

        clickOn(named("cave-2")).type(KeyCode.F2);
        Fx.run(() -> {
            TextField name = lookup(node ->
                            node instanceof TextField text && text.getText().equals("cave-2"))
                    .query();
            name.setText("grotto");
        });
        clickOn("Rename");
        Path grotto = folder.resolve("grotto.scene.json");
        onDisk(() -> assertThat(grotto).content().contains("\"name\": \"grotto\""));
        assertThat(TiledWorldFile.read(world).entryOf(grotto)).isPresent();
    }

    @Test
    void anAssetIsDuplicatedAndDeletedOnlyIfTheUserAgrees() throws IOException {
        write("notes.txt", "plan");
        open(hall);
        command("Show > Assets");
        clickOn(named("notes.txt"));

        command("Assets > Duplicate the Asset");
        named("notes-2.txt");
        Path copy = folder.resolve("notes-2.txt");
        Path user = write("sign.tsx", "<tileset><image source=\"notes-2.txt\"/></tileset>");
        assertThat(ForeignFileUsers.of(copy, folder)).containsExactly(user);
        prompts.answers.addAll(List.of(UserPrompts.Answer.CANCEL, UserPrompts.Answer.YES));
        command("Assets > Delete the Asset…");
        Fx.until(() -> prompts.answers.size() == 1);
        assertThat(copy).hasContent("plan");
        command("Assets > Delete the Asset…");
        told("Deleted notes-2.txt");
        assertThat(copy).doesNotExist();
        undo();
        assertThat(copy).hasContent("plan");
    }

    private Path tiledMap(String name, String objects) throws IOException {
        return write(name, """
            <map version="1.10" orientation="orthogonal" width="20" height="15" tilewidth="16" tileheight="16" nextobjectid="4">
             <objectgroup id="1" name="Objects">
            %s
             </objectgroup>
            </map>
            """.formatted(objects));
    }

    @Test
    void anObjectCrossesBetweenTiledMapsUnlessAReferenceWouldBeLost() throws IOException {
        Path west = tiledMap("west.tmx", """
            <object id="1" name="Crate" x="200" y="40" width="32" height="32"/>
            <object id="2" name="Door" x="200" y="160" width="32" height="32"/>
            <object id="3" name="Lever" x="40" y="40"><properties><property name="opens" type="object" value="2"/></properties></object>""");
        Path east = tiledMap("east.tmx", "<object id=\"1\" name=\"Rock\" x=\"8\" y=\"8\"/>");
        String before = Files.readString(east);
        write("all.world", WORLD.replace("hall.scene.json", "west.tmx").replace("cave.scene.json", "east.tmx"));
        open(west);
        model();
        ViewportPanel viewport = viewportOn(BoundingRect.sized(0, 0, 640, 320));
        Node view = named("Viewport");

        drag(view, viewport::camera, new Point2D(216, 176), new Point2D(520, 240));
        told("cannot lead to another level");
        assertThat(field("/west/Objects/Door", "Transform2D", "x").asInt()).isEqualTo(200);
        drag(view, viewport::camera, new Point2D(216, 56), new Point2D(520, 240));
        told("Moved Crate to east");
        assertThat(east).content().containsPattern("<object id=\"2\" name=\"Crate\" x=\"18\\d[.\"].* y=\"14\\d[.\"]");
        undo();
        assertThat(east).hasContent(before);

        ClientSession session = session();
        Fx.await(() -> session.edit("Rename", List.of(Edit.rename("/west/Objects/Door", "Unsaved"))));
        command("Show > Levels");
        clickOn(named("west"));
        command("Levels > Duplicate the Level");
        onDisk(() -> assertThat(folder.resolve("west-2.tmx")).content().contains("name=\"Unsaved\""));
        named("west-2");

        command("New Level");
        Fx.until(() -> stage.getTitle().startsWith("level-1.tmx"));
        assertThat(folder.resolve("level-1.tmx")).content().contains("Objects").doesNotContain("Crate");
    }

    private static String ldtkLevel(String name, int x, String entities) {
        return """
            {"identifier": "%s", "iid": "%1$s", "worldX": %d, "worldY": 0, "pxWid": 256, "pxHei": 256, "layerInstances": [
              {"__identifier": "Actors", "__type": "Entities", "iid": "%1$s-actors", "layerDefUid": 1, "__gridSize": 16,
                "entityInstances": [%s]}]}""".formatted(name, x, entities);
    }

    @Test
    void anLdtkWorldOpensAsRoomsThatMoveAndTakeEntities() throws IOException {
        String mob = """
            {"__identifier": "Mob", "iid": "mob", "defUid": 2, "px": [180, 100], "width": 32, "height": 32, "__pivot": [0.5, 0.5]}""";
        Path project = write("game.ldtk", """
            {"jsonVersion": "1.5.3", "worldLayout": "GridVania", "worldGridWidth": 128, "worldGridHeight": 128,
              "defs": {"layers": [{"uid": 1, "identifier": "Actors"}], "entities": [{"uid": 2, "identifier": "Mob", "color": "#ff0000"}]},
              "levels": [%s, %s]}""".formatted(ldtkLevel("West", 0, mob), ldtkLevel("East", 256, "")));
        Fx.await(() -> services.opener.open(project));
        WorldPanel panel = panel(WorldPanel.class);
        Node view = named("World");
        WorldModel model = model();
        Fx.until(() -> panel.camera().x() == 256);

        drag(view, panel::camera, new Point2D(380, 60), new Point2D(390, 170));
        onDisk(() -> assertThat(field("/game/East", "Transform2D", "y").asInt()).isEqualTo(128));
        undo();
        Fx.until(() -> model.levels().get(1).box().top() == 0);
        doubleClickOn(onScreen(view, panel::camera, 100, 200));
        ViewportPanel viewport = viewportOn(BoundingRect.sized(0, 0, 512, 256));
        drag(named("Viewport"), viewport::camera, new Point2D(180, 100), new Point2D(400, 200));

        told("Moved Mob to East");
        assertThat(field("/game/East/Actors/Mob", "Transform2D", "x").asDouble())
                .isBetween(141.0, 147.0);
        undo();
        assertThat(field("/game/West/Actors/Mob", "Transform2D", "x").asInt()).isEqualTo(180);

        command("New Level");
        Fx.until(() -> model.levels().size() == 3);
        assertThat(field("/game/Level_1", "Transform2D", "x").asInt()).isEqualTo(512);
        assertThatThrownBy(() -> handle("/game/Level_1/Actors/Mob")).hasMessageContaining("no entity");

        Path levels = Files.createDirectory(folder.resolve("levels"));
        prompts.files.add(levels);
        clickOn("Import as Levels…");
        Fx.until(() -> stage.getTitle().startsWith("West.scene.json"));
        assertThat(levels.resolve("East.scene.json")).exists();
        assertThat(folder.resolve("prefabs/Mob.scene.json")).exists();
        assertThat(Fx.get(() -> services.workspace.documents().size()))
                .as("the edited scene stays open")
                .isEqualTo(2);

        command("Show > Viewport");
        ViewportPanel west = viewportOn(BoundingRect.sized(0, 0, 256, 256));
        assertThat(Fx.get(() -> new ObjectLayerChooser(west.frame()).at(50, 50, HandleBits.NONE, "Mob", "")))
                .as("the layer that a placed entity joins")
                .extracting(LevelNode::name)
                .isEqualTo("Actors");
    }
}
