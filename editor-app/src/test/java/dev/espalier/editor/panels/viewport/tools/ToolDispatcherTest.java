package dev.espalier.editor.panels.viewport.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ReferenceArrow;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.project.SceneViewState;
import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.editor.panels.viewport.ViewportFixture;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.panels.viewport.arrange.ReparentPlanner;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;

class ToolDispatcherTest extends ViewportFixture {
    record Guard(Entity boss, List<Entity> wards) {}

    private final World world = new World();

    private Entity crate(String name, float x, float y) {
        Entity entity = world.create(new Transform2D(x, y), new Shape());
        world.hierarchy().rename(entity, name);
        return entity;
    }

    private void open() {
        open(session(FileClient.of(world)), 1);
    }

    @Test
    void severalTurnAndScaleAroundTheirMiddleAndEscapePutsThemBack() {
        crate("A", -100, 0);
        crate("B", 100, 0);
        open();
        String start = everything();
        select("/A", "/B");

        command("Tool > Scale");
        pull(60, 0, 90, 30);
        expect("/B", "Transform2D", "{x: 150, y: 0, rotation: 0, scaleX: 1.5, scaleY: 1}");
        command("Tool > Rotate");
        shift = true;
        pull(60, 0, 3, 80);
        expect("/A", "Transform2D", "{x: 0, y: -150, rotation: 90, scaleX: 1.5, scaleY: 1}");
        mouse(MouseEvent.MOUSE_PRESSED, 60, 0);
        mouse(MouseEvent.MOUSE_DRAGGED, 0, 60);
        expect("/A", "Transform2D.rotation", "180");
        hold(KeyCode.ESCAPE, 1);
        expect("/A", "Transform2D.rotation", "90");

        undoAll(2, start);
    }

    @Test
    void aDragSnapsToTheChosenGridUnlessControlIsDownAndAClickOnAHandleChangesNothing() {
        crate("A", 3, 3);
        open();
        Fx.run(() -> model.snap.set(new SnapSettings(10, 20, 0, 0, true, 15, 0.25)));
        command("Snap or Move Freely");
        command("Tool > Move");
        select("/A");
        tap(3, 3);

        pull(3, 3, 42, 44);
        expect("/A", "Transform2D.x", "45");
        expect("/A", "Transform2D.y", "50");
        control = true;
        pull(45, 50, 52, 50);
        expect("/A", "Transform2D.x", "52");
        Fx.eventually(() -> assertThat(session.history().state().getValue().steps())
                .extracting(it -> it.label())
                .containsExactly("Move A", "Move A"));
    }

    @Test
    void thingsAreLinedUpSpacedAndRestacked() {
        crate("A", 0, 0);
        world.get(crate("B", 20, 10), Shape.class).width = 64;
        world.get(crate("C", 200, 30), Shape.class).order = 5;
        open();
        String start = everything();

        select("/A");
        command("Bring Forward");
        expect("/A", "Shape.order", "1");
        command("Bring Forward");
        assertThat(notices)
                .singleElement()
                .satisfies(notice -> assertThat(notice.text()).contains("nothing to pass"));
        command("Bring to Front");
        expect("/A", "Shape.order", "6");
        command("Send to Back");
        expect("/A", "Shape.order", "-1");
        select("/A", "/B", "/C");
        command("Distribute Horizontally");
        expect("/B", "Transform2D.x", "100");
        command("Align Bottom Edges");
        expect("/A", "Transform2D.y", "30");

        undoAll(5, start);
    }

    @Test
    void aTurnedRectangleIsResizedFromItsFarSideAndAPathGainsAndLosesPoints() {
        world.get(crate("A", 200, 0), Transform2D.class).rotation = 90;
        open();
        String start = everything();
        select("/A");
        pull(200, 16, 210, 48);
        expect("/A", "Shape.width", "64");
        expect("/A", "Transform2D", "{x: 200, y: 16, rotation: 90, scaleX: 1, scaleY: 1}");

        command("New Shape > Path");
        tap(-32, 0);
        tap(0, -32);
        tap(32, 0);
        hold(KeyCode.ENTER, 1);
        Fx.until(() -> model.selectionName().equals("Path"));
        expect("/Path", "Shape.points", "[{x: 0, y: 0}, {x: 32, y: -32}, {x: 64, y: 0}]");
        pull(0, -32, 0, 0);
        expect("/Path", "Shape.points[1]", "{x: 32, y: 0}");
        tap(60, 0);
        expect("/Path", "Shape.points[3]", "{x: 92, y: 0}");
        shift = true;
        tap(-32, 0);
        expect("/Path", "Shape.points", "[{x: 32, y: 0}, {x: 64, y: 0}, {x: 92, y: 0}]");

        undoAll(5, start);
    }

    @Test
    void linksAreChosenFromAMenuPickedForAFieldAndDrawn() {
        Entity guard = crate("A", -100, 0);
        world.add(guard, new Guard(null, new ArrayList<>()));
        crate("B", 100, 0);
        world.apply(List.of(Edit.relate("/B", "Fears", "/A")));
        open();
        String b = handle("/B");
        command("Tool > Link");

        pull(-100, 0, 100, 0);
        choose("Add to Guard.wards");
        expect("/A", "Guard.wards", "[{$entity: " + b + "}]");
        pull(-100, 0, 100, 0);
        choose("Add relation Fears");
        Fx.eventually(() -> assertThat(model.frame().arrows())
                .extracting(ReferenceArrow::label)
                .containsExactlyInAnyOrder("Guard.wards[0]", "Fears", "Fears"));
        pull(-100, 0, 0, 100);
        choose("Remove B from Guard.wards");
        expect("/A", "Guard.wards", "[]");
        Fx.eventually(
                () -> assertThat(colorsAt(60, 0).get(0)).matches(color -> color.getGreen() > 1.5 * color.getRed()));

        List<String> picked = new ArrayList<>();
        Fx.run(() -> session.picking().ask("boss", picked::add));
        tap(0, 100);
        tap(100, 0);
        assertThat(picked).containsExactly(b);
        assertThat(Fx.get(() -> session.selection().get())).containsExactly(guard.toString());
    }

