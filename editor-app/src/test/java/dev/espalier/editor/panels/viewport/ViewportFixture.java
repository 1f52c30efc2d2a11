package dev.espalier.editor.panels.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.paint.Color;

/** A viewport that is worked by events sent straight to it, at points of the world. */
public abstract class ViewportFixture extends UiTest {
    public ClientSession session;
    public ViewportPanel panel;
    public ViewportModel model;
    public boolean shift;
    public boolean control;

    public void open(ClientSession opened, double zoom) {
        session = opened;
        Fx.until(() -> !session.schema().getValue().types().isEmpty());
        panel = showPanel(800, 600, () -> new ViewportPanel(session));
        model = panel.model();
        Fx.until(() -> !model.drawing().isEmpty());
        Fx.run(() -> model.framing.steer(new ViewportCamera(0, 0, zoom, model.yUp.get(), 800, 600)));
    }

    public ViewportTool spatialTool() {
        return panel.spatialTool();
    }

    public String handle(String path) {
        return Fx.await(() -> session.call(new WorldGet(path))).entity();
    }

    public void select(String... paths) {
        List<String> handles = Arrays.stream(paths).map(this::handle).toList();
        Fx.run(() -> session.selection().set(handles));
    }

    public void command(String title) {
        Fx.run(() -> {
            EditorCommand command = panel.commands().stream()
                    .filter(it -> it.title().endsWith(title))
                    .findFirst()
                    .orElseThrow();
            assertThat(command.enabled().get()).as(title).isTrue();
            command.action().run();
        });
    }

    private Node surface() {
        return panel.node().lookup(".viewport-surface");
    }

    public void mouse(EventType<MouseEvent> type, double x, double y) {
        Fx.run(() -> {
            Point2D at = HandlePainter.onScreen(model.camera.get(), x, y);
            surface()
                    .fireEvent(new MouseEvent(
                            type,
                            at.getX(),
                            at.getY(),
                            0,
                            0,
                            MouseButton.PRIMARY,
                            1,
                            shift,
                            control,
                            false,
                            control,
                            true,
                            false,
                            false,
                            false,
                            false,
                            false,
                            null));
        });
    }

    public void pull(double x, double y, double toX, double toY) {
        mouse(MouseEvent.MOUSE_PRESSED, x, y);
        mouse(MouseEvent.MOUSE_DRAGGED, (x + toX) / 2, (y + toY) / 2);
        mouse(MouseEvent.MOUSE_RELEASED, toX, toY);
    }

    public void tap(double x, double y) {
        pull(x, y, x, y);
    }

    /** Holds a key down for so many repeats. */
    public void hold(KeyCode key, int repeats) {
        Fx.run(() -> {
            for (int i = 0; i <= repeats; i++) {
                surface()
                        .fireEvent(new KeyEvent(
                                i < repeats ? KeyEvent.KEY_PRESSED : KeyEvent.KEY_RELEASED,
                                "",
                                "",
                                key,
                                shift,
                                false,
                                false,
                                false));
            }
        });
    }

    Value stored(String entity, String path) {
        return FieldPath.parse(path)
                .get(Fx.await(() -> session.call(new WorldGet(entity))).components());
    }

    /** Waits for the world to hold this JSON, and then for the viewport to have read the world. */
    public void expect(String entity, String path, String json) {
        Fx.patiently()
                .untilAsserted(() -> assertThat(plain(stored(entity, path).toString()))
                        .as(entity + " " + path)
                        .isEqualTo(plain(json)));
        List<Object> now = looks(Fx.await(() ->
                session.call(new ViewportRequest(null, model.frame().mapping(), true, List.of(), List.of()).call())));
        Fx.eventually(() -> assertThat(looks(model.frame())).isEqualTo(now));
    }

    private static String plain(String json) {
        return json.replaceAll("[\"'\\s]|\\.0\\b", "");
    }

    private static List<Object> looks(ViewportFrame frame) {
        List<Object> looks = new ArrayList<>(frame.arrows());
        FrameLayout drawing = FrameLayout.of(frame, image -> null);
        frame.nodes().forEach(node -> looks.add(node.world()));
        drawing.figures()
                .forEach(figure -> looks.add(
                        Arrays.deepToString(figure.outline(figure.world())) + FrameLayout.orderOf(frame, figure)));
        return looks;
    }

    public String everything() {
        return new String(
                Fx.await(() -> session.call(new WorldPack("scene", null, false, null)))
                        .bytes(),
                StandardCharsets.UTF_8);
    }

    /** Holds the history to this many steps, and takes them all back. */
    public void undoAll(int steps, String start) {
        Fx.eventually(
                () -> assertThat(session.history().state().getValue().steps()).hasSize(steps));
        for (int i = 0; i < steps; i++) {
            Fx.run(session.history()::undo);
        }
        Fx.patiently().untilAsserted(() -> assertThat(everything()).isEqualTo(start));
    }

    /** On the UI thread. */
    public List<Color> colorsAt(double... points) {
        Image picture = panel.node().getScene().snapshot(null);
        return IntStream.range(0, points.length / 2)
                .mapToObj(i -> HandlePainter.onScreen(model.camera.get(), points[2 * i], points[2 * i + 1]))
                .map(at -> picture.getPixelReader().getColor((int) at.getX(), (int) at.getY()))
                .toList();
    }
}
