package dev.espalier.benchmarks.editor;

import dev.espalier.benchmarks.harness.BenchmarkSamples;
import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import dev.espalier.benchmarks.window.SyntheticInput;
import dev.espalier.ecs.World;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.panels.tiles.TilesPanel;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;

/** Paints values that 100 rules turn into tiles, on a large map and on one that just fills the window. */
public final class RuleStrokeTrial {
    private static final int SMALL_SIDE = 128;
    private static final int STROKE_CELLS = 20;
    private static final int STROKES = 12;

    private final ClientSession session;
    private final ViewportPanel viewport;
    private final Stage stage;
    private final Node surface;

    private RuleStrokeTrial(World world) {
        session = HeadlessWindowDriver.get(() -> new ClientSession(FileClient.of(world), new UserFeedback()));
        viewport = HeadlessWindowDriver.get(() -> new ViewportPanel(session));
        TilesPanel tiles = HeadlessWindowDriver.get(() -> new TilesPanel(session, viewport));
        stage = HeadlessWindowDriver.get(() -> HeadlessWindowDriver.show(viewport.node()));
        HeadlessWindowDriver.run(() -> viewport.setShown(true));
        surface = HeadlessWindowDriver.named(viewport.node(), Node.class, "Viewport");
        HeadlessWindowDriver.until(() -> !viewport.frame().tiling().layers().isEmpty());
        EditorTrial.look(viewport, surface, 0, 100);
        Stage side = HeadlessWindowDriver.get(() -> HeadlessWindowDriver.show(tiles.node()));
        HeadlessWindowDriver.run(() -> tiles.setShown(true));
        Button brush = HeadlessWindowDriver.named(tiles.node(), Button.class, RuleLevel.PAINT);
        HeadlessWindowDriver.run(() -> {
            brush.fire();
            side.hide();
        });
    }

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            HeadlessWindowDriver.start();
            HeadlessWindowDriver.run(EditorTheme.DARK::apply);
            World small = RuleLevel.make(SMALL_SIDE, EspalierHome.directory());
            World large = RuleLevel.make(BigLevel.SIDE, EspalierHome.directory());
            RuleStrokeTrial onSmall = new RuleStrokeTrial(small);
            RuleStrokeTrial onLarge = new RuleStrokeTrial(large);
            List<Long> smallCosts = new ArrayList<>();
            List<Long> largeCosts = new ArrayList<>();
            // The two take turns, and the first rounds warm the code up.
            for (int row = -STROKES; row < STROKES; row++) {
                long onSmallMap = onSmall.stroke(row, onLarge);
                long onLargeMap = onLarge.stroke(row, onSmall);
                if (row >= 0) {
                    smallCosts.add(onSmallMap);
                    largeCosts.add(onLargeMap);
                }
            }
            double cost = BenchmarkSamples.of(largeCosts).median();
            trial.report(EditorGroup.RULES_COST, cost / 1e6);
            trial.report(
                    EditorGroup.RULES_RATIO,
                    cost / BenchmarkSamples.of(smallCosts).median());
            trial.report(
                    EditorGroup.RULES_SHOW,
                    EditorTrial.framesUntilShown(
                            onLarge.surface,
                            (type, x) -> onLarge.brush(type, x, STROKES + 2),
                            x -> onLarge.isPainted(x, STROKES + 2)));
        });
    }

    /** The processor time of every thread, from the press until the world has the stroke and it has been drawn again. */
    private long stroke(int row, RuleStrokeTrial other) {
        HeadlessWindowDriver.run(() -> {
            other.viewport.setShown(false);
            viewport.setShown(true);
            stage.toFront();
        });
        HeadlessWindowDriver.frames(10, frame -> {});
        int steps = HeadlessWindowDriver.get(
                () -> session.history().state().getValue().done());
        long hash = HeadlessWindowDriver.get(this::hashOfTiles);
        Map<Long, Long> before = threadTimes();
        HeadlessWindowDriver.run(() -> brush(MouseEvent.MOUSE_PRESSED, 0, row));
        HeadlessWindowDriver.frames(STROKE_CELLS, frame -> brush(MouseEvent.MOUSE_DRAGGED, frame + 1, row));
        HeadlessWindowDriver.run(() -> brush(MouseEvent.MOUSE_RELEASED, STROKE_CELLS, row));
        HeadlessWindowDriver.until(
                () -> session.history().state().getValue().done() == steps + 1 && hashOfTiles() != hash);
        long cost = threadTimes().entrySet().stream()
                .mapToLong(thread -> Math.max(0, thread.getValue() - before.getOrDefault(thread.getKey(), 0L)))
                .sum();
        BenchmarkTrial.check(
                HeadlessWindowDriver.get(() -> isPainted(STROKE_CELLS / 2, row)), "the stroke is not there");
        return cost;
    }

    private long hashOfTiles() {
        return viewport.frame().tiling().layers().stream()
                .filter(layer -> !layer.numbers())
                .findFirst()
                .orElseThrow()
                .hash();
    }

    private static Map<Long, Long> threadTimes() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Map<Long, Long> times = new HashMap<>();
        Arrays.stream(threads.getAllThreadIds()).forEach(id -> times.put(id, threads.getThreadCpuTime(id)));
        return times;
    }

    private void brush(EventType<MouseEvent> type, int x, int y) {
        Point2D at = middleOf(x, y);
        SyntheticInput.mouse(surface, type, MouseButton.PRIMARY, at.getX(), at.getY());
    }

    private boolean isPainted(int x, int y) {
        return EditorTrial.isPaint(surface, middleOf(x, y));
    }

    private Point2D middleOf(int x, int y) {
        ViewportCamera camera = viewport.camera();
        return new Point2D(camera.screenX((x + 0.5) * BigLevel.TILE), camera.screenY((y + 0.5) * BigLevel.TILE));
    }
}