    private void choose(String title) {
        Fx.until(() -> Window.getWindows().stream().anyMatch(ContextMenu.class::isInstance));
        Fx.run(() -> {
            ContextMenu menu = (ContextMenu)
                    Window.getWindows().filtered(ContextMenu.class::isInstance).get(0);
            menu.getItems()
                    .filtered(item -> title.equals(item.getText()))
                    .get(0)
                    .fire();
            menu.hide();
        });
    }

    @Test
    void whatIsHiddenOrLockedStaysPutAndIsRememberedByItsIdAndNotInTheScene() throws IOException {
        String room =
                "{'id': 'room', 'name': 'Room'}, {'id': 'a', 'name': 'A', 'parent': 'room', 'components': {'Transform2D': {'x': 0}, 'Shape': {}}}";
        String rug = "{'id': 'rug', 'name': 'Rug', 'components': {'Transform2D': {'x': 100}, 'Shape': {}}}";
        SceneViewState state = SceneViewState.empty();
        openScene(state, room + ", " + rug);
        String start = everything();
        select("/Room");
        command("Lock or Unlock");
        select("/Rug");
        command("Hide or Show");
        pull(-50, -50, 150, 50);
        tap(0, 0);
        assertThat(Fx.get(() -> session.selection().get())).isEmpty();
        select("/Room/A");
        hold(KeyCode.LEFT, 1);
        undoAll(0, start);
        Fx.until(() -> state.get("hidden").toString().contains("rug"));
        ViewportCamera left = Fx.get(model.camera::get);

        openScene(state, rug + ", " + room);
        Fx.eventually(() -> assertThat(model.drawing().figures())
                .extracting(it -> model.drawing().node(it.node()).name())
                .containsExactly("A"));
        long a = HandleBits.parse(handle("/Room/A"));
        assertThat(Fx.get(() -> panel.isLocked(a))).isTrue();
        assertThat(left.x()).isNotZero();
        command("Show All");
        Fx.until(() -> model.drawing().figures().size() == 2);
    }

    private void openScene(SceneViewState state, String entities) throws IOException {
        World loaded = new World();
        Archives.unpack(
                loaded,
                Files.writeString(
                        home.resolve("a.scene.json"),
                        ("{'format': 'espalier.scene', 'version': 1, 'entities': [" + entities + "]}")
                                .replace('\'', '"')));
        ClientSession opened = Fx.get(() -> new ClientSession(FileClient.of(loaded), feedback, state));
        afterwards(opened::close);
        open(opened, 1);
    }

    @Test
    void reparentingLeavesEverythingWhereItWas() {
        Random random = new Random(5);
        List<Entity> all = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            Transform2D it = new Transform2D(random.nextInt(50), random.nextInt(50));
            it.rotation = random.nextInt(360);
            it.scaleY = random.nextFloat(0.7f, 1.4f);
            it.scaleX = random.nextBoolean() ? it.scaleY : -it.scaleY;
            all.add(i % 5 == 0 ? world.create() : world.create(it));
            world.hierarchy().adopt(i == 0 ? world.create() : all.get(random.nextInt(i)), all.get(i));
        }
        open();
        Map<Long, Affine2D> before = worlds();
        for (int round = 0; round < 30; round++) {
            int child = 1 + random.nextInt(29);
            List<Edit> move = List.of(Edit.reparent(
                    all.get(child).toString(),
                    round % 7 == 0 ? null : all.get(random.nextInt(child)).toString()));
            Fx.await(() ->
                    ReparentPlanner.keepingPlaces(session, move).thenCompose(edits -> session.edit("Move", edits)));
        }

        assertThat(worlds())
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> Math.abs(a - b) < 0.01, Double.class)
                .isEqualTo(before);
    }

    private Map<Long, Affine2D> worlds() {
        return Fx.await(() -> session.call(ViewportRequest.dots(null).call())).nodes().stream()
                .filter(LevelNode::isPlaced)
                .collect(Collectors.toMap(LevelNode::entity, LevelNode::world));
    }

    @Test
    void aQuerysMatchesAreMarkedUntilTheChipIsClosed() {
        long[] match = {crate("A", 0, 0).bits()};
        crate("B", 100, 0);
        open();
        var highlight = session.selection().highlight();
        Fx.run(() -> highlight.set(
                new EntitySelection.Highlight("Shape", match, () -> highlight.set(EntitySelection.Highlight.NONE))));

        Fx.eventually(() -> assertThat(colorsAt(16, 5, 116, 5))
                .map(color -> color.getRed() > 0.8)
                .containsExactly(true, false));
        Fx.run(() -> ((Button) panel.node().lookup(".matches > .button")).fire());
        Fx.eventually(() -> assertThat(colorsAt(16, 5).get(0).getRed()).isLessThan(0.8));
    }

    @Test
    void theToolbarWrapsInANarrowPanel() {
        crate("A", 0, 0);
        session = session(FileClient.of(world));
        panel = showPanel(200, 300, () -> new ViewportPanel(session));

        Fx.eventually(() -> assertThat(panel.node().lookupAll(".viewport-toolbar > *"))
                .isNotEmpty()
                .allMatch(button ->
                        panel.node().getLayoutBounds().contains(button.localToScene(button.getLayoutBounds()))));
    }
}
